//! Packs a [`Plan`]. It is written back to front, so that each distance is known when it is needed.

use alloc::collections::btree_map::{BTreeMap, Entry};

use robots_core::internal::Rank;
use robots_core::internal::node::{Branch, NodeParts};
use robots_core::internal::search::SearchParts;

use crate::plan::{Item, Link, Node, Plan, Search, TrieId};
use crate::prelude::*;

/// Most items are shorter than this.
const USUAL_ITEM_LEN: usize = 16;

/// A node's label, its ranks, and the key and the place of each child.
type Content<'p> = (&'p [u8], [Rank; 2], Vec<(u8, u32)>);

/// The tries section.
pub struct Tries<'p> {
    plan: &'p Plan<'p>,
    pub bytes: Vec<u8>,
    /// Where each item that is written starts, counted from the section's end.
    from_end: Vec<u32>,
}

impl<'p> Tries<'p> {
    pub fn pack(plan: &'p Plan<'p>, shares_subtries: bool) -> Self {
        let count = plan.items.len();
        let mut tries = Self { plan, bytes: Vec::new(), from_end: vec![0; count] };
        let mut reversed = Vec::with_capacity(count * USUAL_ITEM_LEN);
        let mut part = Vec::new();
        let mut written = BTreeMap::new();
        for (id, item) in plan.items.iter().enumerate().rev() {
            let end = reversed.len();
            let mut first_copy = None;
            if shares_subtries && let Some(content) = tries.content(item) {
                match written.entry(content) {
                    Entry::Occupied(copy) => {
                        tries.from_end[id] = *copy.get();
                        continue;
                    }
                    Entry::Vacant(place) => first_copy = Some(place),
                }
            }
            part.clear();
            match item {
                Item::Node(node) => tries.node(node, &mut part, &mut reversed),
                Item::Search(search) => tries.search(search, &mut reversed),
            }
            reversed[end..].reverse();
            tries.from_end[id] = reversed.len() as u32;
            first_copy.map(|place| place.insert(tries.from_end[id]));
        }
        reversed.reverse();
        Self { bytes: reversed, ..tries }
    }

    /// Where a trie starts in the section.
    pub fn offset(&self, trie: TrieId) -> usize {
        self.bytes.len() - self.from_end[self.plan.roots[trie.0].0 as usize] as usize
    }

    /// What a node that may be shared says, with its children given by where they are written.
    fn content(&self, item: &Item<'p>) -> Option<Content<'p>> {
        let Item::Node(node @ Node { may_be_shared: true, search: None, .. }) = item else {
            return None;
        };
        let child = |link: &Link| (link.key, self.from_end[link.target.0 as usize]);
        let children = Vec::from_iter(self.plan.links(&node.children).iter().map(child));
        Some((node.label, [node.rank, node.end_rank], children))
    }

    /// From the end of an item, which lies `end` bytes before the section's, to a link's target.
    fn distance(&self, end: usize, link: Link) -> usize {
        end - self.from_end[link.target.0 as usize] as usize
    }

    fn node(&self, node: &Node<'_>, branch: &mut Vec<u8>, out: &mut Vec<u8>) {
        let &Node { label, rank, end_rank, .. } = node;
        let end = out.len();
        let children = self.plan.links(&node.children).iter();
        let children = children.map(|&link| (link.key, self.distance(end, link)));
        Branch::write(branch, children);
        let search =
            node.search.map(|(it, number)| (number, self.distance(end, self.plan.link(it))));
        NodeParts { label, rank, end_rank, search, branch }.write(out);
    }

    fn search(&self, search: &Search, out: &mut Vec<u8>) {
        let end = out.len();
        let sibling = search.sibling.map(|link| self.distance(end, self.plan.link(link)));
        let bound = (!search.is_chain).then_some(search.bound);
        SearchParts { is_whole_path: search.is_whole_path, bound, sibling }.write(out);
    }
}
