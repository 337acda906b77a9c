//! Sets of cases with expected verdicts and lines. The ignored tests need `ROBOTS_CASES`.

use std::path::Path;

use robots_build::{Compiler, Dialect, Layout, Lints};
use robots_core::Robots;
use robots_testkit::cases::{self, CaseFile};
use robots_testkit::compare::verdict;
use robots_testkit::{DIALECTS, LAYOUTS};

fn assert_answers(files: &[CaseFile]) {
    for (dialect, layout) in DIALECTS.into_iter().flat_map(|it| LAYOUTS.map(|layout| (it, layout)))
    {
        let compiler = Compiler::new().dialect(dialect).layout(layout).lints(Lints::Allow);
        for CaseFile { name, text, cases } in files {
            // Lines come from tries in every layout, and a DFA is slow to build, so one is enough.
            let explaining = compiler.clone().explain(true).layout(if layout == Layout::Dfa {
                Layout::Small
            } else {
                layout
            });
            let tables = [&compiler, &explaining].map(|it| it.compile(text).unwrap());
            let [plain, explained] =
                tables.each_ref().map(|it| Robots::from_bytes(it.table()).unwrap());
            for case in cases {
                let (agent, url, expected) = (&case.agent, &case.url, case.expected(dialect));
                let found = verdict(explained.agent(agent), url.as_bytes());
                assert_eq!(found, expected, "{name} {agent} {url} {dialect:?} {layout:?}");
                let allows = plain.agent(agent).allows(url);
                assert_eq!(allows, expected.0, "{name} {agent} {url} {dialect:?} {layout:?}");
            }
        }
    }
}

/// A table for one agent answers as the table of all agents does.
fn assert_one_agent_answers(files: &[CaseFile]) {
    for (dialect, file) in DIALECTS.into_iter().flat_map(|it| files.iter().map(move |f| (it, f))) {
        for cases in file.cases.chunk_by(|a, b| a.agent == b.agent) {
            let compiler = Compiler::new().dialect(dialect).explain(true).agent(&cases[0].agent);
            // The option refuses what is not a name at all in its dialect.
            let Ok(compiled) = compiler.compile(&file.text) else {
                let is_in_name = |it: char| it.is_ascii_alphabetic() || "_-".contains(it);
                let is_cut = dialect == Dialect::Google && !cases[0].agent.chars().all(is_in_name);
                assert!(
                    is_cut || !cases[0].agent.starts_with(|it: char| it.is_ascii_alphanumeric())
                );
                continue;
            };
            for case in cases {
                let found = verdict(compiled.agent().unwrap(), case.url.as_bytes());
                assert_eq!(
                    found,
                    case.expected(dialect),
                    "{} {} {}",
                    file.name,
                    case.agent,
                    case.url
                );
            }
        }
    }
}

#[test]
fn own_edge_cases() {
    let files = cases::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/edges"));
    assert_answers(&files);
    assert_one_agent_answers(&files);
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn shared_edges_and_google_spec() {
    for files in ["edges", "google-spec"].map(cases::shared) {
        assert_answers(&files);
        assert_one_agent_answers(&files);
    }
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn shared_corpus() {
    assert_answers(&cases::shared("corpus"));
}
