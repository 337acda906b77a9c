//! Yields a path in canonical form, a byte at a time.
//!
//! Most lookups end within a few bytes, so escapes and the fragment are dealt with when they are
//! reached and not in a first pass.

use crate::format::bytes::{first_lane_equal, padded_word};
use crate::{Dialect, WIDE};

/// Whether a dialect does anything with `byte` but pass it on.
#[inline(always)]
pub fn is_rewritten(byte: u8, dialect: Dialect) -> bool {
    // Each byte's level, which the dialect's threshold is compared with.
    const LEVELS: &[u8; 256] = &byte_table!(0, |byte| {
        match byte {
            b'#' => 2,
            b'%' => 1,
            _ => needs_escape(byte) as u8,
        }
    });
    LEVELS.get(usize::from(byte)).is_some_and(|&level| level > dialect as u8)
}

const fn needs_escape(byte: u8) -> bool {
    matches!(
        byte,
        0..=b' ' | 0x7F.. | b'"' | b'<' | b'>' | b'\\' | b'^' | b'`' | b'{' | b'|' | b'}'
    )
}

/// A position in the canonical form of a path.
#[derive(Clone, Copy)]
pub struct Cursor<'u> {
    /// The input not yet read.
    pub(crate) rest: &'u [u8],
    /// Up to two bytes that come before `rest`, low byte first: an escape's digits, or a `/`.
    pub(crate) queued: u16,
    pub(crate) dialect: Dialect,
}

impl<'u> Cursor<'u> {
    /// The start of `text`.
    #[inline]
    pub fn new(text: &'u [u8], dialect: Dialect) -> Self {
        Self { rest: text, queued: 0, dialect }
    }

    /// Moves past `literal`, a canonical text, if it comes next.
    pub(crate) fn eat(&mut self, literal: &[u8]) -> bool {
        literal.iter().all(|&expected| self.next_rewritten() == Some(expected))
    }

    /// As [`eat`](Self::eat) for the first `len` bytes of `table`, which are compared a word at a
    /// time up to the first escape.
    #[inline(always)]
    pub(crate) fn eat_label(&mut self, mut table: &[u8], mut len: usize) -> bool {
        if !WIDE {
            return table.get(..len).is_some_and(|label| self.eat(label));
        }
        if len == 0 {
            return true;
        }
        while self.queued == 0
            && let Some((label, later)) = table.split_first_chunk()
        {
            let word = padded_word(self.rest);
            let stops = (word ^ u64::from_le_bytes(*label)) | first_lane_equal(word, b'%');
            let equal = stops.trailing_zeros() as usize / 8;
            if equal >= len {
                return self.rest.split_off(..len).is_some();
            }
            if stops != 0 {
                match self.rest.get(equal) {
                    Some(&byte) if is_rewritten(byte, Dialect::Standard) => break,
                    _ => return false,
                }
            }
            if self.rest.split_off(..8).is_none() {
                return false;
            }
            (table, len) = (later, len - 8);
        }
        self.aside(|copy| table.get(..len).is_some_and(|label| copy.eat(label)))
    }

    /// Moves past `count` bytes of which none is rewritten. Nothing may be queued.
    #[inline(always)]
    pub(crate) fn skip_plain(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    /// Runs rare work out of line and on a copy, so that the cursor can live in registers.
    #[inline(always)]
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        #[cold]
        #[inline(never)]
        fn call<'u, T>(cursor: &mut Cursor<'u>, work: impl FnOnce(&mut Cursor<'u>) -> T) -> T {
            work(cursor)
        }
        let mut copy = *self;
        let result = call(&mut copy, work);
        (self.rest, self.queued) = (copy.rest, copy.queued);
        result
    }

    fn next_rewritten(&mut self) -> Option<u8> {
        if self.queued != 0 {
            let [byte, later] = self.queued.to_le_bytes();
            self.queued = later.into();
            return Some(byte);
        }
        let (&byte, rest) = self.rest.split_first().filter(|(byte, _)| **byte != b'#')?;
        self.rest = rest;
        if !is_rewritten(byte, self.dialect) {
            return Some(byte);
        }
        let mut octet = byte;
        if byte == b'%' {
            let Some(escaped) = escaped_octet(rest) else {
                return Some(byte);
            };
            self.skip_plain(2);
            if escaped.is_ascii_alphanumeric()
                || matches!(escaped, b'-' | b'.' | b'_' | b'~' | b'*' | b'$')
            {
                return Some(escaped);
            }
            octet = escaped;
        }
        self.queued = u16::from_le_bytes([hex(octet >> 4), hex(octet & 15)]);
        Some(b'%')
    }
}

impl Iterator for Cursor<'_> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if !WIDE {
            return self.next_rewritten();
        }
        if self.queued == 0 {
            let (&byte, rest) = self.rest.split_first()?;
            // No dialect rewrites more than this one.
            if !is_rewritten(byte, Dialect::Standard) {
                self.rest = rest;
                return Some(byte);
            }
        }
        self.aside(Self::next_rewritten)
    }
}

/// The octet that the two hex digits at the start of `text` stand for.
pub fn escaped_octet(text: &[u8]) -> Option<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|value| value as u8);
    let &[high, low] = text.first_chunk()?;
    Some(digit(high)? << 4 | digit(low)?)
}

fn hex(nibble: u8) -> u8 {
    nibble + if nibble < 10 { b'0' } else { b'A' - 10 }
}
