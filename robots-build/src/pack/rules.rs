//! The sections that hold rules: tries, and with `explain` the lines that they came from.

use std::collections::{BTreeSet, HashMap, HashSet};

use robots_core::internal::Rank;

use super::bytes::{Put, width_of};
use super::trie;
use crate::automata::{self, Budget, Entry};
use crate::resolve::ranks::Ranks;
use crate::resolve::{AgentId, BlockId, Rule, Site, sharing};
use crate::text::stored;

pub struct PackedRules<'s> {
    pub tries: Vec<u8>,
    pub texts: Vec<u8>,
    offsets_by_blocks: HashMap<&'s [BlockId], Vec<usize>>,
}

impl<'s> PackedRules<'s> {
    /// The offsets of the tries that `agent` walks.
    pub fn tries_of(&self, site: &'s Site<'_>, agent: Option<AgentId>) -> &[usize] {
        &self.offsets_by_blocks[site.blocks_of(agent)]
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

    let mut budget = Budget::new(tuning, site.options.dialect);
    let mut tries = Vec::new();
    let mut offset_by_entries = HashMap::new();
    let mut pack_bundle = |bundle: &[BlockId]| {
        let rules = site.rules_of(bundle);
        let own_ranks = (!competing.contains(bundle)).then(|| Ranks::for_verdicts(&rules));
        let entries = entries_of(&rules, own_ranks.as_ref().unwrap_or(&common_ranks));
        (!entries.is_empty()).then(|| {
            *offset_by_entries.entry(entries).or_insert_with_key(|entries| {
                let offset = tries.len();
                tries.extend(trie::pack(&automata::plan(entries, &mut budget)));
                offset
            })
        })
    };

    let mut offset_by_bundle = HashMap::new();
    let mut offsets_by_blocks = HashMap::new();
    for (&list, bundles) in lists.iter().zip(&bundles) {
        let offsets = bundles.iter().filter_map(|bundle| {
            *offset_by_bundle.entry(bundle).or_insert_with(|| pack_bundle(bundle))
        });
        offsets_by_blocks.insert(list, offsets.collect());
    }
    let texts = if explain { texts(site, &common_ranks.kept) } else { Vec::new() };
    PackedRules { tries, texts, offsets_by_blocks }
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
