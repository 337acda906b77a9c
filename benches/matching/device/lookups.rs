//! Instructions of a lookup. The device checks every verdict against those that are worked out here.

use std::cmp::Reverse;
use std::io;

use regex_automata::dfa::{StartKind, dense};
use regex_automata::util::syntax;
use robots_compile::internal::options::Options;
use robots_compile::internal::parse::pattern::{END, STAR};
use robots_compile::internal::parse::{Document, Input};
use robots_compile::internal::resolve::{Rule, Site};
use robots_compile::internal::without_prefilters;
use robots_compile::{Compiler, Dialect, Layout};
use robots_stream::FixedRules;
use robots_testkit::naive;

use super::limits::{FIXED_RULES_LEN, MAX_PATHS, MAX_RULES, MAX_SITE_LEN};
use super::{BOARDS, Counts, emulate, parts};
use crate::measure::{geometric_mean, quantile};
use crate::workload::{AGENT, Workload};

/// These get each path in canonical form.
const PEERS: [&str; 2] = ["a list of rules", "regex-automata"];
/// This gets each link as it is, and like `allows` it never gives a wrong *allow*.
const CAREFUL_PEER: &str = "a careful list";

/// The most instructions on the project's own fixtures, for each of the boards.
const BUDGETS: [(&str, [f64; 2]); 8] = [
    ("Agent::allows, built in", [479.0, 380.0]),
    ("Dfa::allows", [531.0, 409.0]),
    ("Dfa::allows, full URLs", [805.0, 644.0]),
    ("Dfa::allows_as_sent", [351.0, 245.0]),
    ("Agent::allows, dfa", [545.0, 415.0]),
    ("Agent::allows, dfa, full URLs", [817.0, 651.0]),
    ("Agent::allows, small", [1595.0, 1403.0]),
    ("FixedRules::allows", [1960.0, 1429.0]),
];

/// One site, as the device reads it.
struct Packed<'w> {
    file: &'w str,
    has_wildcards: bool,
    bytes: Vec<u8>,
    /// The table and the queries, for a program that has the table built in.
    table: Vec<u8>,
    queries: Vec<u8>,
}

pub fn run(workload: &Workload, checks_budgets: bool) -> io::Result<()> {
    let sites = workload.paths.iter().map(|(file, paths)| pack(file, &workload.files[file], paths));
    let sites = Vec::from_iter(sites.flatten());
    let wild = sites.iter().filter(|site| site.has_wildcards).count();
    println!("\n{} files, {wild} with wildcards; geometric means", sites.len());
    let left_out = workload.paths.len() - sites.len();
    println!("{left_out} more have no DFA, or are not exact in FixedRules or too large for a peer");

    let packed = Vec::from_iter(sites.iter().map(|site| &*site.bytes));
    for (board, (name, target)) in BOARDS.into_iter().enumerate() {
        let mut counts = emulate("lookups", target, &[], &packed)?;
        // The optimiser gains only from a program's one table, so each site is built on its own.
        for (site, counts) in sites.iter().zip(&mut counts) {
            counts.extend(emulate("built-in", target, &site.table, &[&site.queries])?.remove(0));
        }
        report(name, &sites, &counts);
        for (call, budgets) in BUDGETS.into_iter().filter(|_| checks_budgets) {
            let count = geometric_mean(counts.iter().map(|site| site[call]));
            let budget = budgets[board];
            assert!(count <= budget, "{call} on a {name} is over its budget of {budget}");
        }
    }
    Ok(())
}

