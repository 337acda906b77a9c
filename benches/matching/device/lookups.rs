//! Instructions of a lookup on an emulated Cortex-M0 and M4F. The program in `../device` counts them,
//! and checks every verdict against those that this one works out.

#[path = "../device/src/limits.rs"]
mod limits;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use limits::{FIXED_RULES_LEN, MAX_PATHS, MAX_RULES, MAX_SITE_LEN};
use regex_automata::dfa::{StartKind, dense};
use regex_automata::util::syntax;
use robots_compile::internal::options::Options;
use robots_compile::internal::parse::pattern::{END, STAR};
use robots_compile::internal::parse::{Document, Input};
use robots_compile::internal::resolve::{Rule, Site};
use robots_compile::{Compiler, Dialect, Layout};
use robots_stream::FixedRules;
use robots_testkit::naive;

use crate::measure::{geometric_mean, quantile};
use crate::workload::{AGENT, Workload};

const BOARDS: [(&str, &str); 2] =
    [("Cortex-M0", "thumbv6m-none-eabi"), ("Cortex-M4F", "thumbv7em-none-eabihf")];
const PEERS: [&str; 2] = ["a list of rules", "regex-automata"];

/// The most instructions on the project's own fixtures, for each of the boards.
const BUDGETS: [(&str, [f64; 2]); 7] = [
    ("Dfa::allows", [531.0, 409.0]),
    ("Dfa::allows, full URLs", [805.0, 644.0]),
    ("Dfa::allows_as_sent", [351.0, 245.0]),
    ("Agent::allows, dfa", [545.0, 415.0]),
    ("Agent::allows, dfa, full URLs", [817.0, 651.0]),
    ("Agent::allows, small", [1638.0, 1445.0]),
    ("FixedRules::allows", [2008.0, 1466.0]),
];

/// One site, as the device reads it.
struct Packed<'w> {
    file: &'w str,
    has_wildcards: bool,
    bytes: Vec<u8>,
}

/// The mean instructions of each kind of lookup, for one site.
type Counts = BTreeMap<String, f64>;

pub fn run(workload: &Workload, checks_budgets: bool) -> io::Result<()> {
    let sites = workload.paths.iter().map(|(file, paths)| pack(file, &workload.files[file], paths));
    let sites = Vec::from_iter(sites.flatten());
    let wild = sites.iter().filter(|site| site.has_wildcards).count();
    println!("\n{} files, {wild} with wildcards; geometric means", sites.len());
    let left_out = workload.paths.len() - sites.len();
    println!("{left_out} more have no DFA, or are not exact in FixedRules or too large for a peer");

    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("device-workload");
    fs::write(&path, parts(sites.iter().map(|site| &site.bytes)))?;
    for (board, (name, target)) in BOARDS.into_iter().enumerate() {
        let counts = emulate(target, &path)?;
        assert_eq!(counts.len(), sites.len());
        report(name, &sites, &counts);
        for (call, budgets) in BUDGETS.into_iter().filter(|_| checks_budgets) {
            let count = geometric_mean(counts.iter().map(|site| site[call]));
            let budget = budgets[board];
            assert!(count <= budget, "{call} on a {name} is over its budget of {budget}");
        }
    }
    Ok(())
}

fn emulate(target: &str, workload: &Path) -> io::Result<Vec<Counts>> {
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--locked", "--release", "--target", target, "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("cross"))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("device"))
        .env("WORKLOAD", workload)
        .stderr(Stdio::inherit())
        .output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "the program for {target} failed");
    let count = |cell: &str| {
        let (call, count) = cell.split_once('=')?;
        Some((call.to_owned(), count.parse().ok()?))
    };
    Ok(printed.lines().map(|line| line.split('\t').filter_map(count).collect()).collect())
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
    println!("\n{board:32}instructions: all, literal, wildcard | times fewer than the best peer");
    let calls = BUDGETS.iter().map(|(call, _)| call).chain(&PEERS);
    for &call in calls.filter(|&&call| counts[0].contains_key(call)) {
        let ratio = |counts: &Counts| best_peer(counts) / counts[call];
        let mut each = Vec::from_iter(counts.iter().map(ratio).zip(sites.iter().map(|it| it.file)));
        let [least, most] = [0.0, 1.0].map(|share| quantile(&mut each, share).0);
        let ahead = each.iter().filter(|(ratio, _)| *ratio > 1.0).count();
        let instructions = means(&|counts| counts[call]).map(|it| format!("{it:8.0}")).concat();
        let ratios = means(&ratio).map(|it| format!("{it:7.2}")).concat();
        println!("{call:32}{instructions} |{ratios}  ({least:.2} to {most:.1}), ahead in {ahead}");
    }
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
        dense_dfa(&rules)?,
    ]);
    let has_wildcards = rules.iter().any(|rule| rule.pattern.tokens.contains(&STAR));
    let fits = fixed.is_exact() && rules.len() <= MAX_RULES && bytes.len() <= MAX_SITE_LEN;
    fits.then_some(Packed { file, has_wildcards, bytes })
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

/// Each part after its length, and padded to a multiple of four bytes.
fn parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut out = Vec::new();
    for part in parts {
        out.extend((part.as_ref().len() as u32).to_le_bytes());
        out.extend(part.as_ref());
        out.resize(out.len().next_multiple_of(4), 0);
    }
    out
}
