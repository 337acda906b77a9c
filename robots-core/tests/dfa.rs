//! What is particular to the `dfa` layout. `properties.rs` compares its verdicts with the others'.

use std::collections::BTreeMap;

use fastrand::Rng;
use robots_build::{Compiled, Compiler, Layout, Lints, SitesBuilder};
use robots_compile::internal::without_prefilters;
use robots_core::internal::dfa::{Automaton, State};
use robots_core::internal::envelope::{Section, Table};
use robots_core::internal::{allows_narrow, automaton_of, named_agents};
use robots_core::{Agent, Sites};
use robots_testkit::hostile::word;
use robots_testkit::random::{self, ESCAPED, WIDE};

fn compiler() -> Compiler {
    Compiler::new().layout(Layout::Dfa).lints(Lints::Allow)
}

fn rules(count: usize, rule: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| format!("Disallow: {}\n", rule(number))).collect()
}

fn has_dfa(compiled: &Compiled, name: &str) -> bool {
    compiled.robots().unwrap().agent(name).dfa().is_some()
}

/// Moore's algorithm, which shares nothing with the compiler's.
fn distinct_states(dfa: Automaton<'_>) -> usize {
    let width = dfa.width();
    let next = |state: usize, byte| dfa.next(width, State(state * width), byte).0 / width;
    let (mut sets, mut count) =
        (Vec::from_iter((0..dfa.states()).map(|state| next(state, b'#'))), 2);
    loop {
        let mut numbers = BTreeMap::new();
        sets = Vec::from_iter((0..dfa.states()).map(|state| {
            let row = Vec::from_iter((0..=u8::MAX).map(|byte| sets[next(state, byte)]));
            let fresh = numbers.len();
            *numbers.entry(row).or_insert(fresh)
        }));
        if std::mem::replace(&mut count, numbers.len()) == count {
            return count;
        }
    }
}

