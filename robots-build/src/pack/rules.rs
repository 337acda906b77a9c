//! The sections that hold rules: tries, their gates, and with `explain` the lines that they came from.

use std::collections::{BTreeSet, HashMap};

use robots_core::internal::{Rank, gate};

use super::bytes::{Put, append, width_of};
use super::trie::{self, flag};
use crate::automata::gate::Gate;
use crate::automata::{self, Budget, Entry, plan};
use crate::resolve::ranks::Ranks;
use crate::resolve::sharing::{self, Bundles};
use crate::resolve::{AgentId, Rule, Site};
use crate::text::stored;

pub struct PackedRules {
    pub tries: Vec<u8>,
    pub gates: Vec<u8>,
    pub texts: Vec<u8>,
    starts: Vec<Start>,
    /// For each agent that was given, a position in `starts`.
    start_numbers: Vec<usize>,
}

/// Where an agent's lookups start: the offsets of its tries, and of the gate before them.
pub struct Start {
    pub tries: Vec<usize>,
    pub gate: Option<usize>,
}

impl PackedRules {
    /// The start of each agent, in the order that they were given.
    pub fn starts(&self) -> impl Iterator<Item = &Start> {
        self.start_numbers.iter().map(|&number| &self.starts[number])
    }
}

/// Packs the rules of `agents` and no others, so that the table of one agent does not change when
/// another's rules do.
pub fn pack(site: &Site<'_>, agents: &[Option<AgentId>]) -> PackedRules {
    let tuning = site.options.tuning();
    let (mut lists, mut number_by_list) = (Vec::new(), HashMap::with_capacity(agents.len()));
    let number = |&agent: &Option<AgentId>| {
        *number_by_list.entry(site.blocks_of(agent)).or_insert_with_key(|&list| {
            lists.push(list);
            lists.len() - 1
        })
    };
    let start_numbers = agents.iter().map(number).collect();
    let bundles = sharing::bundle(site, &lists, tuning.shared_tries);
    let (entries, common_ranks) = ranked_entries(site, &bundles);

    let mut budget = Budget::new(tuning, site.options.dialect);
    let (mut tries, mut gates, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    let mut trie_of_bundle = vec![None; entries.len()];
    let mut trie_by_entries = HashMap::with_capacity(entries.len());
    let mut gate_by_tries = HashMap::new();
    for list in &bundles.of_list {
        let (mut parts, mut offsets) = (Vec::new(), Vec::new());
        for bundle in list.iter().filter(|bundle| !entries[bundle.0].is_empty()) {
            let entries = &entries[bundle.0][..];
            let pack_trie = || append(&mut tries, &trie::pack(&plan(entries, &mut budget)));
            let by_entries = || *trie_by_entries.entry(entries).or_insert_with(pack_trie);
            offsets.push(*trie_of_bundle[bundle.0].get_or_insert_with(by_entries));
            parts.push(entries);
        }
        // Only attempts are remembered, so the map stays small once the budget is spent.
        let gate = match gate_by_tries.get(&offsets) {
            Some(&gate) => gate,
            None if automata::gate::take_attempt(parts.len(), &mut budget) => {
                let built = automata::gate::build(&parts, &mut budget);
                let gate = built.map(|gate| append(&mut gates, &pack_gate(&gate)));
                gate_by_tries.insert(offsets.clone(), gate);
                gate
            }
            None => None,
        };
        starts.push(Start { tries: offsets, gate });
    }
    let texts = if site.options.explain { texts(site, &common_ranks.kept) } else { Vec::new() };
    PackedRules { tries, gates, texts, starts, start_numbers }
}

/// The entries of each bundle. Tries that one agent walks together need ranks that compare, and
/// those are returned too. The others count their own, which keeps them small.
fn ranked_entries<'s>(site: &'s Site<'_>, bundles: &Bundles) -> (Vec<Vec<Entry<'s>>>, Ranks<'s>) {
    let explain = site.options.explain;
    let mut competes = vec![explain; bundles.blocks.len()];
    let walked_together = bundles.of_list.iter().filter(|list| list.len() > 1).flatten();
    walked_together.for_each(|bundle| competes[bundle.0] = true);

    let bundles = bundles.blocks.iter().zip(competes);
    let competing = bundles.clone().filter(|&(_, competes)| competes);
    let competing = BTreeSet::from_iter(competing.flat_map(|(blocks, _)| blocks).copied());
    let rules = site.rules_of(&Vec::from_iter(competing));
    let common = if explain { Ranks::for_explaining(rules) } else { Ranks::for_verdicts(&rules) };

    let entries = bundles.map(|(blocks, competes)| {
        let rules = site.rules_of(blocks);
        let own = (!competes).then(|| Ranks::for_verdicts(&rules));
        entries_of(&rules, own.as_ref().unwrap_or(&common))
    });
    (entries.collect(), common)
}

fn pack_gate(item: &Gate) -> Vec<u8> {
    let flags = flag(!item.allows, gate::DISALLOWS) | flag(item.filter.is_some(), gate::HAS_FILTER);
    let mut out = [&[flags][..], &item.probes].concat();
    out.blob(&item.slots);
    out.extend(item.filter.iter().flatten());
    out
}

/// In one order, so that groups with the same rules share a trie.
fn entries_of<'s>(rules: &[&'s Rule], ranks: &Ranks<'_>) -> Vec<Entry<'s>> {
    let entry = |rule: &&'s Rule| Entry { tokens: &rule.pattern.tokens, rank: ranks.of(rule) };
    let mut entries: Vec<_> = rules.iter().map(entry).filter(|e| e.rank != Rank::NONE).collect();
    entries.sort_unstable();
    entries.dedup();
    entries
}

fn texts(site: &Site<'_>, rules: &[&Rule]) -> Vec<u8> {
    let (mut starts, mut texts) = (Vec::new(), Vec::new());
    for rule in rules {
        let line = &site.document[rule.line];
        starts.push(texts.len());
        texts.varint(line.file as usize);
        texts.varint(line.number as usize);
        texts.blob(stored(&site.document[line.fields.content]).as_bytes());
    }
    let width = width_of(&starts);
    let mut out = vec![width as u8];
    out.varint(starts.len());
    out.numbers(width, &starts);
    out.extend(texts);
    out
}
