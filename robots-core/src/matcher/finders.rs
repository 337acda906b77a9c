//! The two ways to find the places where a search's literals may stand. On a microcontroller they
//! stay out of line, so that their frames don't add to a descent's.

use crate::WIDE;
use crate::format::dfa::{Dfa, HeadId, State};
use crate::format::filter::WINDOW;
use crate::format::node::Node;
use crate::url::cursor::{Cursor, is_rewritten};

/// Runs the DFA at the start of `body` until a head ends, and returns the longest that does.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub fn next_head(body: &[u8], state: &mut State, cursor: &mut Cursor<'_>) -> Option<HeadId> {
    loop {
        if WIDE && *state == State::START && cursor.queued == 0 {
            let end = Dfa::filter(body)?.first_candidate(cursor.rest)?;
            cursor.skip_plain(end.saturating_sub(WINDOW - 1));
        }
        let dfa = Dfa::read(body)?;
        // Past the candidate, the filter gets another chance to skip ahead.
        for _ in 0..WINDOW {
            *state = dfa.next(*state, cursor.next()?)?;
            if dfa.accepts(*state) {
                return dfa.longest_head(*state);
            }
        }
    }
}

/// A superset of the bytes with which a match of a trie can start. A byte shares its bit with the
/// one that differs in the top bit.
pub struct FirstBytes([u32; 4]);

impl FirstBytes {
    #[inline]
    pub fn of(trie: &[u8]) -> Option<Self> {
        let root = Node::read(trie)?;
        let keys = match root.label.get(..1) {
            None => root.marks()?.branch.and_then(|branch| branch.keys()),
            first => first,
        };
        let mut words = [if keys.is_some() { 0 } else { u32::MAX }; 4];
        for &byte in keys.unwrap_or_default() {
            *words.get_mut(usize::from(byte >> 5 & 3))? |= 1 << (byte & 31);
        }
        Some(Self(words))
    }

    /// Moves the cursor to the next of these bytes.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub fn seek(&self, cursor: &mut Cursor<'_>) -> Option<()> {
        loop {
            if cursor.queued == 0 {
                let is_idle =
                    |&&byte: &&u8| !self.contains(byte) && !is_rewritten(byte, cursor.dialect);
                cursor.skip_plain(cursor.rest.iter().take_while(is_idle).count());
            }
            let mut after = *cursor;
            if self.contains(after.next()?) {
                return Some(());
            }
            *cursor = after;
        }
    }

    #[inline(always)]
    fn contains(&self, byte: u8) -> bool {
        self.0.get(usize::from(byte >> 5 & 3)).is_some_and(|word| word >> (byte & 31) & 1 != 0)
    }
}
