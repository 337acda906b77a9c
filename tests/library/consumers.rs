//! Builds a user's workspace with Cargo: a `no_std` member that renames the dependency, and has
//! one table from the macro and one from a build script.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// trybuild builds the macro's dependencies there too, so that is done once for both.
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/../tests/trybuild");

const LIBRARY: &str = r#"#![no_std]
pub static FROM_MACRO: rules::Robots = rules::robots!("robots.txt", lints = allow);
pub static FROM_SCRIPT: rules::Agent = rules::include_robots!("site");
pub static GUARD: rules::Guard = rules::include_robots!("guard");
pub static SITES: rules::Sites = rules::include_robots!("sites");
pub static TEXT: &[u8] = rules::include_robots_txt!("site");"#;

const PROGRAM: &str = r#"fn main() {
    let verdicts = [member::FROM_MACRO.agent("x"), member::FROM_SCRIPT].map(|it| it.allows("/a"));
    print!("{verdicts:?} {}", member::TEXT.escape_ascii());
    print!(" {} {}", member::GUARD.text().len(), member::SITES.len());
}"#;

const SCRIPT: &str = r#"fn main() -> Result<(), robots_build::Error> {
    robots_build::Compiler::new().build_guard(["guarded.txt"], "guard")?;
    robots_build::Compiler::new().build_sites("sites", "sites")?;
    robots_build::Compiler::new().agent("x").build("robots.txt", "site")
}"#;

/// A user's workspace, in a folder whose name needs quoting.
struct Workspace(TempDir);

impl Workspace {
    /// Its one member has the package name `name`, which keeps the tests' programs apart.
    fn new(name: &str) -> Self {
        let workspace = Self(tempfile::Builder::new().prefix("a user's é").tempdir().unwrap());
        let manifest = format!(
            "package = {{ name = '{name}', edition = '2021' }}
             dependencies.rules = {{ package = 'robots-dfa', path = {ROOT:?} }}
             build-dependencies.robots-build.path = {:?}",
            Path::new(ROOT).join("robots-build"),
        );
        workspace.write("Cargo.toml", "workspace = { members = ['member'], resolver = '2' }");
        workspace.write("Cargo.lock", include_str!("../../Cargo.lock"));
        workspace.write("member/Cargo.toml", &manifest);
        workspace
    }

    fn write(&self, path: &str, content: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Standard output, which is empty if the build fails, and standard error.
    fn cargo(&self, arguments: &[&str]) -> (String, String) {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments).args(["--offline", "--color=never"]);
        let output = command.current_dir(&self.0).env("CARGO_TARGET_DIR", TARGET).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).into()
    }

    fn run(&self) -> (String, String) {
        self.cargo(&["run"])
    }
}

#[test]
fn a_renamed_dependency_in_a_workspace_member_follows_its_file() {
    let workspace = Workspace::new("member");
    let write = |path: &str, content: &str| workspace.write(path, content);
    write("member/src/lib.rs", LIBRARY);
    write("member/src/main.rs", PROGRAM);
    write("member/build.rs", SCRIPT);
    write("member/guarded.txt", "# mine");
    write("member/sites/a.example.txt", "");

    write("member/robots.txt", "User-agent: *\nDisallow: /a");
    let (output, log) = workspace.run();
    assert_eq!(output, r"[false, false] User-agent: *\nDisallow: /a 6 1", "{log}");
    assert!(!log.contains("warning"), "{log}");

    write("member/sites/b.example/robots.txt", "");
    assert!(workspace.run().0.ends_with(" 6 2"));

    // A lint quotes the file, and the quote must not become a directive.
    write("member/robots.txt", "User-agent: *\ncargo::error=\x1B\nDisallow: a");
    let (output, log) = workspace.run();
    assert!(output.starts_with("[true, true]"), "{log}");
    assert!(log.contains("unmatchable-pattern") && log.contains(r"cargo::error=\x1B"), "{log}");

    write("member/build.rs", &SCRIPT.replace("robots.txt", "Cargo.toml"));
    let (output, log) = workspace.run();
    assert!(output.is_empty() && log.contains("Cargo.toml is not a robots.txt"), "{log}");

    // Without the script, only the macro can tell Cargo about the file.
    write("member/build.rs", &SCRIPT.replace("robots.txt", "guarded.txt"));
    assert!(workspace.run().0.starts_with("[true, true]"));
    write("member/robots.txt", "User-agent: *\nDisallow: /");
    assert!(workspace.run().0.starts_with("[false, true]"));

    // The code that another release of robots-build would write.
    let other_release = r#"?;
    let path = std::env::var("OUT_DIR").unwrap() + "/site.robots.rs";
    let code = std::fs::read_to_string(&path).unwrap().replace("VERSION", "99.0.0");
    Ok(std::fs::write(path, code).unwrap())
}"#;
    let other_release = other_release.replace("VERSION", env!("CARGO_PKG_VERSION"));
    write("member/build.rs", &SCRIPT.replace("\n}", &other_release));
    let (output, log) = workspace.run();
    assert!(output.is_empty() && log.contains("robots-build 99.0.0; robots-dfa must"), "{log}");
}

