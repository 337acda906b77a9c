//! A shift-or filter: skips, eight bytes at a time, the text in which none of some literals starts.
//!
//! ```text
//! 3 zero bytes | 256 x (5 lanes | 3 zero bytes)
//! ```
//!
//! A DFA waits for one load after another, while the loads of a filter are independent. It only says
//! where a literal may start. Literals are spread over seven *bins*, and a *lane* is a byte with a bit
//! for each bin. Lane `n` of a byte's row has the
//! bins in which no literal has that byte `n` places before the end of its window. The lanes
//! that speak of one window are ORed, and a bit that stays clear marks a candidate.

use super::bytes::Writer;
use crate::words::{leading_zero_bytes, padded_word, splat};

/// How many bytes of a literal the filter looks at. Any byte may follow a shorter literal.
pub const WINDOW: usize = 5;
/// The zeros around a row, which let a load at an offset stand in for a shift.
const PADDING: usize = 3;
/// From one row to the next.
const STRIDE: usize = WINDOW + PADDING;
/// Literals are ASCII, but with a row for every byte the loop needs no mask, which makes it
/// nearly twice as quick.
pub const ROWS: usize = 256;
/// The size of a filter.
pub const FILTER_LEN: usize = PADDING + ROWS * STRIDE;

/// What follows the end of a text. No literal has it, and in a URL it does end the path.
pub const AFTER_END: u8 = b'#';
/// The bin of the literals that a search must find but that say nothing about the verdict.
pub const SEARCH_ONLY: u8 = 0x40;
/// In lane zero, the byte is never part of another byte's spelling.
pub const PLAIN: u8 = 0x80;

/// A filter in a table.
#[derive(Clone, Copy)]
pub struct Filter<'a>(pub &'a [u8; FILTER_LEN]);

impl Filter<'_> {
    /// Writes a filter, given the lanes of each byte.
    pub fn write(out: &mut impl Writer, rows: &[[u8; WINDOW]; ROWS]) {
        let padded = rows.map(|[a, b, c, d, e]| [a, b, c, d, e, 0, 0, 0]);
        out.extend(&[0; PADDING]);
        out.extend(padded.as_flattened());
    }

    /// Whether a raw path shows no trace of a rule: it has none of the prefilter's literals, and no
    /// escape that could hide one.
    #[inline(never)]
    pub fn is_clear(self, path: &[u8]) -> bool {
        self.first_window(path, splat(SEARCH_ONLY)).is_none()
    }

    /// The first position in a canonical `text` at which a literal may start.
    #[inline]
    pub fn first_candidate(self, text: &[u8]) -> Option<usize> {
        let end = self.first_window(text, splat(PLAIN))?;
        Some(end.saturating_sub(WINDOW - 1))
    }

    /// Where the first window ends that has a clear bit, apart from those that are `ignored`.
    #[inline]
    fn first_window(self, text: &[u8], ignored: u64) -> Option<usize> {
        let padded;
        let (text, last) = match text.last_chunk() {
            Some(last) => (text, last),
            None => {
                padded = (padded_word(text) | splat(AFTER_END) << (8 * text.len())).to_le_bytes();
                (padded.as_slice(), &padded)
            }
        };
        let at = |start: usize, hits: u64| Some(start + leading_zero_bytes(hits));
        // The first four windows would start before the text, so no bin passes them.
        let mut carry = splat(!PLAIN) >> 32;
        let (blocks, rest) = text.as_chunks();
        // No window that ends before `block` is a candidate. `carry` has what the earlier bytes say about
        // the windows that end in the first four bytes of `block`.
        for (number, block) in blocks.iter().enumerate() {
            let hits = !(self.step(block, &mut carry) | ignored);
            if hits != 0 {
                return at(8 * number, hits);
            }
        }
        // The last eight bytes overlap some that are done, whose lanes are shifted out again.
        let mut past_end = 0;
        let hits = !(self.step(last, &mut past_end) | ignored) >> 1 >> (63 - 8 * rest.len());
        if hits & !carry != 0 {
            return at(8 * blocks.len(), hits & !carry);
        }
        let hits =
            !(self.step(&[AFTER_END; 8], &mut past_end) | ignored | u64::MAX << (8 * WINDOW));
        if hits != 0 { at(text.len(), hits) } else { None }
    }

    /// The lanes of the eight positions of `block`. `carry` holds those of the next four.
    #[inline]
    fn step(self, block: &[u8; 8], carry: &mut u64) -> u64 {
        let [a, b, c, d, e, f, g, h] = *block;
        let low = self.lanes(a, 0) | self.lanes(b, 1) | self.lanes(c, 2) | self.lanes(d, 3);
        let high = self.lanes(e, 0) | self.lanes(f, 1) | self.lanes(g, 2) | self.lanes(h, 3);
        let lanes = *carry | low | high << 32;
        *carry = high >> 32;
        lanes
    }

    /// The row of `byte`, moved up by `shift` lanes.
    #[inline]
    fn lanes(self, byte: u8, shift: usize) -> u64 {
        let row = self.0.get(usize::from(byte) * STRIDE + PADDING - shift..);
        row.and_then(<[u8]>::first_chunk).map_or(0, |lanes| u64::from_le_bytes(*lanes))
    }
}

#[cfg(test)]
mod tests {
    use robots_build::{Compiler, Layout};
    use robots_testkit::random::placed;

    use crate::format::envelope::{Section, Table};
    use crate::format::prefilter::Prefilter;

    fn compile(rules: &str) -> robots_build::Compiled {
        // The sitemap leaves room for a filter after a prefilter that has none.
        let text =
            std::format!("User-agent: *\n{rules}\nSitemap: https://e.example/{}", "s".repeat(3000));
        Compiler::new().layout(Layout::Fast).agent("a").compile(text).unwrap()
    }

    fn prefilter(compiled: &robots_build::Compiled) -> Prefilter<'_> {
        Prefilter::read(Table(compiled.table()).at(Section::Prefilters, 0).unwrap()).unwrap()
    }

    #[test]
    fn a_filter_stops_at_its_literals_and_nowhere_else() {
        assert!(prefilter(&compile("Disallow: /a")).filter().is_none());
        let compiled = compile("Disallow: /*ABCDE\nDisallow: /*FG\nAllow: /*VWXYQ");
        let filter = prefilter(&compiled).filter().unwrap();
        // An `Allow` can't overturn the usual verdict, and a search gets text that is canonical already.
        for (piece, is_literal, is_clear) in [
            ("ABCDE", true, false),
            ("FG", true, false),
            ("VWXYQ", true, true),
            ("%", false, false),
            ("zBCDE", false, true),
            ("AzCDE", false, true),
            ("ABzDE", false, true),
            ("ABCzE", false, true),
            ("ABCD", false, true),
            ("BCDE", false, true),
            ("F", false, true),
        ] {
            for (at, text) in placed(piece.as_bytes(), 26) {
                let found = (filter.first_candidate(&text), filter.is_clear(&text));
                assert_eq!(found, (is_literal.then_some(at), is_clear), "{}", text.escape_ascii());
            }
        }
    }
}
