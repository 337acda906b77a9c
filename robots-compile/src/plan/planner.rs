//! Plans a trie from sorted patterns, top down.
//!
//! Each item gets its own slice of one list of patterns, and shortens them in place. The planner
//! keeps its own stack, because one rule may have millions of stars.

use core::cmp::Reverse;
use core::ops::Range;

use robots_core::internal::node::MAX_KEYS;
use robots_core::internal::{Rank, common_len};

use super::parts::{self, Part};
use super::sort_tails;
use super::{Budget, Item, ItemId, Link, LinkId, Node, Plan, Search, Tail, TrieId};
use crate::parse::pattern::{END, STAR, leading_literal};
use crate::prelude::*;

/// What an item inherits from its ancestors in the trie.
#[derive(Clone, Copy)]
struct Scope {
    /// A rank that has matched already; patterns that can't beat it are dropped.
    floor: Rank,
    /// The enclosing search, as a position in `Planner::stars_numbered`.
    search: Option<u32>,
    /// The room on the stack that a search found here can count on.
    room: u8,
}

/// An item that is yet to be planned.
struct Task<'e, 'p> {
    /// A node's patterns. A search has none, and takes the top of `Planner::parts`.
    tails: &'e mut [Tail<'p>],
    /// For a search, how many siblings follow it.
    siblings: Option<u32>,
    /// How many bytes of the patterns have matched but are not yet cut off.
    matched: u8,
    /// The total length of the patterns. A node's children are stored in that order.
    size: u32,
    scope: Scope,
    link: Option<LinkId>,
}

struct Planner<'e, 'p> {
    plan: &'e mut Plan<'p>,
    stack: Vec<Task<'e, 'p>>,
    parts: Vec<Part<'e, 'p>>,
    /// For each search, how many stars of its trie have a number so far.
    stars_numbered: Vec<u8>,
}

impl<'p> Plan<'p> {
    /// Plans the trie of sorted, distinct `patterns`, each of which starts with `/` or a star.
    pub(super) fn add_trie(&mut self, patterns: &[Tail<'p>], budget: &Budget) -> TrieId {
        self.roots.push(ItemId(self.items.len() as u32));
        self.items.reserve(patterns.len() * 3 / 2 + 1);
        self.links.reserve(patterns.len() * 3 / 2);
        let (mut tails, mut whole_path) = from_root(patterns);
        let scope = Scope { floor: Rank::NONE, search: None, room: budget.tuning.pending as u8 };
        let stack = Vec::with_capacity(patterns.len().min(MAX_KEYS));
        let mut planner =
            Planner { plan: self, stack, parts: Vec::new(), stars_numbered: Vec::new() };
        planner.node(&mut tails, &mut whole_path, 0, scope);
        while let Some(task) = planner.stack.pop() {
            if let Some(link) = task.link {
                planner.plan.links[link.0 as usize].target =
                    ItemId(planner.plan.items.len() as u32);
            }
            match task.siblings {
                None => planner.node(task.tails, &mut [], task.matched.into(), task.scope),
                Some(siblings) => planner.search(siblings, task.scope),
            }
        }
        TrieId(self.roots.len() - 1)
    }
}

/// Cuts the leading slash off `patterns`, because a trie starts after it. `*a` means the same from
/// there, but `*/a` may match that slash. Such patterns come back in a second list, without their star.
fn from_root<'p>(patterns: &[Tail<'p>]) -> (Vec<Tail<'p>>, Vec<Tail<'p>>) {
    let (fixed, floating) =
        patterns.split_at(patterns.partition_point(|it| it.tokens < &[b'/', STAR][..]));
    let mut tails = Vec::with_capacity(patterns.len());
    tails.extend(fixed.iter().map(|tail| Tail { tokens: &tail.tokens[1..], ..*tail }));

    let has = |start: &[u8]| floating.iter().any(|tail| tail.tokens.starts_with(start));
    // One search is faster than two. So if `*/a` needs a search of the whole path, `/*b` joins it.
    let prefers_whole_path = has(&[STAR, b'/']) && !has(&[b'/', STAR, b'/']);
    let mut starred = Vec::new();
    let mut whole_path = Vec::new();
    for &Tail { tokens, rank } in floating {
        let from_star = tokens.strip_prefix(b"/").unwrap_or(tokens);
        if prefers_whole_path || tokens.starts_with(&[STAR, b'/']) {
            whole_path.push(Tail { tokens: &from_star[1..], rank });
        } else {
            starred.push(Tail { tokens: from_star, rank });
        }
    }
    [&mut starred, &mut whole_path].into_iter().for_each(sort_tails);
    tails.extend(starred);
    (tails, whole_path)
}

