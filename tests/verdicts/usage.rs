//! What content may be used for: tables, explanations and diffs against a naive reading.

use std::path::Path;

use fastrand::Rng;
use robots_build::internal::work::WORK_LIMIT;
use robots_build::lint::Lint;
use robots_build::{Compiler, Layout, Lints, Source};
use robots_cli::analysis::diff;
use robots_cli::analysis::diff::{Diff, Outcome};
use robots_cli::analysis::explain;
use robots_dfa::{Agent, Preference};
use robots_testkit::compare::{TUNINGS, tuned};
use robots_testkit::hostile::word;
use robots_testkit::random::{self, AGENTS, ESCAPED, PLAIN};
use robots_testkit::usage::{Statement, UsageFile};
use robots_testkit::{DIALECTS, cases, layouts_and_dialects};

fn compiler() -> Compiler {
    Compiler::new().usage(true).lints(Lints::Allow)
}

fn preferences(agent: Agent<'_>, url: impl AsRef<[u8]>) -> [Preference; 3] {
    let usage = agent.usage(url).unwrap();
    [usage.ai_train(), usage.ai_input(), usage.search()]
}

fn signal(text: &str) -> String {
    compiler()
        .compile(text)
        .unwrap()
        .robots()
        .unwrap()
        .default_agent()
        .usage("/a")
        .unwrap()
        .to_string()
}

fn diff(old: impl Into<Vec<u8>>, new: impl Into<Vec<u8>>) -> Diff {
    let compiler = Compiler::new().families(false);
    diff::of_files(&compiler, &Source::new("old", old), &Source::new("new", new), WORK_LIMIT)
        .unwrap()
}

fn assert_cases(folder: &Path) {
    for (name, text, rows) in cases::rows(folder) {
        for ((layout, dialect), row) in
            layouts_and_dialects().flat_map(|it| rows.iter().map(move |row| (it, row)))
        {
            let compiler = compiler().layout(layout).dialect(dialect);
            let all = compiler.compile(&text).unwrap();
            let one = compiler.agent(&row[0]).compile(&text).unwrap();
            for agent in [all.robots().unwrap().agent(&row[0]), one.agent().unwrap()] {
                assert_eq!(
                    preferences(agent, &row[1]).map(|it| it.to_string()),
                    row[2..],
                    "{name} {row:?}"
                );
            }
        }
    }
}

