//! Yields a path in canonical form, a byte at a time.
//!
//! Most lookups end within a few bytes, so escapes and the fragment are dealt with when they are
//! reached and not in a first pass.

use crate::Dialect;

/// Whether a dialect does anything with `byte` but pass it on.
#[inline(always)]
pub fn is_rewritten(byte: u8, dialect: Dialect) -> bool {
    // Each byte's level, which the dialect's threshold is compared with.
    static LEVELS: [u8; 256] = byte_table!(0, |byte| {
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
    #[inline(always)]
    pub(crate) fn eat(&mut self, literal: &[u8]) -> bool {
        literal.iter().all(|&expected| self.next() == Some(expected))
    }

    /// Moves past `count` bytes of which none is rewritten. Nothing may be queued.
    #[inline(always)]
    pub(crate) fn skip_plain(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }
}

impl Iterator for Cursor<'_> {
    type Item = u8;

    #[cfg_attr(any(target_pointer_width = "64", target_arch = "wasm32"), inline(always))]
    fn next(&mut self) -> Option<u8> {
        if self.queued != 0 {
            let [byte, later] = self.queued.to_le_bytes();
            self.queued = later.into();
            return Some(byte);
        }
        let (&byte, rest) = self.rest.split_first()?;
        if !is_rewritten(byte, self.dialect) {
            self.rest = rest;
            return Some(byte);
        }
        if byte == b'#' {
            return None;
        }
        let [first, second, third, digits_read] = rewrite(byte, rest);
        self.rest = rest.get(digits_read.into()..).unwrap_or_default();
        self.queued = u16::from_le_bytes([second, third]);
        Some(first)
    }
}

/// The canonical form of `byte`, padded with zeros to three bytes, then how much of `rest` that
/// used. Taking no cursor lets the caller keep its own in registers.
#[cold]
fn rewrite(byte: u8, rest: &[u8]) -> [u8; 4] {
    let escape = |octet: u8, digits_read| [b'%', hex(octet >> 4), hex(octet & 15), digits_read];
    if byte != b'%' {
        return escape(byte, 0);
    }
    let digit = |index| char::from(*rest.get(index)?).to_digit(16);
    match digit(0).zip(digit(1)).map(|(high, low): (u32, u32)| (high << 4 | low) as u8) {
        None => [b'%', 0, 0, 0],
        Some(octet @ (b'-' | b'.' | b'_' | b'~' | b'*' | b'$')) => [octet, 0, 0, 2],
        Some(octet) if octet.is_ascii_alphanumeric() => [octet, 0, 0, 2],
        Some(octet) => escape(octet, 2),
    }
}

fn hex(nibble: u8) -> u8 {
    nibble + if nibble < 10 { b'0' } else { b'A' - 10 }
}