fn report(board: &str, sites: &[Packed<'_>], counts: &[Counts]) {
    let means = |figure: &dyn Fn(&Counts) -> f64| {
        [None, Some(false), Some(true)].map(|wildcards| {
            let is_counted =
                |site: &Packed<'_>| wildcards.is_none_or(|it| it == site.has_wildcards);
            let counted = sites.iter().zip(counts).filter(|(site, _)| is_counted(site));
            geometric_mean(counted.map(|(_, counts)| figure(counts)))
        })
    };
    let best_peer = |counts: &Counts| {
        PEERS.iter().filter_map(|&peer| counts.get(peer).copied()).fold(f64::INFINITY, f64::min)
    };
    let print_ratios = |call: &str, ratio: &dyn Fn(&Counts) -> f64| {
        let mut each = Vec::from_iter(counts.iter().map(ratio).zip(sites.iter().map(|it| it.file)));
        let [least, most] = [0.0, 1.0].map(|share| quantile(&mut each, share).0);
        let ahead = each.iter().filter(|(ratio, _)| *ratio > 1.0).count();
        let ratios = means(ratio).map(|it| format!("{it:7.2}")).concat();
        println!("{call:32}{ratios}  ({least:.2} to {most:.1}), ahead in {ahead}");
    };
    let ours = BUDGETS.map(|(call, _)| call);
    println!("\n{board:32}instructions: all, literal, wildcard, worst file");
    let calls = ours.into_iter().chain(PEERS).chain([CAREFUL_PEER]);
    for call in calls.filter(|&call| counts[0].contains_key(call)) {
        let instructions = means(&|counts| counts[call]).map(|it| format!("{it:8.0}")).concat();
        let worst = counts.iter().map(|counts| counts[call]).fold(0.0, f64::max);
        println!("{call:32}{instructions}{worst:8.0}");
    }
    println!("times fewer than the best peer");
    ours.iter().for_each(|&call| print_ratios(call, &|counts| best_peer(counts) / counts[call]));
    println!("times fewer than {CAREFUL_PEER}");
    ours.iter().for_each(|&call| print_ratios(call, &|counts| counts[CAREFUL_PEER] / counts[call]));
}

/// It is `None` if one of the matchers can't hold the site's rules.
fn pack<'w>(file: &'w str, text: &[u8], paths: &[String]) -> Option<Packed<'w>> {
    let compile = |layout| Compiler::new().agent(AGENT).layout(layout).compile(text).ok();
    let with_dfa = compile(Layout::Dfa)?;
    with_dfa.agent()?.dfa()?;
    let small = compile(Layout::Small)?;
    let agent = small.agent()?;
    let mut fixed = FixedRules::<FIXED_RULES_LEN>::new(AGENT);
    let mut reader = fixed.reader();
    reader.feed(text);
    reader.finish();

    let document = Document::parse(&[Input { name: file, bytes: text }], Dialect::Standard);
    let options = Options::default();
    let site = Site::new(&document, &options);
    let mut rules = site.rules_of(site.blocks_of(site.resolve(AGENT).agent));
    rules.sort_by_key(|rule| Reverse(rule.priority()));

    // The peers do not know that /robots.txt is always allowed, and they get each path in canonical form.
    let canonical = |path: &str| naive::path(path.as_bytes(), Dialect::Standard);
    let paths = paths.iter().filter(|path| canonical(path) != b"/robots.txt").take(MAX_PATHS);
    let queries = |query: &dyn Fn(&str) -> Vec<u8>| parts(paths.clone().map(|path| query(path)));
    let link = |link: &str| with_verdict(agent.allows(link), link.as_bytes());
    let bytes = parts([
        with_dfa.table().to_vec(),
        small.table().to_vec(),
        text.to_vec(),
        parts(rules.iter().map(|rule| with_verdict(rule.allows, &rule.pattern.tokens))),
        queries(&link),
        queries(&|path| link(&format!("https://www.example.com{path}"))),
        queries(&|path| with_verdict(agent.allows_as_sent(path), path.as_bytes())),
        queries(&|path| with_verdict(agent.allows_as_sent(path), &canonical(path))),
        queries(&|path| with_verdict(agent.allows(path) && is_plain(path), path.as_bytes())),
        dense_dfa(&rules)?,
    ]);
    let has_wildcards = rules.iter().any(|rule| rule.pattern.tokens.contains(&STAR));
    let fits = fixed.is_exact() && rules.len() <= MAX_RULES && bytes.len() <= MAX_SITE_LEN;
    let table = without_prefilters(with_dfa.table());
    fits.then_some(Packed { file, has_wildcards, bytes, table, queries: parts([queries(&link)]) })
}

/// Whether the careful list judges `link`. It refuses any other.
fn is_plain(link: &str) -> bool {
    let is_canonical = naive::path(link.as_bytes(), Dialect::Standard) == link.as_bytes();
    is_canonical && !link.contains('%') && !link.contains("/.") && !link.starts_with("//")
}

/// regex-automata's DFA of `rules`. Of several patterns that match, it reports the first.
fn dense_dfa(rules: &[&Rule<'_>]) -> Option<Vec<u8>> {
    let spelt = |&token: &u8| match token {
        STAR => ".*?".to_owned(),
        END => "$".to_owned(),
        _ => format!("\\x{token:02X}"),
    };
    let regex = |rule: &&Rule<'_>| String::from_iter(rule.pattern.tokens.iter().map(spelt));
    let config = dense::Config::new()
        .start_kind(StartKind::Anchored)
        .determinize_size_limit(Some(MAX_SITE_LEN))
        .dfa_size_limit(Some(MAX_SITE_LEN));
    let dfa = dense::Builder::new()
        .configure(config)
        .syntax(syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true))
        .build_many(&Vec::from_iter(rules.iter().map(regex)))
        .ok()?;
    let (bytes, padding) = dfa.to_bytes_little_endian();
    Some(bytes[padding..].to_vec())
}

fn with_verdict(allows: bool, text: &[u8]) -> Vec<u8> {
    [&[allows.into()], text].concat()
}
