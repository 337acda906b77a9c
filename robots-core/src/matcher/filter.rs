//! A shift-or filter that skips, a word at a time, the text in which a DFA would find nothing.
//!
//! A DFA waits for one load per byte; here the loads are independent. Literals are spread over
//! the eight bits of a lane, and a bit that is still clear after four bytes marks a candidate.
//! One bit is kept for the bytes that a cursor rewrites, so the filter can read raw input.

use crate::format::bytes::splat;
use crate::format::dfa::{FILTER_WINDOW, Filter};

/// A window's lane is complete this many bytes after its start.
const LAG: usize = FILTER_WINDOW - 1;
/// Rules out literals that would start before the text. The top bit of a lane, which stands for
/// rewritten bytes, stays clear.
const BEFORE_START: u64 = 0x7F_7F7F;

/// How many bytes of `text` are neither rewritten nor the start of a literal; `None` for all.
#[inline(always)]
pub fn first_candidate(filter: &Filter, text: &[u8]) -> Option<usize> {
    let last_word = match text.last_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => return in_short_text(filter, text),
    };
    let mut carry = BEFORE_START;
    let mut start = 0;
    while start < text.len() + LAG {
        // Past the end, lanes are filled with bytes already seen. Only a literal shorter than the
        // window can start there, and it accepts any.
        let word = match text.get(start..).and_then(<[u8]>::first_chunk) {
            Some(chunk) => u64::from_le_bytes(*chunk),
            None => last_word.rotate_right(8 * (start + 8 - text.len()) as u32),
        };
        let hits = !step(filter, word, &mut carry) | word & splat(0x80);
        if hits != 0 {
            return Some((start + hits.trailing_zeros() as usize / 8).saturating_sub(LAG));
        }
        start += 8;
    }
    None
}

#[inline(always)]
fn in_short_text(_filter: &Filter, text: &[u8]) -> Option<usize> {
    (!text.is_empty()).then_some(0)
}

/// The lanes that the eight bytes of `word` complete.
#[inline(always)]
fn step(filter: &Filter, word: u64, carry: &mut u64) -> u64 {
    let excluded = |lane: u32| {
        let entry = filter.get((word >> (8 * lane)) as usize & 0x7F);
        u64::from(entry.map_or(0, |entry| u32::from_le_bytes(*entry))) << (8 * (lane % 4))
    };
    let low = *carry | excluded(0) | excluded(1) | excluded(2) | excluded(3);
    let high = excluded(4) | excluded(5) | excluded(6) | excluded(7);
    *carry = high >> 32;
    low | high << 32
}
