//! What the code for tries needs from a path.

use crate::format::filter::Filter;
use crate::format::node::Node;

/// A position in the canonical form of a path. Iterating yields the bytes from there on.
pub trait Text: Copy + Iterator<Item = u8> {
    /// Moves past the label of `node` if it comes next, or else past the first byte that differs.
    fn eat_label(&mut self, node: &Node<'_>) -> bool;

    /// Calls `visit` with each position from here on at which the trie of `clue` may match, until it
    /// returns false. A `filter` that has the trie's literals can rule out more than the clue.
    fn each_start(
        self,
        clue: Clue<'_>,
        filter: Option<Filter<'_>>,
        visit: impl FnMut(Self) -> bool,
    );

    /// The position after this one, which must be before a path's leading `/`.
    fn after_slash(self) -> Self;

    /// This position, in less room than it takes itself.
    fn mark(self) -> Mark;

    /// The position of `mark`, which must not be before this one.
    fn at(self, mark: Mark) -> Option<Self>;
}

/// A position in a path.
#[derive(Clone, Copy)]
pub struct Mark {
    /// How many bytes of the input follow it.
    pub unread: usize,
    /// What a cursor has queued there.
    pub queued: u16,
}

/// What every match of a trie has: one of a few bytes, at a fixed distance from its start.
///
/// Testing that is far cheaper than a descent, and rules out most positions in a path.
#[derive(Clone, Copy)]
pub struct Clue<'t> {
    /// The text with which every match starts.
    pub label: &'t [u8],
    pub distance: usize,
    /// `None` stands for any byte.
    pub bytes: Option<&'t [u8]>,
}

impl<'t> Clue<'t> {
    /// The last byte of the root's label, or without a label the keys of its branch. The last byte
    /// is taken because a path that repeats the start of a long label would pass any earlier one.
    #[inline(always)]
    pub fn of(trie: &'t [u8]) -> Option<Self> {
        let root @ Node { label, .. } = Node::read(trie)?;
        let distance = label.len().saturating_sub(1);
        let bytes = match label {
            [] => root.marks()?.branch.and_then(|branch| branch.keys()),
            _ => label.get(distance..),
        };
        Some(Self { label, distance, bytes })
    }
}
