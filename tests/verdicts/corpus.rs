//! Promises about every real file. The ignored tests need `ROBOTS_CASES`.

use std::fs;

use fastrand::Rng;
use robots_build::internal::work::WORK_LIMIT;
use robots_build::lint::Lint;
use robots_build::{Compiled, Compiler, Dialect, Source};
use robots_cli::analysis::diff;
use robots_cli::analysis::diff::Outcome;
use robots_testkit::tables::bounded_tables;
use robots_testkit::{DIALECTS, cases};

fn assert_identifies_no_browser(name: &str, text: &[u8]) {
    let browsers =
        include_str!("../fixtures/browsers.txt").lines().filter(|it| !it.starts_with('#'));
    for dialect in DIALECTS {
        let compiled = Compiler::new().dialect(dialect).crawlers(["common"]).compile(text).unwrap();
        for header in browsers.clone() {
            let found = compiled.robots().unwrap().identify(header);
            assert!(found.is_none(), "{name} takes {header} for {found:?}");
        }
    }
}

fn assert_is_small_and_deterministic(name: &str, text: &[u8]) {
    let compile = || bounded_tables(name, text, Dialect::Standard).map(Compiled::into_table);
    let [first, second] = [compile(), compile()];
    // Each hash map has keys of its own, so an order that leaked would show.
    assert!(first == second, "{name}");
}

/// Removing a rule is decided, and changes nothing if the rule was reported dead.
fn assert_diff_decides(name: &str, text: &[u8], rng: &mut Rng) {
    let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let is_rule =
        |&at: &usize| lines[at].starts_with(b"Disallow:") || lines[at].starts_with(b"Allow:");
    let Some(removed) = rng.choice(Vec::from_iter((0..lines.len()).filter(is_rule))) else {
        return;
    };
    // An empty rule keeps the group closed, as the removed one did.
    let new = [&lines[..removed], &[b"Allow:\n"], &lines[removed + 1..]].concat().concat();
    let (compiler, old) = (Compiler::new(), Source::new(name, text));
    let outcome =
        diff::of_files(&compiler, &old, &Source::new("new", new), WORK_LIMIT).unwrap().outcome();
    assert_ne!(outcome, Outcome::Undecided, "{name}:{}", removed + 1);

    let findings = compiler.lint(&[old]).unwrap();
    assert!(findings.iter().all(|finding| finding.lint() != Lint::LintLimit), "{name}");
    let is_dead = findings.iter().any(|finding| {
        matches!(finding.lint(), Lint::DeadRule | Lint::DuplicateRule)
            && finding.location().line() as usize == removed + 1
    });
    let has_lone_cr = text.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n');
    assert!(!is_dead || has_lone_cr || outcome == Outcome::Same, "{name}:{}", removed + 1);
}

fn assert_promises(files: impl Iterator<Item = (String, Vec<u8>)>) {
    let mut rng = Rng::with_seed(1);
    for (name, text) in files {
        assert_identifies_no_browser(&name, &text);
        assert_is_small_and_deterministic(&name, &text);
        assert_diff_decides(&name, &text, &mut rng);
    }
}

#[test]
fn own_sites() {
    let read = |name| (name, fs::read(format!("fixtures/sites/{name}.txt")).unwrap());
    let files = ["ai.robots", "blog", "library", "shop"].map(read);
    assert_promises(files.into_iter().map(|(name, text)| (name.to_owned(), text)));
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn shared_corpus() {
    assert_promises(cases::shared("corpus").into_iter().map(|file| (file.name, file.text)));
}
