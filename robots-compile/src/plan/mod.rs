//! Stage 3: ranked patterns to a plan of DFAs, tries and prefilters.
//!
//! In the `dfa` layout, each agent gets a [`dfa`] if one fits. Otherwise its patterns go into a
//! path-compressed trie in which `*` is an edge. Such an edge leads to a search, which holds the trie
//! of what follows the star. A trie is linear in its rules, while a DFA can be exponential.

mod budget;
pub mod dfa;
mod filter;
pub mod misses;
mod parts;
mod planner;
pub mod prefilter;
mod ranks;
mod rules;
mod sharing;
mod table;
mod usage;

use core::ops::Range;

use robots_core::internal::Rank;

use budget::Budget;

use crate::prelude::*;
pub use table::TablePlan;

/// The part of a pattern that is not yet in the trie. At first it is the whole pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tail<'p> {
    pub tokens: &'p [u8],
    pub rank: Rank,
}

/// Sorts by tokens and keeps the best of equal ones, so that groups with the same rules share a trie.
fn sort_tails(tails: &mut Vec<Tail<'_>>) {
    tails.sort_unstable_by_key(|tail| tail.tokens);
    tails.dedup_by(|next, kept| {
        let is_equal = next.tokens == kept.tokens;
        if is_equal {
            kept.rank = kept.rank.max(next.rank);
        }
        is_equal
    });
}

/// A position in [`Plan::roots`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TrieId(pub usize);

/// A position in [`Plan::items`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ItemId(pub u32);

/// A position in [`Plan::links`].
#[derive(Clone, Copy, Debug)]
pub struct LinkId(pub u32);

/// An edge of a trie. `key` is the byte that picks a child, and is 0 in a link to a search.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub key: u8,
    pub target: ItemId,
}

/// The tries of a table, in the order in which they are stored: an item comes before all that it leads to.
#[derive(Default)]
pub struct Plan<'p> {
    pub roots: Vec<ItemId>,
    pub items: Vec<Item<'p>>,
    pub links: Vec<Link>,
}

pub enum Item<'p> {
    Node(Node<'p>),
    Search(Search),
}

pub struct Node<'p> {
    pub label: &'p [u8],
    pub rank: Rank,
    pub end_rank: Rank,
    /// If a `*` follows the label: its search, and its number among the stars of the enclosing search.
    pub search: Option<(LinkId, u8)>,
    /// A range of [`Plan::links`], in the order of their keys.
    pub children: Range<u32>,
    /// Whether equal nodes may be stored once. That holds outside searches, where a lookup passes a
    /// node at most once. Inside a search, it would let a small table cause more work than its fuel allows.
    pub may_be_shared: bool,
}

/// What a `*` leads to. The next item is the trie that it tries at each position of the path.
pub struct Search {
    /// Whether it starts before the path's leading `/`, as `*/a` needs.
    pub is_whole_path: bool,
    /// Whether its trie is one literal and a star, so that it can stop at the first hit.
    pub is_chain: bool,
    /// The highest rank that it can find.
    pub bound: Rank,
    /// Another search for the same star, if the patterns had to be split.
    pub sibling: Option<LinkId>,
}

impl Plan<'_> {
    pub fn links(&self, range: &Range<u32>) -> &[Link] {
        &self.links[range.start as usize..range.end as usize]
    }

    pub fn link(&self, id: LinkId) -> Link {
        self.links[id.0 as usize]
    }
}
