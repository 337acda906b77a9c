//! The walker: finds the highest rank among the rules that match a path.
//!
//! Text before a pattern's first `*` is matched by one [`descent`] of a trie. What follows a `*`
//! is found by a search (see [`floating`]).

mod descent;
mod finders;
mod floating;

use descent::{Descent, Star};

use crate::WIDE;
use crate::format::Rank;
use crate::url::path::Path;

/// A compiled table never makes searches read the path more often than this for each of its own
/// bytes: a byte of either may stand for three of the other. A crafted one is stopped there.
const PASSES_PER_TABLE_BYTE: u32 = 9;

/// The state of one lookup.
pub struct Walk<'u> {
    path: Path<'u>,
    /// The highest rank that has matched.
    pub best: Rank,
    /// How often searches may still read the whole path, and what is left of the current pass.
    passes_left: u32,
    bytes_left: usize,
}

impl<'u> Walk<'u> {
    #[inline]
    pub fn new(path: Path<'u>, table_len: usize) -> Self {
        let table_len = (table_len as u32).min(u32::MAX / PASSES_PER_TABLE_BYTE);
        Self {
            path,
            best: Rank::NONE,
            passes_left: table_len * PASSES_PER_TABLE_BYTE,
            bytes_left: 0,
        }
    }

    /// Matches the path against every rule in `trie`.
    #[inline(always)]
    pub fn trie(&mut self, trie: &[u8]) {
        let mut descent = Descent::new(trie, self.path.after_slash());
        // The first search reads the most, and a deeper rule often makes it needless.
        let mut postponed = None;
        while let Some(star) = descent.next_star(&mut self.best) {
            if WIDE && postponed.is_none() { postponed = Some(star) } else { self.search(star) }
        }
        if let Some(star) = postponed {
            self.search(star);
        }
    }

    #[inline(always)]
    fn search(&mut self, Star { search, at, .. }: Star<'_, 'u>) {
        if floating::run(self, search, at.rest, at.queued).is_none() {
            self.best = Rank::MALFORMED;
        }
    }

    /// Accounts for one step that read `bytes` of the path; `None` if that is over the limit.
    #[inline]
    fn spend(&mut self, bytes: usize) -> Option<()> {
        if self.bytes_left <= bytes {
            self.passes_left = self.passes_left.checked_sub(1)?;
            self.bytes_left = self.bytes_left.wrapping_add(self.path.raw().len() + 1);
        }
        self.bytes_left = self.bytes_left.wrapping_sub(bytes + 1);
        Some(())
    }
}
