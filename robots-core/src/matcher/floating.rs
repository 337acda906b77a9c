//! Runs the search after a `*`, and the searches that it leads to.
//!
//! The leftmost hit of a literal leaves the most path for the rest of its pattern, so a later
//! `*` is entered once, at that hit. Only the highest rank matters, so order does not: a search
//! runs to its end while those that it has found wait on a fixed stack. `None` means that
//! the table is malformed.

use heapless::Vec;

use super::Walk;
use super::descent::Descent;
use super::finders::{FirstBytes, next_head};
use crate::format::dfa::{Dfa, HeadId, State};
use crate::format::search::{CHAIN, DFA, MAX_PENDING, Search, WHOLE_PATH};
use crate::url::cursor::Cursor;

/// A search that waits. Lengths of what is left stand for slices, to save stack.
struct Pending {
    table_left: usize,
    path_left: usize,
    queued: u16,
}

struct Searcher<'w, 'u> {
    walk: &'w mut Walk<'u>,
    pending: Vec<Pending, MAX_PENDING, u8>,
    /// The slots that the running search has entered.
    entered: u32,
}

/// Runs the search `first` from a cursor, whose parts come in registers.
#[cfg_attr(target_pointer_width = "64", inline(never))]
#[cfg_attr(not(target_pointer_width = "64"), inline(always))]
pub fn run<'u>(walk: &mut Walk<'u>, first: &[u8], rest: &'u [u8], queued: u16) -> Option<()> {
    let (path, mut at) = (walk.path.raw(), walk.path.cursor(rest, queued));
    let mut searcher = Searcher { walk, pending: Vec::new(), entered: 0 };
    let mut search = first;
    loop {
        searcher.search(Search::read(search)?, at)?;
        let Some(next) = searcher.pending.pop() else {
            return Some(());
        };
        search = last(first, next.table_left)?;
        at.rest = last(path, next.path_left)?;
        at.queued = next.queued;
    }
}

fn last(bytes: &[u8], count: usize) -> Option<&[u8]> {
    bytes.get(bytes.len().checked_sub(count)?..)
}

impl<'u> Searcher<'_, 'u> {
    #[inline(always)]
    fn search(&mut self, search: Search<'_>, mut cursor: Cursor<'u>) -> Option<()> {
        if let Some(sibling) = search.sibling {
            self.postpone(sibling, cursor)?;
        }
        if search.flags & WHOLE_PATH != 0 {
            cursor = self.walk.path.start();
        }
        self.walk.spend(cursor.rest.len())?;
        self.entered = 0;
        if search.flags & DFA != 0 {
            self.run_dfa(&search, cursor)
        } else {
            self.scan(&search, cursor)
        }
    }

    /// Whether the running search can find nothing that matters any more.
    #[inline(always)]
    fn is_settled(&self, search: &Search<'_>) -> bool {
        self.walk.best >= search.bound || (self.entered != 0 && search.flags & CHAIN != 0)
    }

    #[inline(always)]
    fn run_dfa(&mut self, search: &Search<'_>, mut cursor: Cursor<'u>) -> Option<()> {
        let mut state = State::START;
        while !self.is_settled(search)
            && let Some(mut head) = next_head(search.body, &mut state, &mut cursor)
        {
            while head != HeadId::NONE {
                let (node, shorter) = Dfa::read(search.body)?.head(head)?;
                self.try_node(node, cursor.rest, cursor.queued)?;
                head = shorter;
            }
        }
        Some(())
    }

    /// Tries the search's trie wherever one of its first bytes stands.
    #[inline(always)]
    fn scan(&mut self, search: &Search<'_>, mut cursor: Cursor<'u>) -> Option<()> {
        let first_bytes = FirstBytes::of(search.body)?;
        while !self.is_settled(search) && first_bytes.seek(&mut cursor).is_some() {
            self.try_node(search.body, cursor.rest, cursor.queued)?;
            cursor.next();
        }
        Some(())
    }

    #[cfg_attr(target_pointer_width = "64", inline(never))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(always))]
    fn try_node(&mut self, node: &[u8], rest: &'u [u8], queued: u16) -> Option<()> {
        let mut descent = Descent::new(node, self.walk.path.cursor(rest, queued));
        while let Some(star) = descent.next_star(&mut self.walk.best) {
            let bit = 1u32.wrapping_shl(star.slot.into());
            if self.entered & bit == 0 {
                self.entered |= bit;
                self.postpone(star.search, star.at)?;
            }
        }
        self.walk.spend(rest.len().saturating_sub(descent.cursor.rest.len()))
    }

    #[inline]
    fn postpone(&mut self, search: &[u8], at: Cursor<'u>) -> Option<()> {
        let (table_left, path_left) = (search.len(), at.rest.len());
        self.pending.push(Pending { table_left, path_left, queued: at.queued }).ok()
    }
}
