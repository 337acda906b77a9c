//! Holds a compiled table against the model that it was written from.

use robots_build::{Compiler, Dialect, Lints};
use robots_compile::internal::options::Tuning;
use robots_core::internal::allows_narrow;
use robots_core::{Agent, Robots};

use crate::model::{File, Verdict};
use crate::naive;

/// Each layout, then limits so low that small files get every way of splitting: chains, sibling
/// searches, copied groups, and budgets that run out midway. The count is odd, so that a test that
/// takes turns meets each with both dialects.
pub const TUNINGS: [Tuning; 7] = [
    Tuning { dfa_steps: 2_000_000, ..Tuning::DFA },
    Tuning::FAST,
    Tuning::SMALL,
    Tuning { pending: 2, shared_tries: 0, ..Tuning::SMALL },
    Tuning { pending: 3, shared_tries: 1, ..Tuning::FAST },
    Tuning { pending: 5, dfa_steps: 500_000, ..Tuning::DFA },
    Tuning { pending: 4, speed_bytes: 3000, dfa_bytes: 600, dfa_steps: 500_000, ..Tuning::DFA },
];

/// A compiler with these limits in place of a layout's.
pub fn tuned(tuning: Tuning) -> Compiler {
    let mut compiler = Compiler::new().lints(Lints::Allow);
    compiler.options_mut().tuning = Some(tuning);
    compiler
}

/// The verdict and line of an agent whose table was compiled with `explain`.
pub fn verdict(agent: Agent<'_>, url: &[u8]) -> Verdict {
    let rule = agent.explainer().expect("compiled with explain").rule_for(url);
    assert!(agent.dfa().is_none_or(|dfa| dfa.allows(url) == agent.allows(url)));
    assert_eq!(allows_narrow(agent, url), agent.allows(url));
    let is_absolute = agent.dialect() == Dialect::Google || naive::requested(url).is_some();
    assert_eq!(agent.allows(url), rule.map_or(is_absolute, |rule| rule.allows()));
    (agent.allows(url), rule.map(|rule| rule.line()))
}

/// Panics unless tables of `file`, with and without `explain`, answer as the model does, with the loops
/// of every kind of target.
pub fn assert_agrees(
    file: &File,
    (dialect, tuning): (Dialect, Tuning),
    agents: &[&str],
    urls: &[Vec<u8>],
) {
    let compiler = tuned(tuning).dialect(dialect);
    let text = file.text();
    // DFAs are slow to build and lines come from tries, so few tables that explain get DFAs too.
    let dfa_steps = if text.len().is_multiple_of(8) { tuning.dfa_steps } else { 0 };
    let explaining = tuned(Tuning { dfa_steps, ..tuning }).dialect(dialect).explain(true);
    let tables = [compiler, explaining].map(|compiler| compiler.compile(&text).unwrap());
    let [plain, explained] = tables.each_ref().map(|it| Robots::from_bytes(it.table()).unwrap());
    for name in agents {
        let oracle = file.oracle(name, dialect);
        for url in urls {
            let expected = oracle.verdict(url);
            let agent = plain.agent(name);
            let verdicts = [agent.allows(url), allows_narrow(agent, url)];
            let found = (verdicts, verdict(explained.agent(name), url));
            assert!(
                found == ([expected.0; 2], expected),
                "{found:?}, not {expected:?}, for {name} on {}\n{dialect:?} {tuning:?}\n{}",
                url[..url.len().min(500)].escape_ascii(),
                String::from_utf8_lossy(&text[..text.len().min(3000)]),
            );
        }
    }
}
