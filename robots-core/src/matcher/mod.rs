//! The walker: finds the highest rank among the rules that match a path.
//!
//! Text before a pattern's first `*` is matched by descending a trie once. What follows a `*` is
//! found by a search (see [`floating`]). In this module, `None` means a malformed table.

mod filter;
mod floating;

use crate::format::Rank;
use crate::format::node::Node;
use crate::url::cursor::Cursor;
use crate::url::path::Path;

/// The state of one lookup.
pub struct Walk<'u> {
    path: Path<'u>,
    /// The highest rank that has matched.
    pub best: Rank,
    table_len: usize,
    /// The work that searches have done.
    spent: u64,
}

impl<'u> Walk<'u> {
    #[inline]
    pub fn new(path: Path<'u>, table_len: usize) -> Self {
        Self { path, best: Rank::NONE, table_len, spent: 0 }
    }

    /// Matches the path against every rule in `trie`.
    #[cfg_attr(any(target_pointer_width = "64", target_arch = "wasm32"), inline(always))]
    pub fn trie(&mut self, trie: &[u8]) -> Option<()> {
        let mut cursor = self.path.after_slash();
        descend(self, trie, &mut cursor)
    }
}

/// Receives what a descent passes.
trait Visitor<'t, 'u> {
    fn matched(&mut self, rank: Rank);
    fn star(&mut self, search: &'t [u8], slot: u8, at: Cursor<'u>) -> Option<()>;
}

impl<'t, 'u> Visitor<'t, 'u> for Walk<'u> {
    #[inline(always)]
    fn matched(&mut self, rank: Rank) {
        self.best = self.best.max(rank);
    }

    #[inline(always)]
    fn star(&mut self, search: &'t [u8], _slot: u8, at: Cursor<'u>) -> Option<()> {
        floating::run(self, search, at)
    }
}

/// Follows the path down from `node` as far as it matches.
#[inline(always)]
fn descend<'t, 'u>(
    visitor: &mut impl Visitor<'t, 'u>,
    mut node: &'t [u8],
    cursor: &mut Cursor<'u>,
) -> Option<()> {
    loop {
        let head = Node::read(node)?;
        if !cursor.eat(head.label) {
            return Some(());
        }
        let marks = head.marks()?;
        visitor.matched(marks.rank);
        if let Some(search) = marks.search {
            visitor.star(search, marks.slot, *cursor)?;
        }
        let Some(byte) = cursor.next() else {
            visitor.matched(marks.end_rank);
            return Some(());
        };
        match marks.branch.and_then(|branch| branch.child(byte)) {
            Some(child) => node = child,
            None => return Some(()),
        }
    }
}