#[test]
fn every_dfa_is_minimal() {
    let (mut rng, mut checked) = (Rng::with_seed(1), 0);
    for alphabet in [WIDE, ESCAPED].repeat(30) {
        let compiled = compiler().compile(random::file(&mut rng, alphabet, 2, 4).text()).unwrap();
        for dfa in dfas(&compiled) {
            assert_eq!(distinct_states(dfa), dfa.states());
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn agents_whose_rules_mean_the_same_share_a_dfa_and_keep_no_trie() {
    let text = "User-agent: a\nDisallow: /x\nUser-agent: b\nDisallow: /x*\nDisallow: /xy\n\
        User-agent: c\nDisallow: /*z";
    let counts = |compiler: Compiler| {
        let compiled = compiler.compile(text).unwrap();
        let (table, all) = (Table(compiled.table()), dfas(&compiled));
        let sizes = std::collections::BTreeSet::from_iter(all.iter().map(|dfa| dfa.size()));
        assert_eq!(sizes.iter().sum::<usize>(), table.section(Section::Dfas).len());
        (sizes.len(), !table.section(Section::Tries).is_empty())
    };
    assert_eq!([compiler(), compiler().explain(true)].map(counts), [(2, false), (2, true)]);
}

#[test]
fn only_an_agent_with_tries_has_no_dfa() {
    let text = "User-agent: a\nDisallow: /x\nUser-agent: b\nAllow: /x";
    for (compiler, expected) in [
        (compiler(), [true; 3]),
        (compiler().explain(true), [true; 3]),
        (Compiler::new(), [false, true, true]),
    ] {
        let compiled = compiler.compile(text).unwrap();
        assert_eq!(["a", "b", "c"].map(|name| has_dfa(&compiled, name)), expected);
    }
    assert!(
        ["/", "/a/%62/c", ""].map(|it| Agent::ALLOW_ALL.dfa().unwrap().allows(it)) == [true; 3]
    );
}

#[test]
fn cells_of_two_bytes_and_sparse_states_answer_alike() {
    // The number of states passes 256 on the way.
    for len in (240..260).chain([3000]) {
        let path = format!(
            "/{}",
            String::from_iter((0..).flat_map(|n| word(n).into_bytes()).take(len).map(char::from))
        );
        let compiled =
            compiler().agent("a").compile(format!("User-agent: *\nDisallow: {path}$")).unwrap();
        assert!(compiled.table().len() < 600 + 7 * len, "all but a few states are sparse");
        let dfa = compiled.agent().unwrap().dfa().unwrap();
        let stored = Table(compiled.table()).section(Section::Dfas).len();
        assert_eq!(automaton_of(dfa).map(Automaton::size), Some(stored));
        let urls = [
            &path,
            &path.replace('a', "%61"),
            &format!("{path}#"),
            &format!("{path}a"),
            &path[..len],
        ];
        let expected = [false, false, false, true, true];
        assert_eq!(urls.map(|url| dfa.allows(url)), expected);
        let agent = compiled.agent().unwrap();
        assert_eq!(urls.map(|url| allows_narrow(agent, url)), expected);
    }
}

#[test]
fn an_agent_past_the_budget_gets_fast_and_a_notice_that_denies_nothing() {
    let explosive = rules(30, |n| format!("/*{}*{}", word(n), word(7 * n)));
    let long = rules(1, |_| format!("/{}", "ab".repeat(6000)));
    for (bad, why) in [(explosive, "more steps"), (long, "more than 64 KiB")] {
        let text = format!("User-agent: big\nDisallow: /plain\n{bad}User-agent: *\nDisallow: /a");
        let compiled = compiler().lints(Lints::Deny).compile(text).unwrap();
        assert_eq!(["big", "other"].map(|name| has_dfa(&compiled, name)), [false, true]);
        assert!(!compiled.robots().unwrap().agent("big").allows("/plain"));
        let [notice] = compiled.notices() else { panic!("{:?}", compiled.notices()) };
        for part in ["`big`", why, "`fast`", "(robots.txt:3)"] {
            assert!(notice.to_string().contains(part), "{notice}");
        }
    }
}

#[test]
fn a_table_of_sites_can_have_dfas() {
    let mut builder = SitesBuilder::new(compiler());
    builder.add("https://a.example", "User-agent: *\nDisallow: /a").unwrap();
    builder.add("https://b.example", "").unwrap();
    let table = builder.finish().unwrap();
    let agent = Sites::from_bytes(&table).unwrap().agent_for("https://a.example").unwrap();
    assert!(!agent.dfa().unwrap().allows("https://a.example/a"));
}

/// The DFA of each agent that has rules.
fn dfas(compiled: &Compiled) -> Vec<Automaton<'_>> {
    let robots = compiled.robots().unwrap();
    let agents = named_agents(robots).chain([robots.default_agent()]);
    agents.filter_map(|agent| automaton_of(agent.dfa()?)).filter(|dfa| dfa.states() > 1).collect()
}

#[test]
fn a_table_without_its_prefilters_is_the_same_for_a_small_target() {
    let text = "User-agent: *\nDisallow: /a\nDisallow: /*.pdf$\nUser-agent: ABot\nDisallow: /";
    let [full, bare] = [true, false].map(|on| compiler().prefilter(on).compile(text).unwrap());
    let stripped = Compiled::from_table(without_prefilters(full.table())).unwrap();
    assert!(
        stripped.table().len() <= bare.table().len() + 1
            && bare.table().len() + 2000 < full.table().len()
    );
    assert_eq!(["/a", "/b", "/b.pdf"].map(|url| stripped.allows(url)), [false, true, false]);
    assert!(!stripped.robots().unwrap().identify("Mozilla/5.0 ABot/1").unwrap().allows("/b"));

    let mut builder = SitesBuilder::new(compiler());
    builder.add_compiled("https://a.example", &full).unwrap();
    let sites = without_prefilters(&builder.finish().unwrap());
    let site = Sites::from_bytes(&sites).unwrap().agent_for("https://a.example").unwrap();
    assert_eq!(site.table(), stripped.table());
}