#[test]
fn own_cases() {
    assert_cases(Path::new("fixtures/usage"));
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn shared_cases() {
    assert_cases(&cases::shared_folder("usage"));
}

#[test]
fn tables_and_explanations_agree_with_a_naive_reading() {
    let mut rng = Rng::with_seed(21);
    for number in 0..1400 {
        let (alphabet, dialect) =
            (if number % 3 == 0 { ESCAPED } else { PLAIN }, DIALECTS[number % 2]);
        let file = UsageFile::random(&mut rng, alphabet, 1 + number % 5);
        let compiler = tuned(TUNINGS[number % TUNINGS.len()]).usage(true).dialect(dialect);
        let sources = [Source::new("", file.text())];
        let compiled = compiler.compile_all(&sources).unwrap();
        for agent in AGENTS.into_iter().cycle().take(20) {
            let url = file.url(&mut rng, alphabet);
            let found = preferences(compiled.robots().unwrap().agent(agent), &url);
            let context = || {
                format!("{agent} {}\n{}", url.escape_ascii(), String::from_utf8_lossy(&file.text()))
            };
            assert_eq!(found, file.preferences(agent, &url, dialect), "{}", context());
            let why = explain::explain(&compiler.clone().agent(agent), &sources, &url).unwrap();
            for (explained, found) in why.uses.iter().zip(found) {
                let said = explained.decided_by.as_ref().map(|it| it.1);
                let said =
                    said.filter(|&it| why.allows || it == Preference::No).unwrap_or_default();
                assert_eq!([explained.preference, said], [found; 2], "{}", context());
            }
        }
    }
}

#[test]
fn a_diff_has_an_example_exactly_when_a_preference_changes() {
    let (mut rng, paths, mut same) =
        (Rng::with_seed(22), random::all_paths(&["a", "/", "z"], 4), 0);
    for _ in 0..200 {
        let old = UsageFile::random(&mut rng, &["a", "/"], 2);
        let mut new = old.clone();
        let block = &mut new.statements[rng.usize(..old.statements.len())];
        block.push(Statement::random(&mut rng, &["a", "/"]));
        rng.shuffle(block);
        let diff = diff(old.text(), new.text());
        assert_ne!(diff.outcome(), Outcome::Undecided);
        let change = diff.agents.iter().find(|(names, _)| names[0] == "*");
        let examples = change.map_or(&[][..], |(_, change)| &change.usage);
        let both = |url: &[u8]| [&old, &new].map(|it| it.as_sent("*", url, DIALECTS[0]));
        for example in examples {
            assert_eq!(both(&example.url).map(|it| it[example.number]), example.preferences);
        }
        let changes = |url: &Vec<u8>| matches!(both(url), [before, after] if before != after);
        assert!(!examples.is_empty() || !paths.iter().any(changes), "{old:?}\n{new:?}");
        same += usize::from(examples.is_empty());
    }
    assert!((30..170).contains(&same), "{same} of the pairs were the same");
}

#[test]
fn a_respelt_statement_is_no_change() {
    let old = "User-agent: *\nContent-Signal: search=yes, ai-train=no, use=reference\nDisallow: /x";
    for (new, expected) in [
        ("content-signal: use=reference;AI-Train = no search=yes", Outcome::Same),
        ("Content-Signal: use=reference\nContent-Usage: / train-ai=n, search=y", Outcome::Same),
        ("Content-Signal: search=yes, ai-train=no, use=full", Outcome::Different),
        ("Content-Signal: search=no, ai-train=no, use=reference", Outcome::Different),
    ] {
        assert_eq!(
            diff(old, format!("User-agent: *\n{new}\nDisallow: /x")).outcome(),
            expected,
            "{new}"
        );
    }
    // A yes for what may not be fetched comes to nothing.
    assert_eq!(
        diff(old, format!("{old}\nContent-Signal: /x/ ai-input=yes")).outcome(),
        Outcome::Same
    );
}

#[test]
fn a_dictionary_says_something_only_if_all_of_it_parses() {
    let valid =
        ["a", "a=(1 \"b\\\"\";c=?0 );d", "a=-1.5", "a=:YQ==:", "a=@1", "a=%\"%c3%a9\"", "*=x/y:z"];
    let invalid = [
        "",
        "A",
        "a=",
        "a=(1",
        "a=(1\"b\")",
        "a=1.",
        "a=1.2345",
        "a=\"é\"",
        "a=?2",
        "a=%\"%C3%A9\"",
        "a b",
    ];
    for (members, expected) in [(&valid[..], "search=yes"), (&invalid, "")] {
        for member in members {
            assert_eq!(signal(&format!("Content-Usage: search=y, {member}")), expected, "{member}");
        }
    }
    for value in
        ["search", "search=?1", "search=\"y\"", "search=(y)", "search=Y", "search=y, search=1"]
    {
        assert_eq!(signal(&format!("Content-Usage: {value}")), "", "{value}");
    }
}

#[test]
fn the_answer_displays_as_a_content_signal() {
    assert_eq!(signal("Content-Signal: search=yes, ai-train=no"), "ai-train=no, search=yes");
    assert_eq!(signal("Content-Signal: /b ai-train=no"), "");
}

#[test]
fn without_the_option_there_is_no_answer_and_no_cost() {
    let compile = |text: &str| Compiler::new().layout(Layout::Small).compile(text).unwrap();
    let (plain, stated) =
        (compile("User-agent: *"), compile("User-agent: *\nContent-Signal: search=no"));
    assert_eq!(plain.table(), stated.table());
    assert_eq!(stated.robots().unwrap().default_agent().usage("/"), None);
    assert!(Agent::ALLOW_ALL.usage("/").unwrap().is_unknown());
}

#[test]
fn statements_for_all_are_not_copied_for_each_agent() {
    let for_all = (0..3000).map(|n| format!("Content-Usage: /{}/ train-ai=n\n", word(n)));
    let own =
        (0..3000).map(|n| format!("User-agent: {0}\nContent-Usage: /{0}/a search=y\n", word(n)));
    let text = String::from_iter(for_all.chain(own));
    let compiled = Compiler::new().usage(true).compile(&text).unwrap();
    assert!(compiled.table().len() < 2 * text.len());
    let usage =
        |url: String| compiled.robots().unwrap().agent(word(7)).usage(url).unwrap().to_string();
    assert_eq!([7, 8].map(|n| usage(format!("/{}/a", word(n)))), ["search=yes", "ai-train=no"]);
}

#[test]
fn lints_find_typos_and_contradictions_but_not_other_softwares_labels() {
    for (lines, expected) in [
        ("Content-Signal: search=yes, use=reference, x-level=3", None),
        ("Content-Signal: ai-train=no\nContent-Signal: /a ai-train=yes", None),
        ("Content-Signal: ai-trian=no", Some((Lint::UnknownPreference, "write `ai-train`"))),
        ("Content-Signal: train-ai=no", Some((Lint::UnknownPreference, "write `ai-train`"))),
        ("Content-Usage: train-ai=no", Some((Lint::UnknownPreference, "write `=y` or `=n`"))),
        ("Content-Usage: Train-AI=n", Some((Lint::BadContentUsage, "lower-case"))),
        ("Content-Signal: search=yes search=no", Some((Lint::ConflictingPreferences, "both"))),
        (
            "Content-Signal: search=yes\nContent-Usage: search=n",
            Some((Lint::ConflictingPreferences, "says no")),
        ),
        (
            "Content-Signal: ai-train=yes\nAllow: /\nUser-agent: __usage_ai-training\nDisallow: /",
            Some((Lint::ConflictingPreferences, "says no")),
        ),
    ] {
        let compiled = Compiler::new()
            .agent("FooBot")
            .usage(true)
            .compile(format!("User-agent: *\n{lines}"))
            .unwrap();
        match (compiled.warnings(), expected) {
            ([], None) => {}
            ([found], Some((lint, text)))
                if found.lint() == lint && found.to_string().contains(text) => {}
            (found, _) => panic!("{lines}\n{found:?}"),
        }
    }
}
