//! The sections that hold rules: tries, their gates, and with `explain` the lines that they came from.

use std::collections::{BTreeSet, HashMap, HashSet};

use robots_core::internal::{Rank, gate};

use super::bytes::{Put, width_of};
use super::trie::{self, flag};
use crate::automata::gate::Gate;
use crate::automata::{self, Budget, Entry, plan};
use crate::resolve::ranks::Ranks;
use crate::resolve::{AgentId, BlockId, Rule, Site, sharing};
use crate::text::stored;

pub struct PackedRules<'s> {
    pub tries: Vec<u8>,
    pub gates: Vec<u8>,
    pub texts: Vec<u8>,
    start_by_blocks: HashMap<&'s [BlockId], Start>,
}

/// Where an agent's lookups start: the offsets of its tries, and of the gate before them.
pub struct Start {
    pub tries: Vec<usize>,
    pub gate: Option<usize>,
}

impl<'s> PackedRules<'s> {
    pub fn start_of(&self, site: &'s Site<'_>, agent: Option<AgentId>) -> &Start {
        &self.start_by_blocks[site.blocks_of(agent)]
    }
}

/// Packs the rules of `agents` and no others, so that the table of one agent does not change when
/// another's rules do.
pub fn pack<'s>(site: &'s Site<'_>, agents: &[Option<AgentId>]) -> PackedRules<'s> {
    let (tuning, explain) = (site.options.tuning(), site.options.explain);
    let mut seen = HashSet::new();
    let lists: Vec<&[BlockId]> = agents
        .iter()
        .map(|&agent| site.blocks_of(agent))
        .filter(|list| seen.insert(*list))
        .collect();
    let bundles = sharing::bundle(site, &lists, tuning.shared_tries);

    // Tries that one agent walks together need ranks that compare. The others count their own.
    let competing: BTreeSet<&[BlockId]> = (bundles.iter())
        .filter(|bundles| explain || bundles.len() > 1)
        .flat_map(|bundles| bundles.iter().map(Vec::as_slice))
        .collect();
    let competing_blocks: BTreeSet<_> = competing.iter().copied().flatten().copied().collect();
    let competing_rules = site.rules_of(&Vec::from_iter(competing_blocks));
    let common_ranks = match explain {
        true => Ranks::for_explaining(competing_rules),
        false => Ranks::for_verdicts(&competing_rules),
    };

    let mut entries_by_bundle = HashMap::new();
    for bundle in bundles.iter().flatten() {
        entries_by_bundle.entry(bundle).or_insert_with(|| {
            let rules = site.rules_of(bundle);
            let own_ranks = (!competing.contains(&bundle[..])).then(|| Ranks::for_verdicts(&rules));
            entries_of(&rules, own_ranks.as_ref().unwrap_or(&common_ranks))
        });
    }

    let mut budget = Budget::new(tuning, site.options.dialect);
    let (mut tries, mut gates) = (Vec::new(), Vec::new());
    let (mut trie_by_bundle, mut trie_by_entries) = (HashMap::new(), HashMap::new());
    let (mut gate_by_tries, mut start_by_blocks) = (HashMap::new(), HashMap::new());
    for (&list, bundles) in lists.iter().zip(&bundles) {
        let mut parts = Vec::new();
        let mut offsets = Vec::new();
        for bundle in bundles {
            let entries = &entries_by_bundle[bundle][..];
            let mut pack_trie = || append(&mut tries, &trie::pack(&plan(entries, &mut budget)));
            if !entries.is_empty() {
                let by_entries = || *trie_by_entries.entry(entries).or_insert_with(&mut pack_trie);
                offsets.push(*trie_by_bundle.entry(bundle).or_insert_with(by_entries));
                parts.push(entries);
            }
        }
        let gate = *gate_by_tries.entry(offsets.clone()).or_insert_with(|| {
            automata::gate::build(&parts, &mut budget).map(|it| append(&mut gates, &pack_gate(&it)))
        });
        start_by_blocks.insert(list, Start { tries: offsets, gate });
    }
    let texts = if explain { texts(site, &common_ranks.kept) } else { Vec::new() };
    PackedRules { tries, gates, texts, start_by_blocks }
}

/// Adds `bytes` to a section, and returns where they start.
fn append(section: &mut Vec<u8>, bytes: &[u8]) -> usize {
    section.extend(bytes);
    section.len() - bytes.len()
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
