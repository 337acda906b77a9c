//! A shift-or filter: skips, eight bytes at a time, the text in which none of some literals ends.
//!
//! ```text
//! 3 zero bytes | 256 x (5 lanes | 3 zero bytes)
//! ```
//!
//! Literals are spread over seven buckets, one for each low bit of a lane. Lane `n` of a byte's
//! entry has the buckets in which no literal has that byte `n` places before its end. The lanes
//! that speak of one position are ORed, and a bit that stays clear marks a candidate. A DFA waits
//! for one load after another; these loads are independent.

/// How many bytes of a literal the filter looks at.
pub const WINDOW: usize = 5;
/// The zeros around an entry, which let a load at an offset stand in for a shift.
pub const PADDING: usize = 3;
/// From one entry to the next.
pub const STRIDE: usize = WINDOW + PADDING;
/// The size of a filter.
pub const FILTER_LEN: usize = PADDING + 256 * STRIDE;
/// In lane zero, the byte is one that a cursor passes on as it is. Any other is a candidate, so
/// the filter can read raw input.
pub const PLAIN: u8 = 0x80;

/// A filter in a table.
#[derive(Clone, Copy)]
pub struct Filter<'a>(pub &'a [u8; FILTER_LEN]);

impl Filter<'_> {
    /// The position of the first byte of `text` that is rewritten or may end a literal.
    #[inline(always)]
    pub fn first_candidate(self, text: &[u8]) -> Option<usize> {
        // No literal has the byte 0xFF, so it stands for what lies before the text.
        let mut carry = self.lanes(0xFF, 0) >> 8;
        let Some(last) = text.last_chunk() else {
            return text.iter().position(|&byte| {
                let lanes = carry | self.lanes(byte, 0);
                carry = lanes >> 8;
                lanes as u8 != 0xFF
            });
        };
        let first_in = |hits: u64| (hits != 0).then(|| hits.trailing_zeros() as usize / 8);
        let (blocks, rest) = text.as_chunks();
        for (number, block) in blocks.iter().enumerate() {
            if let Some(lane) = first_in(!self.step(block, &mut carry)) {
                return Some(8 * number + lane);
            }
        }
        // The last eight bytes overlap some that are done, whose lanes are shifted out again.
        let done = 8 * (8 - rest.len() as u32);
        let lanes = (!self.step(last, &mut 0)).checked_shr(done).unwrap_or(0);
        first_in(lanes & !carry).map(|lane| 8 * blocks.len() + lane)
    }

    /// The lanes of the eight positions of `block`. `carry` holds those of the next four.
    #[inline(always)]
    fn step(self, block: &[u8; 8], carry: &mut u64) -> u64 {
        let [a, b, c, d, e, f, g, h] = *block;
        let low = self.lanes(a, 0) | self.lanes(b, 1) | self.lanes(c, 2) | self.lanes(d, 3);
        let high = self.lanes(e, 0) | self.lanes(f, 1) | self.lanes(g, 2) | self.lanes(h, 3);
        core::mem::replace(carry, high >> 32) | low | high << 32
    }

    /// The entry of `byte`, moved up by `shift` lanes.
    #[inline(always)]
    fn lanes(self, byte: u8, shift: usize) -> u64 {
        let entry = self.0.get(usize::from(byte) * STRIDE + PADDING - shift..);
        entry.and_then(<[u8]>::first_chunk).map_or(0, |lanes| u64::from_le_bytes(*lanes))
    }
}
