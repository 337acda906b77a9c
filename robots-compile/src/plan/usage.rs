//! Plans the use preferences of the agents of a table.
//!
//! A [`Track`] is what one notation says about one use. A track that says the same for every path is
//! stored in two bits, and any other gets tries.

use alloc::collections::BTreeMap;

use robots_core::internal::Rank;
use robots_core::internal::usage::bits;

use super::{Budget, Plan, Tail, TrieId, sharing, sort_tails};
use crate::prelude::*;
use crate::resolve::usage::Track;
use crate::resolve::{AgentId, BlockId, Site};

/// The preferences of one agent, or of several that have the same lines.
#[derive(Clone, Default, PartialEq)]
pub struct Preferences {
    /// Two bits for each use, from the tracks that say the same for every path.
    pub fixed: u8,
    /// The other tracks, with their tries.
    pub tracks: Vec<(Track, Vec<TrieId>)>,
}

pub struct UsagePlan {
    distinct: Vec<Preferences>,
    /// For each agent that was given, a position in `distinct`.
    of_agent: Vec<usize>,
}

impl UsagePlan {
    pub fn of(&self, position: usize) -> &Preferences {
        &self.distinct[self.of_agent[position]]
    }
}

/// The ranked paths of one block's lines in one track.
struct BlockPatterns<'s> {
    tails: Vec<Tail<'s>>,
}

impl<'s> BlockPatterns<'s> {
    fn new(ranked: impl IntoIterator<Item = (&'s [u8], Rank)>) -> Self {
        let mut tails =
            Vec::from_iter(ranked.into_iter().map(|(tokens, rank)| Tail { tokens, rank }));
        sort_tails(&mut tails);
        Self { tails }
    }

    /// The rank that it gives to every path, if it makes no difference between paths.
    fn for_every_path(&self) -> Option<Rank> {
        match self.tails[..] {
            [] => Some(Rank::NONE),
            [Tail { tokens: b"/", rank }] => Some(rank),
            _ => None,
        }
    }
}

/// Adds the tries that the preferences of `agents` need to `plan`.
pub fn plan_usage<'s>(
    site: &'s Site<'s>,
    agents: &[Option<AgentId>],
    plan: &mut Plan<'s>,
    budget: &Budget,
) -> UsagePlan {
    let mut lists = Vec::new();
    let mut position_by_list = BTreeMap::new();
    let position_of = |&agent: &Option<AgentId>| {
        *position_by_list.entry(site.statement_blocks(agent)).or_insert_with_key(|list| {
            lists.push(list.clone());
            lists.len() - 1
        })
    };
    let of_agent = agents.iter().map(position_of).collect();

    let mut trie_by_tails = BTreeMap::new();
    let mut trie_of = |mut tails: Vec<Tail<'s>>| {
        sort_tails(&mut tails);
        *trie_by_tails.entry(tails).or_insert_with_key(|it| plan.add_trie(it, budget))
    };
    let policy = BlockPatterns::new(site.policy_claims().iter().map(|it| (it.tokens, it.rank)));
    let mut for_all = Preferences::default();
    match policy.for_every_path() {
        Some(rank) => for_all.fixed = bits(rank, Track::POLICY.use_number()),
        None => for_all.tracks.push((Track::POLICY, vec![trie_of(policy.tails)])),
    }

    let mut distinct = vec![for_all; lists.len()];
    for track in (0..Track::POLICY.0).map(Track).chain([Track::CONTENT_USE]) {
        let of_block = |block| BlockPatterns::new(site.ranked_in(BlockId(block), track));
        let patterns = Vec::from_iter((0..site.statements.len()).map(of_block));
        let mut with_paths = Vec::new();
        let mut their_lists = Vec::new();
        for (preferences, list) in distinct.iter_mut().zip(&lists) {
            let mut ranks = list.iter().map(|block| patterns[block.0].for_every_path());
            match ranks.try_fold(Rank::NONE, |best, rank| Some(best.max(rank?))) {
                Some(Rank::NONE) => {}
                Some(best) if track != Track::CONTENT_USE => {
                    preferences.fixed |= bits(best, track.use_number())
                }
                _ => {
                    with_paths.push(preferences);
                    their_lists.push(&list[..]);
                }
            }
        }
        let weight = |block: &BlockPatterns<'_>| {
            block.tails.iter().map(|it| sharing::weight(it.tokens)).sum()
        };
        let bundles = sharing::bundle(site, &their_lists, patterns.iter().map(weight));
        let tries = Vec::from_iter(bundles.blocks.iter().map(|blocks| {
            trie_of(blocks.iter().flat_map(|block| &patterns[block.0].tails).copied().collect())
        }));
        for (preferences, list) in with_paths.into_iter().zip(&bundles.of_list) {
            preferences.tracks.push((track, list.iter().map(|bundle| tries[bundle.0]).collect()));
        }
    }
    UsagePlan { distinct, of_agent }
}
