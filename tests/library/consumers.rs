//! Builds a user's workspace with Cargo: a `no_std` member that renames the dependency, and has
//! one table from the macro and one from a build script.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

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

/// Standard output, which is empty if the build fails, and standard error.
fn cargo_run(workspace: &Path) -> (String, String) {
    let output = Command::new(env!("CARGO"))
        .args(["run", "--offline", "--color=never"])
        .current_dir(workspace)
        .env("CARGO_TARGET_DIR", TARGET)
        .output()
        .unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).into()
}

#[test]
fn a_renamed_dependency_in_a_workspace_member_follows_its_file() {
    let folder = tempfile::Builder::new().prefix("a user's é").tempdir().unwrap();
    let write = |path: &str, content: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    };
    let manifest = format!(
        "package = {{ name = 'member', edition = '2021' }}
         dependencies.rules = {{ package = 'robots-dfa', path = {ROOT:?} }}
         build-dependencies.robots-build.path = {:?}",
        Path::new(ROOT).join("robots-build"),
    );
    write("Cargo.toml", "workspace = { members = ['member'], resolver = '2' }");
    write("Cargo.lock", include_str!("../../Cargo.lock"));
    write("member/Cargo.toml", &manifest);
    write("member/src/lib.rs", LIBRARY);
    write("member/src/main.rs", PROGRAM);
    write("member/build.rs", SCRIPT);
    write("member/guarded.txt", "# mine");
    write("member/sites/a.example.txt", "");

    write("member/robots.txt", "User-agent: *\nDisallow: /a");
    let (output, log) = cargo_run(folder.path());
    assert_eq!(output, r"[false, false] User-agent: *\nDisallow: /a 6 1", "{log}");
    assert!(!log.contains("warning"), "{log}");

    write("member/sites/b.example/robots.txt", "");
    assert!(cargo_run(folder.path()).0.ends_with(" 6 2"));

    // A lint quotes the file, and the quote must not become a directive.
    write("member/robots.txt", "User-agent: *\ncargo::error=\x1B\nDisallow: a");
    let (output, log) = cargo_run(folder.path());
    assert!(output.starts_with("[true, true]"), "{log}");
    assert!(log.contains("unmatchable-pattern") && log.contains(r"cargo::error=\x1B"), "{log}");

    write("member/build.rs", &SCRIPT.replace("robots.txt", "Cargo.toml"));
    let (output, log) = cargo_run(folder.path());
    assert!(output.is_empty() && log.contains("Cargo.toml is no robots.txt"), "{log}");

    // Without the script, only the macro can tell Cargo about the file.
    write("member/build.rs", &SCRIPT.replace("robots.txt", "guarded.txt"));
    assert!(cargo_run(folder.path()).0.starts_with("[true, true]"));
    write("member/robots.txt", "User-agent: *\nDisallow: /");
    assert!(cargo_run(folder.path()).0.starts_with("[false, true]"));

    // The code that another release of robots-build would write.
    let other_release = r#"?;
    let path = std::env::var("OUT_DIR").unwrap() + "/site.robots.rs";
    let code = std::fs::read_to_string(&path).unwrap().replace("VERSION", "99.0.0");
    Ok(std::fs::write(path, code).unwrap())
}"#;
    let other_release = other_release.replace("VERSION", env!("CARGO_PKG_VERSION"));
    write("member/build.rs", &SCRIPT.replace("\n}", &other_release));
    let (output, log) = cargo_run(folder.path());
    assert!(output.is_empty() && log.contains("robots-build 99.0.0; robots-dfa must"), "{log}");
}