impl<'e, 'p> Planner<'e, 'p> {
    /// Plans one node. `whole_path` is the second list of [`from_root`], and is empty below the root.
    #[inline(always)]
    fn node(
        &mut self,
        tails: &'e mut [Tail<'p>],
        whole_path: &'e mut [Tail<'p>],
        matched: usize,
        mut scope: Scope,
    ) {
        let label = if whole_path.is_empty() { common_literal(tails, matched) } else { &[] };
        let matched = matched + label.len();
        let ends_here = tails.first().filter(|tail| tail.tokens.len() == matched);
        let rank = ends_here.map_or(Rank::NONE, |tail| tail.rank);
        scope.floor = scope.floor.max(rank);
        let mut node = Node {
            label,
            rank,
            end_rank: Rank::NONE,
            search: None,
            children: 0..0,
            may_be_shared: scope.search.is_none(),
        };

        let mut tails = keep_better(tails, scope.floor, matched);
        let whole_path = keep_better(whole_path, scope.floor, 0);
        let starred = tails.iter().rev().take_while(|tail| tail.tokens[0] == STAR).count();
        if starred > 0 || !whole_path.is_empty() {
            let starred = tails.split_off_mut(tails.len() - starred..).unwrap_or_default();
            node.search = Some(self.star(keep_better(starred, scope.floor, 1), whole_path, scope));
        }
        if tails.last().is_some_and(|tail| tail.tokens[0] == END) {
            node.end_rank = tails.split_off_last_mut().map_or(Rank::NONE, |tail| tail.rank);
        }
        if !tails.is_empty() {
            node.children = self.children(tails, scope);
        }
        self.plan.items.push(Item::Node(node));
    }

    /// Queues the searches for what follows a star, and numbers the star.
    fn star(
        &mut self,
        here: &'e mut [Tail<'p>],
        whole_path: &'e mut [Tail<'p>],
        scope: Scope,
    ) -> (LinkId, u8) {
        let first = self.parts.len();
        let room = scope.room.into();
        if !here.is_empty() {
            parts::split(here, (room, false, !whole_path.is_empty()), &mut self.parts);
        }
        if !whole_path.is_empty() {
            parts::split(whole_path, (room, true, false), &mut self.parts);
        }
        self.parts[first..].reverse();
        let number = scope.search.map_or(0, |search| {
            self.stars_numbered[search as usize] += 1;
            self.stars_numbered[search as usize] - 1
        });
        (self.queue_search((self.parts.len() - first - 1) as u32, scope), number)
    }

    fn queue_search(&mut self, siblings: u32, scope: Scope) -> LinkId {
        let siblings = Some(siblings);
        let link = self.link(0);
        let task = Task { tails: &mut [], siblings, matched: 0, size: 0, scope, link: Some(link) };
        self.stack.push(task);
        link
    }

    fn search(&mut self, siblings: u32, outer: Scope) {
        let Part { tails, is_whole_path, room_below } =
            self.parts.pop().expect("queued with a part");
        let sibling = siblings.checked_sub(1).map(|later| self.queue_search(later, outer));
        let search = Some(self.stars_numbered.len() as u32);
        let scope = Scope { room: room_below as u8, search, ..outer };
        self.stars_numbered.push(0);

        let bound = tails.iter().map(|tail| tail.rank).max().unwrap_or_default();
        let literal_len = common_literal(tails, 0).len();
        let is_chain = tails.iter().all(|tail| tail.tokens.get(literal_len) == Some(&STAR));

        self.stack.push(Task { tails, siblings: None, matched: 0, size: 0, scope, link: None });
        self.plan.items.push(Item::Search(Search { is_whole_path, is_chain, bound, sibling }));
    }

    /// Queues a child for each byte with which some of the `tails` start.
    #[inline(always)]
    fn children(&mut self, tails: &'e mut [Tail<'p>], scope: Scope) -> Range<u32> {
        let first_link = self.plan.links.len() as u32;
        let first_task = self.stack.len();
        for tails in tails.chunk_by_mut(|a, b| a.tokens[0] == b.tokens[0]) {
            let link = Some(self.link(tails[0].tokens[0]));
            let size = tails.iter().map(|it| it.tokens.len() as u32 - 1).sum();
            self.stack.push(Task { tails, siblings: None, matched: 1, size, scope, link });
        }
        // The largest child is stored last, which keeps the distances to the others short.
        self.stack[first_task..].sort_by_key(|task| Reverse(task.size));
        first_link..self.plan.links.len() as u32
    }

    #[inline]
    fn link(&mut self, key: u8) -> LinkId {
        self.plan.links.push(Link { key, target: ItemId::default() });
        LinkId(self.plan.links.len() as u32 - 1)
    }
}

/// The tails that beat `floor`, without the `matched` bytes at their start.
#[inline(always)]
fn keep_better<'e, 'p>(
    tails: &'e mut [Tail<'p>],
    floor: Rank,
    matched: usize,
) -> &'e mut [Tail<'p>] {
    let mut kept = 0;
    for at in 0..tails.len() {
        let Tail { tokens, rank } = tails[at];
        tails[kept] = Tail { tokens: &tokens[matched..], rank };
        kept += usize::from(rank > floor);
    }
    &mut tails[..kept]
}

/// The literal text with which all of the sorted `tails` go on after `matched` bytes.
#[inline(always)]
fn common_literal<'p>(tails: &[Tail<'p>], matched: usize) -> &'p [u8] {
    leading_literal(match tails {
        [] => &[],
        [only] => &only.tokens[matched..],
        [first, .., last] => {
            let first = &first.tokens[matched..];
            &first[..common_len(first, &last.tokens[matched..])]
        }
    })
}