/// Makes a file and a folder of sites from a template outside the package. As a careful script does, it
/// leaves a file alone that has the right content, and watches a file of its own.
const GENERATING_SCRIPT: &str = r#"use std::{env, fs};
fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=other.txt");
    let sites = env::var("OUT_DIR")? + "/sites";
    let path = format!("{sites}/a.example.txt");
    let text = fs::read_to_string("../template.txt")?.replace("{}", "Disallow");
    fs::create_dir_all(&sites)?;
    if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
        fs::write(&path, text)?;
    }
    let compiler = robots_build::Compiler::new().generated_from(INPUTS);
    CALL?;
    Ok(())
}"#;

/// Each `build` method, and how a program asks its table about `/a`.
const BUILD_METHODS: [(&str, &str); 5] = [
    (r#"build(&path, "it")"#, r#"agent("x").allows("/a")"#),
    (r#"build_all(["other.txt", &path], "it")"#, r#"agent("x").allows("/a")"#),
    (r#"build_dfa([&path], "it")"#, r#"allows("/a")"#),
    (r#"build_guard([&path], "it")"#, r#"robots().agent("x").allows("/a")"#),
    (
        r#"build_sites(&sites, "it")"#,
        r#"robots_for("https://a.example").unwrap().agent("x").allows("/a")"#,
    ),
];

fn generating(name: &str, inputs: &str, (call, question): (&str, &str)) -> Workspace {
    let workspace = Workspace::new(name);
    let script = GENERATING_SCRIPT.replace("INPUTS", inputs);
    workspace.write("member/build.rs", &script.replace("CALL", &format!("compiler.{call}")));
    let program =
        format!(r#"fn main() {{ print!("{{}}", rules::include_robots!("it").{question}) }}"#);
    workspace.write("member/src/main.rs", &program);
    workspace.write("member/other.txt", "# other");
    workspace.write("template.txt", "User-agent: *\n{}: /a");
    workspace
}

#[test]
fn a_generated_file_with_unknown_inputs_is_made_anew_by_every_build() {
    for method in BUILD_METHODS {
        let workspace = generating("unknown-inputs", r#"[""; 0]"#, method);
        let (output, log) = workspace.run();
        assert_eq!(
            (&*output, log.matches("`Compiler::generated_from`").count()),
            ("false", 1),
            "{log}"
        );
        // This run leaves the generated file as it is, so its age can't be what causes the next one.
        workspace.run();
        workspace.write("template.txt", "User-agent: *\n{}: /b");
        assert_eq!(workspace.run().0, "true", "{method:?}");
    }
}

#[test]
fn a_generated_file_with_named_inputs_is_made_anew_only_when_they_change() {
    for method in BUILD_METHODS {
        let workspace = generating("named-inputs", r#"["../template.txt"]"#, method);
        let (output, log) = workspace.run();
        assert!(output == "false" && !log.contains("warning"), "{log}");
        let (_, log) = workspace.cargo(&["build", "--verbose"]);
        assert!(log.contains("Fresh named-inputs"), "{log}");
        workspace.write("template.txt", "User-agent: *\n{}: /b");
        assert_eq!(workspace.run().0, "true", "{method:?}");
    }
}

#[test]
fn an_input_that_is_missing_or_has_no_effect_gets_a_message() {
    let (output, log) = generating("misspelt", r#"["../tempalte.txt"]"#, BUILD_METHODS[0]).run();
    assert!(output.is_empty() && log.contains("cannot watch ../tempalte.txt"), "{log}");
    let compiled = robots_build::Compiler::new().generated_from(["a"]).compile("# mine").unwrap();
    assert!(compiled.notices()[0].to_string().starts_with("`generated_from` has no effect"));
}

#[test]
fn two_checkouts_give_the_same_tables() {
    let script = r#"fn main() {
        let in_folder = |variable: &str, name: &str| format!("{}/{name}", std::env::var(variable).unwrap());
        let paths = [in_folder("CARGO_MANIFEST_DIR", "a/b.txt"), in_folder("OUT_DIR", "c.txt")];
        std::fs::write(&paths[1], "User-agent: *\nDisallow: /c").unwrap();
        let compiler = robots_build::Compiler::new().explain(true);
        compiler.build_guard(paths, "guard").unwrap();
        compiler.build_sites(in_folder("CARGO_MANIFEST_DIR", "a/sites"), "sites").unwrap();
    }"#;
    let program = r#"fn main() {
        let guards = [rules::include_robots!("guard"), rules::guard!([PATHS])];
        for guard in guards {
            for url in ["/b", "/c"] {
                let rules::Decision::Refuse(refusal) = guard.decide("GPTBot", url) else { panic!() };
                print!("{} ", refusal.file().unwrap());
            }
        }
        print!("{:?}", (guards.map(|it| it.robots().table()), rules::include_robots!("sites").table()));
    }"#;
    let [first, second] = ["located", "moved"].map(|name| {
        let workspace = Workspace::new(name);
        let paths = ["member/a/b.txt", "outside.txt"]
            .map(|it| format!("{:?}", workspace.0.path().join(it)));
        workspace.write("member/build.rs", script);
        workspace.write("member/src/main.rs", &program.replace("PATHS", &paths.join(",")));
        workspace.write("member/a/b.txt", "User-agent: *\nDisallow: /b");
        workspace.write("member/a/sites/a.example.txt", "User-agent: *\nDisallow: /b");
        workspace.write("outside.txt", "User-agent: *\nDisallow: /c");
        workspace.run()
    });
    assert!(first.0.starts_with("a/b.txt c.txt a/b.txt outside.txt "), "{first:?}");
    assert_eq!(first.0, second.0);
}

/// Calls every macro, beside names that hide those of the language.
const EVERY_MACRO: &str = r#"#![forbid(deprecated)]
#![deny(warnings)]
#![no_implicit_prelude]
#![allow(non_camel_case_types, dead_code)]
struct u8;
struct str;
mod core {}
fn main() {
    let _ = (::rules::robots!("pkg/robots.txt", unlisted = on), ::rules::robots!(sites = "pkg/sites"));
    let _ = (::rules::dfa!("pkg/robots.txt"), ::rules::guard!("pkg/robots.txt"));
    ::std::print!("{}", ::rules::robots_txt!("pkg/robots.txt").len());
}"#;

#[test]
fn the_macros_build_in_any_scope_and_under_plain_rustc() {
    let workspace = Workspace::new("scoped");
    workspace.write("member/src/main.rs", EVERY_MACRO);
    workspace.write("member/pkg/robots.txt", "# mine");
    workspace.write("member/pkg/sites/a.example.txt", "");
    let (output, log) = workspace.run();
    assert!(output == "6" && log.contains("`unlisted` has no effect"), "{log}");

    let (messages, _) = workspace.cargo(&["build", "--message-format=json"]);
    let facade =
        messages.split('"').find(|it| it.contains("librobots_dfa") && it.ends_with(".rlib"));
    let rustc = |folder: &str, source: &str, package: Option<&str>| {
        let mut command = Command::new("rustc");
        command.current_dir(workspace.0.path().join(folder)).env_remove("CARGO_MANIFEST_DIR");
        command.envs(package.map(|it| ("CARGO_MANIFEST_DIR", it)));
        command.args([
            source,
            "--edition=2021",
            "--emit=metadata",
            &format!("-L{TARGET}/debug/deps"),
        ]);
        let output = command.arg(format!("--extern=rules={}", facade.unwrap())).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    for (is_built, log) in
        [rustc("member", "src/main.rs", None), rustc(".", "member/src/main.rs", Some("member"))]
    {
        assert!(is_built, "{log}");
    }
    let (is_built, log) = rustc(".", "member/src/main.rs", None);
    assert!(!is_built && log.contains("CARGO_MANIFEST_DIR is not set"), "{log}");
}

#[test]
fn a_build_for_one_crawler_is_silent_about_the_groups_of_others() {
    let workspace = Workspace::new("focused");
    let script = r#"fn main() {
        let compiler = robots_build::Compiler::new().agent("sensorbot");
        compiler.build("robots.txt", "site").unwrap();
        compiler.build_dfa(["robots.txt"], "dfa").unwrap();
        compiler.build_sites("sites", "sites").unwrap();
    }"#;
    let program = r#"fn main() {
        let _ = rules::dfa!("robots.txt", agent = "sensorbot");
        let _ = rules::robots!(sites = "sites", agent = "sensorbot");
        print!("{}", rules::robots!("robots.txt", agent = "sensorbot").allows("/a"));
    }"#;
    workspace.write("member/build.rs", script);
    workspace.write("member/src/main.rs", program);
    for path in ["member/robots.txt", "member/sites/a.example.txt"] {
        workspace.write(path, "User-agent: other\nDisallow: theirs\nUser-agent: *\nDisallow: ours");
    }
    let (output, log) = workspace.run();
    assert!(output == "true" && !log.contains("theirs"), "{log}");
    assert_eq!(log.matches("write `/ours`").count(), 6, "{log}");
}
