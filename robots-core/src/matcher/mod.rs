//! The walker: finds the highest rank among the rules that match a path.
//!
//! Text before a pattern's first `*` is matched by descending a trie once. What follows a `*` is
//! found by a search (see [`floating`]). In this module, `None` means a malformed table.

mod floating;

use crate::WIDE;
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
        let mut descent = Anchored { walk: self, postponed: None };
        descend(&mut descent, trie, &mut cursor)?;
        match descent.postponed {
            Some((search, at)) => floating::run(self, search, at.rest, at.queued),
            None => Some(()),
        }
    }

    #[inline(always)]
    fn matched(&mut self, rank: Rank) {
        self.best = self.best.max(rank);
    }
}

/// Receives what a descent passes.
trait Visitor<'t, 'u> {
    fn matched(&mut self, rank: Rank);
    fn star(&mut self, search: &'t [u8], slot: u8, at: Cursor<'u>) -> Option<()>;
}

/// The descent from the start of the path.
struct Anchored<'w, 't, 'u> {
    walk: &'w mut Walk<'u>,
    /// The first search passed. It reads the most, and a deeper rule often makes it needless.
    postponed: Option<(&'t [u8], Cursor<'u>)>,
}

impl<'t, 'u> Visitor<'t, 'u> for Anchored<'_, 't, 'u> {
    #[inline(always)]
    fn matched(&mut self, rank: Rank) {
        self.walk.matched(rank);
    }

    #[inline(always)]
    fn star(&mut self, search: &'t [u8], _slot: u8, at: Cursor<'u>) -> Option<()> {
        if WIDE && self.postponed.is_none() {
            self.postponed = Some((search, at));
            return Some(());
        }
        floating::run(self.walk, search, at.rest, at.queued)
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
        if !cursor.eat_label(head.from_label, head.label.len()) {
            return Some(());
        }
        let (end_rank, branch) = if WIDE && let Some((rank, branch)) = head.plain() {
            visitor.matched(rank);
            if branch.is_none() {
                return Some(());
            }
            (Rank::NONE, branch)
        } else {
            let marks = head.marks()?;
            visitor.matched(marks.rank);
            if let Some(search) = marks.search {
                visitor.star(search, marks.slot, *cursor)?;
            }
            (marks.end_rank, marks.branch)
        };
        let Some(byte) = cursor.next() else {
            visitor.matched(end_rank);
            return Some(());
        };
        match branch.and_then(|branch| branch.child(byte)) {
            Some(child) => node = child,
            None => return Some(()),
        }
    }
}
