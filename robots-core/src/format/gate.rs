//! A gate: answers, without a walk, for the paths that are nowhere near a rule.
//!
//! ```text
//! flags u8 | 32 probes | blob of slots | [filter]
//! ```
//!
//! Most paths get an agent's usual verdict. Every rule that could overturn it has left a trace:
//! its first few bytes in a hashed set, or else one of its literals in the filter. A path that
//! shows no trace is answered in a few instructions, with no branch that depends on its text.

use super::bytes::{Reader, first_lane_equal, padded_word, splat};
use super::filter::Filter;

/// Flag: the usual verdict is to disallow.
pub const DISALLOWS: u8 = 1;
/// Flag: a filter follows.
pub const HAS_FILTER: u8 = 2;

/// The most bytes of a path that are hashed, its leading slash included. Zeros follow a
/// shorter path.
pub const KEY_LEN: usize = 8;
/// The byte after the slash, modulo this, picks a probe.
pub const PROBES: usize = 32;
/// Probe: which bit of a slot to test. The rest is how many bytes the key is short of
/// [`KEY_LEN`], times eight.
pub const PROBE_BIT: u8 = 7;

/// A gate in a table.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    probes: &'a [u8; PROBES],
    slots: &'a [u8],
    spare_bits: u8,
    filter: Option<Filter<'a>>,
    allows: bool,
}

impl<'a> Gate<'a> {
    /// Reads the gate at the start of `bytes`.
    pub const fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = Reader(bytes);
        let flags = some!(rest.byte());
        let (probes, slots) = (some!(rest.array()), some!(rest.blob()));
        let filter = if flags & HAS_FILTER == 0 { None } else { Some(Filter(some!(rest.array()))) };
        let spare_bits = spare_bits(slots.len());
        Some(Self { probes, slots, spare_bits, filter, allows: flags & DISALLOWS == 0 })
    }

    /// The verdict on a raw path, or `None` if only a walk can tell.
    #[inline]
    pub fn verdict(&self, path: &[u8]) -> Option<bool> {
        // An escape could spell a rule's first bytes in another way.
        let (word, escapes) = match path.first_chunk().copied().map(u64::from_le_bytes) {
            // Cheaper than an exact test, and what else it catches is rare in paths.
            Some(word) => (word, word.wrapping_sub(splat(b'%' + 1)) & splat(0x80)),
            None => (padded_word(path), first_lane_equal(padded_word(path), b'%')),
        };
        let [b'/', second, ..] = word.to_le_bytes() else {
            return None;
        };
        let probe = *self.probes.get(probe_of(second))?;
        let slot = self.slots.get(slot_of(word, probe, self.spare_bits))?;
        if slot >> (probe & PROBE_BIT) & 1 != 0 || escapes != 0 {
            return None;
        }
        self.filter.is_none_or(|filter| is_clear(filter, path)).then_some(self.allows)
    }
}

#[inline(never)]
fn is_clear(filter: Filter<'_>, path: &[u8]) -> bool {
    filter.first_candidate(path).is_none()
}

/// The probe for the paths that have `byte` after their slash.
#[inline]
pub fn probe_of(byte: u8) -> usize {
    usize::from(byte) % PROBES
}

/// How many bits of a hash are not needed to pick one of `count` slots: a power of two, from 2.
pub const fn spare_bits(count: usize) -> u8 {
    (count as u64).leading_zeros() as u8 + 1
}

/// The slot of a path whose first bytes are `word`.
#[inline]
pub fn slot_of(word: u64, probe: u8, spare_bits: u8) -> usize {
    let key = word.wrapping_shl((probe & !PROBE_BIT).into());
    key.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_shr(spare_bits.into()) as usize
}
