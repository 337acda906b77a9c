//! Runs the search after a `*`, and the searches that it leads to.
//!
//! A search holds a trie of what follows the star in the patterns, and tries that trie at each
//! position in the rest of the path. A descent there may reach another star, as in `/*a*b`. The
//! leftmost `a` leaves the most path in which to find `b`, so each later star is entered once, at
//! its first hit, and nothing backtracks.
//!
//! Only the highest rank matters, so the order of searches does not. Each runs to its end while
//! those that it has found wait on a fixed stack, which the compiler never overfills.

use heapless::Vec;

use super::descent::Descent;
use super::progress::Progress;
use super::text::{Clue, Mark, Text};
use crate::format::filter::Filter;
use crate::format::legacy::{HEADS, heads};
use crate::format::search::{CHAIN, MAX_PENDING, Search, WHOLE_PATH};

/// A search that waits. Stack is scarce on a microcontroller, so its place in the table is kept as
/// the number of bytes from there to the table's end, which is half the size of a slice.
struct Pending {
    table_left: usize,
    at: Mark,
}

struct Searcher<'p, T> {
    progress: &'p mut Progress<T>,
    pending: Vec<Pending, MAX_PENDING, u8>,
    /// A bit for each star that the running search has entered.
    entered: u32,
}

/// Runs the search `first` from `at`, with a `filter` that has its literals if there is one. `None`
/// means that the table is malformed.
#[inline(never)]
pub fn run<T: Text>(
    progress: &mut Progress<T>,
    first: &[u8],
    at: T,
    mut filter: Option<Filter<'_>>,
) -> Option<()> {
    let mut searcher = Searcher { progress, pending: Vec::new(), entered: 0 };
    let mut search = first;
    let mut mark = at.mark();
    // Every search that has been found is either finished, or is `search`, or waits in `pending`.
    loop {
        let at = searcher.progress.start.at(mark)?;
        searcher.search(&Search::read(search)?, at, filter.take())?;
        let Some(next) = searcher.pending.pop() else {
            return Some(());
        };
        debug_assert!(next.table_left < first.len(), "links only lead forward");
        search = first.get(first.len().wrapping_sub(next.table_left)..)?;
        mark = next.at;
    }
}

impl<T: Text> Searcher<'_, T> {
    #[inline(always)]
    fn search(&mut self, search: &Search<'_>, at: T, filter: Option<Filter<'_>>) -> Option<()> {
        if let Some(sibling) = search.sibling {
            self.postpone(sibling, at)?;
        }
        let at = if search.flags & WHOLE_PATH == 0 { at } else { self.progress.start };
        self.progress.spend(at.mark().unread)?;
        self.entered = 0;
        if self.is_settled(search) {
            return Some(());
        }
        if search.flags & HEADS != 0 {
            return heads::each_hit(search.body, at, |node, at| self.descend(node, at));
        }
        let mut outcome = Some(());
        at.each_start(Clue::of(search.body)?, filter, |start| {
            outcome = self.descend(search.body, start);
            outcome.is_some() && !self.is_settled(search)
        });
        outcome
    }

    /// Whether the running search can find nothing that matters any more: its best rule would lose,
    /// or it has entered the only star that it leads to.
    #[inline]
    fn is_settled(&self, search: &Search<'_>) -> bool {
        self.progress.best >= search.bound || (self.entered != 0 && search.flags & CHAIN != 0)
    }

    /// Tries `node` at one position, and leaves the stars that are new waiting.
    #[inline(never)]
    fn descend(&mut self, node: &[u8], at: T) -> Option<()> {
        let mut descent = Descent::new(node, at);
        while let Some(star) = descent.next_star(&mut self.progress.best) {
            let bit = 1u32.wrapping_shl(star.number.into());
            if self.entered & bit == 0 {
                self.entered |= bit;
                self.postpone(star.search, star.at)?;
            }
        }
        self.progress.spend(at.mark().unread.wrapping_sub(descent.text.mark().unread))
    }

    #[inline]
    fn postpone(&mut self, search: &[u8], at: T) -> Option<()> {
        self.pending.push(Pending { table_left: search.len(), at: at.mark() }).ok()
    }
}
