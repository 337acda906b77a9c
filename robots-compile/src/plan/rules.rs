//! Plans the DFAs, the tries and the prefilters of all the agents of a table.

use alloc::collections::{BTreeMap, BTreeSet};

use robots_core::internal::Rank;

use super::dfa::{Dfa, DfaId, DfaPlanner, Miss};
use super::prefilter::{self, Prefilter};
use super::ranks::Ranks;
use super::sharing::{self, Bundles};
use super::{Budget, Plan, Tail, TrieId, sort_tails};
use crate::prelude::*;
use crate::resolve::{AgentId, Block, BlockId, Rule, Site};

/// A position in [`RulePlan::prefilters`].
#[derive(Clone, Copy)]
pub struct PrefilterId(pub usize);

/// A position in [`RulePlan::starts`].
#[derive(Clone, Copy)]
pub struct StartId(pub usize);

/// The planned rules of a table's agents. Other agents of the file have no effect on it, so the table
/// of one agent does not change when another's rules do.
pub struct RulePlan<'s> {
    pub dfas: Vec<Dfa>,
    pub prefilters: Vec<Prefilter>,
    /// With `explain`, the rules by their index in the table.
    pub kept: Vec<&'s Rule<'s>>,
    pub starts: Vec<Start>,
    /// The start of each agent, in the order in which they were given.
    pub start_of_agent: Vec<StartId>,
}

/// What a lookup of one agent reads: its prefilter first, and then its DFA or its tries.
pub struct Start {
    pub tries: Vec<TrieId>,
    pub prefilter: Option<PrefilterId>,
    /// It is `Ok(None)` if the layout has no DFAs or the agent has no rules.
    pub dfa: Result<Option<DfaId>, Miss>,
}

/// Adds the tries of `agents` to `plan`. The budget is spent on them in that order.
pub fn plan_rules<'s>(
    site: &'s Site<'s>,
    agents: &[Option<AgentId>],
    plan: &mut Plan<'s>,
    budget: &mut Budget,
) -> RulePlan<'s> {
    let mut lists = Vec::new();
    let mut start_by_list = BTreeMap::new();
    let start_of = |&agent: &Option<AgentId>| {
        *start_by_list.entry(site.blocks_of(agent)).or_insert_with_key(|&list| {
            lists.push(list);
            StartId(lists.len() - 1)
        })
    };
    let start_of_agent = agents.iter().map(start_of).collect();
    let weight = |block: &Block<'_>| -> usize {
        block.rules.iter().map(|rule| sharing::weight(&rule.pattern.tokens)).sum()
    };
    let mut planner = DfaPlanner::new(site, budget);
    let dfa_of =
        |blocks: &&[BlockId]| planner.plan(blocks, || tails_of(site, blocks, None), budget);
    let dfa_of_list = Vec::from_iter(lists.iter().map(dfa_of));
    let mut prefilters = Vec::new();
    let mut prefilter_by_dfa = BTreeMap::new();
    let mut keep = |prefilter: Prefilter| {
        prefilters.push(prefilter);
        PrefilterId(prefilters.len() - 1)
    };
    // A DFA gives the verdict but not the rule, so its agent needs tries only to explain.
    for (list, dfa) in lists.iter_mut().zip(&dfa_of_list).filter(|_| !site.options.explain()) {
        if let Ok(Some(dfa)) = dfa {
            prefilter_by_dfa.entry(dfa.0).or_insert_with(|| {
                let tails = budget.has_room_for_prefilter().then(|| tails_of(site, list, None))?;
                prefilter::build(tails.iter(), budget).map(&mut keep)
            });
            *list = &[];
        }
    }

    let bundles = sharing::bundle(site, &lists, site.blocks.iter().map(weight));
    let common = common_ranks(site, &bundles);
    let tails = Vec::from_iter(bundles.blocks.iter().enumerate().map(|(number, blocks)| {
        let competes = common.bundles.contains(&number);
        tails_of(site, blocks, competes.then_some(&common.ranks))
    }));

    let mut starts = Vec::with_capacity(lists.len());
    let mut trie_of_bundle = vec![None; tails.len()];
    let mut trie_by_tails = BTreeMap::new();
    let mut prefilter_by_tries = BTreeMap::new();
    for (list, dfa) in bundles.of_list.iter().zip(dfa_of_list) {
        let list = list.iter().filter(|bundle| !tails[bundle.0].is_empty());
        let tries = Vec::from_iter(list.clone().map(|bundle| {
            let tails = &tails[bundle.0][..];
            let add_trie = || plan.add_trie(tails, budget);
            let by_tails = || *trie_by_tails.entry(tails).or_insert_with(add_trie);
            *trie_of_bundle[bundle.0].get_or_insert_with(by_tails)
        }));
        // Agents with the same DFA or the same tries share a prefilter.
        let of_dfa = dfa.ok().flatten().and_then(|dfa| prefilter_by_dfa.get(&dfa.0));
        let known = of_dfa.or(prefilter_by_tries.get(&tries)).copied();
        let mut prefilter = known.flatten();
        if known.is_none() && budget.grants_prefilter(tries.len()) {
            prefilter =
                prefilter::build(list.flat_map(|bundle| &tails[bundle.0]), budget).map(&mut keep);
            prefilter_by_tries.insert(tries.clone(), prefilter);
        }
        starts.push(Start { tries, prefilter, dfa });
    }
    RulePlan { dfas: planner.dfas, prefilters, kept: common.ranks.kept, starts, start_of_agent }
}

/// One numbering of ranks for the tries that an agent walks together, since their results are compared.
/// Every other trie has a numbering of its own, which keeps its ranks small.
struct CommonRanks<'s> {
    bundles: BTreeSet<usize>,
    ranks: Ranks<'s>,
}

fn common_ranks<'s>(site: &'s Site<'s>, bundles: &Bundles) -> CommonRanks<'s> {
    let explain = site.options.explain();
    let walked_together = bundles.of_list.iter().filter(|list| explain || list.len() > 1);
    let competing = BTreeSet::from_iter(walked_together.flatten().map(|bundle| bundle.0));
    let blocks = BTreeSet::from_iter(competing.iter().flat_map(|&it| &bundles.blocks[it]).copied());
    let rules = site.rules_of(&Vec::from_iter(blocks));
    let ranks = if explain { Ranks::for_explaining(rules) } else { Ranks::for_verdicts(&rules) };
    CommonRanks { bundles: competing, ranks }
}

fn tails_of<'s>(
    site: &'s Site<'s>,
    blocks: &[BlockId],
    common: Option<&Ranks<'_>>,
) -> Vec<Tail<'s>> {
    let rules = site.rules_of(blocks);
    let own = if common.is_none() { Ranks::for_verdicts(&rules) } else { Ranks::default() };
    let ranks = common.unwrap_or(&own);
    let tail = |rule: &&'s Rule<'s>| Tail { tokens: &rule.pattern.tokens, rank: ranks.of(rule) };
    let mut tails = Vec::from_iter(rules.iter().map(tail));
    tails.retain(|tail| tail.rank != Rank::NONE);
    sort_tails(&mut tails);
    tails
}
