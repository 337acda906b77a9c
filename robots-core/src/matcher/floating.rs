//! Runs the search after a `*`, and the searches that it leads to.
//!
//! The leftmost hit of a literal leaves the most path for the rest of its pattern, so a later
//! `*` is entered once, at that hit. Only the highest rank matters, so order does not: a search
//! runs to its end while those that it has found wait on a fixed stack.

use heapless::Vec;

use super::{Visitor, Walk, descend};
use crate::WIDE;
use crate::format::Rank;
use crate::format::dfa::{Dfa, HeadId, State};
use crate::format::filter::WINDOW;
use crate::format::node::Node;
use crate::format::search::{CHAIN, DFA, MAX_PENDING, Search, WHOLE_PATH};
use crate::url::cursor::{Cursor, is_rewritten};

/// A compiled table never costs more than this for each pair of a table byte and a path byte:
/// either may stand for three of the other. A crafted one is stopped there.
const WORK_PER_BYTE_PAIR: u64 = 9;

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
    work_limit: u64,
}

/// Runs the search `first` from a cursor, whose parts come in registers.
#[inline(never)]
pub fn run<'u>(walk: &mut Walk<'u>, first: &[u8], rest: &'u [u8], queued: u16) -> Option<()> {
    let path = walk.path.raw();
    let mut at = Cursor { rest, queued, ..walk.path.start() };
    let byte_pairs = (walk.table_len as u64).saturating_mul(path.len() as u64 + 1);
    let work_limit = byte_pairs.saturating_mul(WORK_PER_BYTE_PAIR);
    let mut searcher = Searcher { walk, pending: Vec::new(), entered: 0, work_limit };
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
        self.spend(cursor.rest.len())?;
        self.entered = 0;
        if self.is_settled(&search) {
            Some(())
        } else if search.flags & DFA != 0 {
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
        loop {
            if WIDE && state == State::START && cursor.queued == 0 {
                match Dfa::filter(search.body)?.first_candidate(cursor.rest) {
                    Some(end) => cursor.skip_plain(end.saturating_sub(WINDOW - 1)),
                    None => return Some(()),
                }
            }
            let dfa = Dfa::read(search.body)?;
            // Past the candidate, the filter gets another chance to skip ahead.
            for _ in 0..WINDOW {
                let Some(byte) = cursor.next() else {
                    return Some(());
                };
                state = dfa.next(state, byte)?;
                if dfa.accepts(state) {
                    let mut head = dfa.longest_head(state)?;
                    while head != HeadId::NONE {
                        let (node, shorter) = dfa.head(head)?;
                        self.try_node(node, cursor.rest, cursor.queued)?;
                        head = shorter;
                    }
                    if self.is_settled(search) {
                        return Some(());
                    }
                }
            }
        }
    }

    /// Tries the search's trie wherever one of its first bytes may stand.
    #[inline(always)]
    fn scan(&mut self, search: &Search<'_>, mut cursor: Cursor<'u>) -> Option<()> {
        let starts = first_bytes(Node::read(search.body)?)?;
        let may_start = |byte| starts.contains(byte);
        loop {
            if cursor.queued == 0 {
                let is_idle =
                    |&&byte: &&u8| !may_start(byte) && !is_rewritten(byte, cursor.dialect);
                cursor.skip_plain(cursor.rest.iter().take_while(is_idle).count());
            }
            let here = cursor;
            let Some(byte) = cursor.next() else {
                return Some(());
            };
            if may_start(byte) {
                self.try_node(search.body, here.rest, here.queued)?;
                if self.is_settled(search) {
                    return Some(());
                }
            }
        }
    }

    #[inline(never)]
    fn try_node(&mut self, node: &[u8], rest: &'u [u8], queued: u16) -> Option<()> {
        let mut cursor = Cursor { rest, queued, ..self.walk.path.start() };
        descend(self, node, &mut cursor)?;
        self.spend(rest.len().saturating_sub(cursor.rest.len()))
    }

    #[inline]
    fn postpone(&mut self, search: &[u8], at: Cursor<'u>) -> Option<()> {
        let (table_left, path_left) = (search.len(), at.rest.len());
        self.pending.push(Pending { table_left, path_left, queued: at.queued }).ok()
    }

    /// Accounts for one step that read `bytes` of the path.
    #[inline]
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.walk.spent = self.walk.spent.saturating_add(bytes as u64 + 1);
        (self.walk.spent <= self.work_limit).then_some(())
    }
}

impl<'t, 'u> Visitor<'t, 'u> for Searcher<'_, 'u> {
    #[inline(always)]
    fn matched(&mut self, rank: Rank) {
        self.walk.matched(rank);
    }

    #[inline(always)]
    fn star(&mut self, search: &'t [u8], slot: u8, at: Cursor<'u>) -> Option<()> {
        let bit = 1u32.wrapping_shl(slot.into());
        if self.entered & bit != 0 {
            return Some(());
        }
        self.entered |= bit;
        self.postpone(search, at)
    }
}

/// A superset of the bytes with which a match of `root` can start.
#[inline]
fn first_bytes(root: Node<'_>) -> Option<ByteSet> {
    let keys = match root.label.get(..1) {
        None => root.marks()?.branch.and_then(|branch| branch.keys()),
        first => first,
    };
    Some(keys.map_or(ByteSet::ALL, ByteSet::of))
}

/// A set of ASCII bytes, which also holds the bytes that differ from them in the top bit.
#[derive(Clone, Copy)]
struct ByteSet([u32; 4]);

impl ByteSet {
    const ALL: Self = Self([u32::MAX; 4]);

    #[inline]
    fn of(bytes: &[u8]) -> Self {
        let mut words = [0; 4];
        for &byte in bytes {
            if let Some(word) = words.get_mut(usize::from(byte >> 5 & 3)) {
                *word |= 1 << (byte & 31);
            }
        }
        Self(words)
    }

    #[inline(always)]
    fn contains(&self, byte: u8) -> bool {
        self.0.get(usize::from(byte >> 5 & 3)).is_some_and(|word| word >> (byte & 31) & 1 != 0)
    }
}
