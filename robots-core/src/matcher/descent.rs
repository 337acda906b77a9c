//! Follows a path down a trie, as far as it matches.

use super::text::Text;
use crate::format::Rank;
use crate::format::node::Node;
use crate::target::WIDE;

/// A descent under way. It stops at each `*`, so that its caller needs no recursion.
pub struct Descent<'t, T> {
    /// The next node, unless the path has left the trie.
    node: Option<&'t [u8]>,
    /// How far the path has been read.
    pub text: T,
}

/// A `*` that a descent has reached.
#[derive(Clone, Copy)]
pub struct Star<'t, T> {
    /// The search for what follows it in the patterns.
    pub search: &'t [u8],
    /// Tells it from the other stars in the trie of one search.
    pub number: u8,
    /// Where in the path it begins.
    pub at: T,
}

impl<'t, T: Text> Descent<'t, T> {
    #[inline]
    pub fn new(node: &'t [u8], text: T) -> Self {
        Self { node: Some(node), text }
    }

    /// A descent of a whole trie, which leaves out the `/` that every path starts with.
    #[inline]
    pub fn from_root(trie: &'t [u8], start: T) -> Self {
        Self::new(trie, start.after_slash())
    }

    /// Raises `best` to each rank on the way to the next star. A malformed node counts as a rule
    /// that disallows, and ends the descent.
    #[inline]
    pub fn next_star(&mut self, best: &mut Rank) -> Option<Star<'t, T>> {
        // The text before `self.text` spells the way to `node`, and `best` has every rank on that way.
        // `pass` sets `self.node` again only if the path leads on to a child.
        while let Some(node) = self.node.take() {
            match self.pass(node, best) {
                Some(None) => {}
                Some(star) => return star,
                None => *best = Rank::MALFORMED,
            }
        }
        None
    }

    /// Passes one node, and returns its star if it has one. `None` means that it is malformed.
    #[inline(always)]
    fn pass(&mut self, node: &'t [u8], best: &mut Rank) -> Option<Option<Star<'t, T>>> {
        let node = Node::read(node)?;
        if !self.text.eat_label(&node) {
            return Some(None);
        }
        // Most nodes have no star and no rank of their own, and need none of the tests below.
        if WIDE && let Some((rank, branch)) = node.without_marks() {
            *best = rank.max(*best);
            if let Some(branch) = branch
                && let Some(byte) = self.text.next()
            {
                self.node = branch.child(byte)?;
            }
            return Some(None);
        }
        let marks = node.marks()?;
        let number = marks.star_number;
        let at = self.text;
        *best = marks.rank.max(*best);
        match (self.text.next(), marks.branch) {
            (Some(byte), Some(branch)) => self.node = branch.child(byte)?,
            (Some(_), None) => {}
            (None, _) => *best = marks.end_rank.max(*best),
        }
        Some(marks.search.map(|search| Star { search, number, at }))
    }
}
