//! `robots compile`.

use super::*;

#[cfg(unix)]
#[test]
fn compile_writes_through_a_symbolic_link() {
    let folder = Folder::new();
    let link = |name, to| std::os::unix::fs::symlink(to, folder.0.path().join(name)).unwrap();
    link("link", "table");
    link("source", "robots.txt");
    folder.run("compile robots.txt -o link --text table").has(2, &["different paths"]);
    folder.run("compile robots.txt -o source").has(2, &["is a source"]);
    // The first run creates the link's target, and the second replaces it.
    for agent in ["FooBot", "BarBot"] {
        folder.run(&format!("compile robots.txt -o link --agent {agent}")).has(0, &["written"]);
        assert_eq!(Agent::from_bytes(&folder.read("table")).unwrap().name(), Some(agent));
    }
}

#[test]
fn allowed_lints_still_say_that_a_file_is_no_robots_txt() {
    let folder = Folder::new().with("page", "<html>Not found</html>");
    for command in ["compile page -o t", "check page /a", "inspect page"] {
        let run = folder.run(&format!("{command} --lints allow"));
        run.has(0, &["warning", "page is not a robots.txt but an HTML page"]);
    }
}

#[test]
fn a_failed_download_never_replaces_a_table() {
    let gzip = b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x0b\x2d";
    let folder = Folder::new().with("page", "<html>Not found</html>").with("t", "old");
    let folder = folder.with("sites/a.example.txt", gzip).with("pages/a.example.txt", "<html>");
    for (command, cause) in [
        ("compile page -o t", "page is not a robots.txt but an HTML page"),
        ("compile sites/a.example.txt -o t --lints warn", "not a robots.txt but compressed"),
        ("build page -o t.mjs --agent FooBot", "page is not a robots.txt but an HTML page"),
        ("compile --sites sites -o t --lints allow", "https://a.example is compressed"),
    ] {
        folder.run(command).has(2, &[cause]);
    }
    assert_eq!(folder.read("t"), b"old");
    // Many sites answer every address with a page, so one such site does not stop a batch.
    folder.run("compile --sites pages -o t").has(0, &["html-page"]);
}

#[test]
fn compile_says_whether_the_rules_changed_and_keeps_a_good_table_after_an_error() {
    let (folder, compile) = (Folder::new(), "compile - -o t --agent Googlebot --origin https://e");
    folder.pipe(SITE, compile).has(0, &["written\t"]);
    let table = folder.read("t");
    let agent = Agent::from_bytes(&table).unwrap();
    assert_eq!((agent.allows("/g"), agent.origin()), (false, Some("https://e")));

    folder
        .pipe(format!("# new\n{SITE}"), compile)
        .is(0, &format!("unchanged\t{}\tt\n", table.len()));
    folder.pipe("Disallow: /", &format!("{compile} --lints deny")).has(2, &["no-group"]);
    assert_eq!(folder.read("t"), table);
    folder.pipe(SITE.replace("/g", "/h"), compile).has(0, &["written\t"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_table() {
    let folder = Folder::new().with("large.txt", format!("{SITE}Disallow: /{}", "a".repeat(4000)));
    folder.run("compile robots.txt -o t").has(0, &[]);
    let table = folder.read("t");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" compile large.txt -o t";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_robots")]).current_dir(&folder.0);
    assert_eq!((shell.output().unwrap().status.code(), folder.read("t")), (Some(2), table));
}

#[test]
fn compile_joins_files() {
    let folder = Folder::new().with("open.txt", "User-agent: FooBot");
    folder.run("compile open.txt robots.txt -o t --text all.txt").has(0, &["\tt\n", "\tall.txt\n"]);
    assert!(Robots::from_bytes(&folder.read("t")).unwrap().agent("FooBot").allows("/a"));
    folder.run("check all.txt /a --agent FooBot").is(0, "allow\t-\t/a\n");
}

#[test]
fn a_folder_of_sites_skips_its_readme_and_refuses_a_pipe() {
    let folder = Folder::new()
        .with("sites/a.example.txt", SITE)
        .with("sites/README.txt", "Our sites")
        .with("sites/intranet.txt", SITE);
    folder.run("compile --sites sites -o t").has(0, &["README.txt is skipped", "https://intranet"]);
    folder.run("inspect t").has(0, &["2 sites"]);
    #[cfg(unix)]
    {
        let _socket =
            std::os::unix::net::UnixListener::bind(folder.0.path().join("sites/b.example.txt"))
                .unwrap();
        folder.run("compile --sites sites -o t").has(2, &["not a regular file"]);
    }
}

#[test]
fn build_writes_a_module_with_its_types_and_the_served_text() {
    let folder = Folder::new();
    let run = folder.pipe(SITE, "build - -o src/site.mjs --text served.txt --block GPTBot");
    run.has(0, &["written", "src/site.mjs", "src/site.d.mts", "served.txt"]);
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    assert!(text("src/site.mjs").contains("export default loadGuard(\"UkRGQ"));
    assert_eq!(text("served.txt"), format!("User-agent: GPTBot\nDisallow: /\n\n{SITE}"));
    folder.run("build robots.txt -o site.ts").has(2, &["end its name in .js"]);
    folder.run("build robots.txt -o site.js --text robots.txt").has(2, &["is a source"]);
}

#[test]
fn an_output_that_fails_leaves_the_other_as_it_was() {
    let folder = Folder::new().with("t", "old").with("t.js", "old");
    // The name is valid, but the longer name of its draft is not.
    let text = "x".repeat(250);
    for command in ["compile robots.txt -o t", "build robots.txt -o t.js"] {
        folder.run(&format!("{command} --text {text}")).has(2, &["cannot write"]);
    }
    assert_eq!([folder.read("t"), folder.read("t.js")], [b"old"; 2]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_leaves_the_files_as_they_were() {
    for arguments in ["-o - --text new", "-o - --text old", "-o old --text new"] {
        let (folder, full) =
            (Folder::new().with("old", "old"), fs::File::create("/dev/full").unwrap());
        let run = folder
            .command(&format!("compile robots.txt {arguments}"))
            .stdout(full)
            .output()
            .unwrap();
        assert_eq!((run.status.code(), folder.read("old")), (Some(2), b"old".into()));
        assert!(!folder.0.path().join("new").exists());
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_draft() {
    use std::os::unix::process::ExitStatusExt;
    let folder = Folder::new().with("robots.txt", format!("{SITE}#{}", "a".repeat(15 << 20)));
    let names = || fs::read_dir(&folder.0).unwrap().map(|it| it.unwrap().file_name());
    let has_draft = || names().any(|name| name.as_encoded_bytes().starts_with(b"."));
    // The signal must come while there is a draft, which may take a few tries.
    let is_interrupted = |round| {
        let mut command =
            folder.command(&format!("compile robots.txt -o table --text text{round}"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        let mut kill = Command::new("sh");
        let kill =
            kill.args(["-c", &format!("read go; kill -INT {}", child.id())]).stdin(Stdio::piped());
        let mut kill = kill.spawn().unwrap();
        while !has_draft() && !names().any(|name| name == *format!("text{round}")) {}
        let saw_draft = has_draft();
        drop(kill.stdin.take());
        kill.wait().unwrap();
        let signal = child.wait().unwrap().signal();
        assert!(!has_draft());
        saw_draft && signal == Some(2)
    };
    assert!((0..50).any(is_interrupted));
}
