//! `robots check`.

use super::*;

#[test]
fn check_prints_verdicts_and_compares_them_with_the_expected_one() {
    let folder = Folder::new();
    folder.run("check robots.txt /x http://e/a/b").is(0, "allow\t-\t/x\nallow\t3\thttp://e/a/b\n");
    folder.run("check robots.txt /a /x").is(1, "disallow\t2\t/a\nallow\t-\t/x\n");
    folder.run("check robots.txt /a --expect disallow --layout small").is(0, "disallow\t2\t/a\n");
    folder.run("check robots.txt /g --agent Googlebot-News").is(1, "disallow\t5\t/g\n");
    folder.run("check robots.txt /g --agent Googlebot-News --no-families").is(0, "allow\t-\t/g\n");
    folder.run("check robots.txt /%61 --dialect google").is(0, "allow\t-\t/%61\n");
    folder.pipe(SITE, "check - /%61").is(1, "disallow\t2\t/%61\n");
}

#[test]
fn check_reads_joined_files_as_one_site() {
    let folder = Folder::new().with("ai.txt", "User-agent: bingbot\nDisallow: /b");
    let check = |agent| folder.pipe("/a\n/b", &format!("check --joined ai.txt robots.txt {agent}"));
    check("--agent bingbot").is(1, "allow\t-\t/a\ndisallow\tai.txt:2\t/b\n");
    check("--agent FooBot").is(1, "disallow\trobots.txt:2\t/a\nallow\t-\t/b\n");
    check("--agent FooBot --block BarBot").is(1, "disallow\trobots.txt:2\t/a\nallow\t-\t/b\n");
    folder
        .run("check robots.txt /b --agent FooBot --block FooBot")
        .is(1, "disallow\tblock:2\t/b\n");
    assert!(check("-").err.contains("standard input"));
    assert!(check("/b").err.contains("cannot read /b"));
}

#[test]
fn check_streams_standard_input_however_it_was_saved() {
    let (folder, lines) = (Folder::new(), "/g\r\n\r\nGooglebot/2.1\t/g\r\n /a ");
    let utf16 = robots_testkit::utf16(lines, u16::to_le_bytes);
    for input in [lines.into(), format!("\u{FEFF}{lines}").into_bytes(), utf16] {
        let expected = "allow\t-\t/g\ndisallow\t5\t/g\ndisallow\t2\t/a\n";
        folder.pipe(input, "check robots.txt").is(1, expected);
    }
}

#[test]
fn check_answers_line_by_line_and_stops_quietly_but_not_with_zero_at_a_closed_pipe() {
    let folder = Folder::new();
    let mut command = folder.command("check robots.txt");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "/x").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "allow\t-\t/x\n");
    while writeln!(input, "/x").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
}

#[test]
fn doubtful_queries_get_a_warning() {
    let folder = Folder::new();
    for command in ["check", "explain"] {
        let run = |rest| folder.run(&format!("{command} robots.txt {rest}"));
        run("admin/x").has(2, &["error", "`admin/x` is a relative link"]);
        run("admin/x --dialect google").has(0, &["warning", "relative link"]);
        run("/é --dialect google").has(0, &["warning", "not percent-encoded"]);
        run("/ --dialect google --agent Googlebot/2.1").has(0, &["warning", "not a header"]);
    }
}

#[test]
fn check_and_inspect_take_a_table_of_any_kind() {
    let folder = Folder::new().with("sites/a.example.txt", SITE).with("sites/b.example.txt", SITE);
    folder.run("compile --sites sites -o all --explain").has(0, &["written"]);
    folder.run("compile --sites sites -o all --explain").has(0, &["unchanged"]);
    folder.run("compile --sites sites -o sites/a.example.txt").has(2, &["is a source"]);
    folder
        .run("check all https://a.example/g --agent Googlebot")
        .is(1, "disallow\t5\thttps://a.example/g\n");
    for expect in ["allow", "disallow"] {
        folder
            .run(&format!("check all https://c.example/ --expect {expect}"))
            .is(1, "unknown\t-\thttps://c.example/\n");
    }
    folder
        .run("inspect all --dump")
        .has(0, &["2 sites", "distinct tables: 1", "https://b.example"]);

    folder.run("compile robots.txt -o one --agent Googlebot").has(0, &[]);
    folder.run("check one /g").is(1, "disallow\t-\t/g\n");
    folder.run("check one /g --agent FooBot").has(2, &["only the rules of Googlebot"]);
    folder.run("usage one /g").has(2, &["without --usage"]);
    folder.run("compile robots.txt -o guard --guard").has(0, &[]);
    folder.run("check guard /a").is(1, "disallow\t2\t/a\n");

    for table in ["all", "one", "guard"] {
        let out = folder.run(&format!("inspect {table}")).out;
        let parts = out.split("\n\n").nth(1).unwrap().lines().skip(1);
        let bytes =
            parts.map(|line| line.split_whitespace().next().unwrap().parse::<usize>().unwrap());
        assert_eq!(bytes.sum::<usize>(), folder.read(table).len(), "{table}");
    }
}

#[test]
fn what_has_no_effect_or_is_misread_gets_a_warning() {
    let folder = Folder::new().with("empty", "");
    folder.run("compile robots.txt -o t").has(0, &[]);
    for (arguments, part) in [
        ("check t /b --dialect google", "--dialect has no effect"),
        ("check empty /a", "empty is empty"),
        ("check robots.txt /b --agent=", "name is empty"),
        ("check robots.txt /b --agent FooBot,Googlebot", "`aliases`"),
        (
            "lint robots.txt --allow lifted-blocks --crawlers ai_training",
            "did you mean `ai-training`",
        ),
        ("lint empty", "empty is empty"),
        ("explain robots.txt /a --block GTPBot", "did you mean `GPTBot`"),
        ("compile robots.txt -o t --exempt seo", "only a guard"),
    ] {
        folder.run(arguments).has(0, &["warning", part]);
    }
    folder.run("check robots.txt /g --agent FooBot --aliases Googlebot").is(1, "disallow\t5\t/g\n");
}

#[test]
fn a_table_with_any_of_its_first_bytes_damaged_is_an_error() {
    let folder = Folder::new();
    for flags in ["--layout small", "--guard"] {
        folder.run(&format!("compile robots.txt -o t {flags}")).has(0, &[]);
        for (len, byte) in [(1, b'x'), (4, 0), (5, b'#'), (10, 0xFF), (16, b' ')] {
            let mut table = folder.read("t");
            table[..len].fill(byte);
            folder.pipe(table, "check - /a").has(2, &["error"]);
        }
    }
}
