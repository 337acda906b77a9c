//! Yields a path in canonical form, a byte at a time.
//!
//! Most lookups end within a few bytes, so escapes and the fragment are dealt with when they are
//! reached and not in a first pass.

use super::escaping::Escaping;
use crate::target::WIDE;
use crate::words::splat;

/// Whether a dialect does anything with `byte` but pass it on.
#[inline]
pub fn is_rewritten(byte: u8, escaping: impl Into<Escaping>) -> bool {
    // One table serves all ways of escaping. For each byte, it has the first way that passes the byte on.
    const PASSED_FROM: &[u8; 256] = &byte_table!(0, |byte| {
        match byte {
            b'#' => u8::MAX,
            b'%' | 0x80.. => Escaping::Verbatim as u8,
            _ if needs_escape(byte) => Escaping::AsciiAsSent as u8,
            _ => Escaping::Canonical as u8,
        }
    });
    let escaping = escaping.into() as u8;
    PASSED_FROM.get(usize::from(byte)).is_some_and(|&first| first > escaping)
}

/// Whether `text` is canonical because none of its bytes is rewritten.
#[inline]
pub fn is_plain(text: &[u8], escaping: impl Into<Escaping> + Copy) -> bool {
    if WIDE && is_surely_plain(text) {
        return true;
    }
    // Four bytes share one branch, because nearly all are plain.
    let is_odd = |byte: &u8| is_rewritten(*byte, escaping);
    let has_odd = |[a, b, c, d]: &[u8; 4]| is_odd(a) | is_odd(b) | is_odd(c) | is_odd(d);
    let (blocks, rest) = text.as_chunks();
    !blocks.iter().any(has_odd) && !rest.iter().any(is_odd)
}

/// A test of eight bytes at a time. It doubts every byte that is rewritten, and a few others.
#[inline]
fn is_surely_plain(text: &[u8]) -> bool {
    // Each term sets the top bit of the bytes that it doubts. A carry can mark the next byte too.
    let doubts = |bytes: &[u8; 8]| {
        let word = u64::from_le_bytes(*bytes);
        let is_low = word.wrapping_sub(splat(b'&'));
        let is_high = word.wrapping_add(splat(0x7F - b'z')) | word;
        // `<`, `>`, `\` and `^` differ only in the bits that this mask clears.
        let is_bracket = (word & splat(0x9D) ^ splat(0x1C)).wrapping_sub(splat(1));
        let is_backtick = (word ^ splat(b'`')).wrapping_sub(splat(1));
        is_low | is_high | is_bracket | is_backtick
    };
    text.last_chunk().is_some_and(|last| {
        let all = text.as_chunks().0.iter().fold(doubts(last), |all, word| all | doubts(word));
        all & splat(0x80) == 0
    })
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
    pub(crate) escaping: Escaping,
}

impl<'u> Cursor<'u> {
    /// The start of `text`.
    #[inline]
    pub fn new(text: &'u [u8], escaping: impl Into<Escaping>) -> Self {
        Self { rest: text, queued: 0, escaping: escaping.into() }
    }

    /// Moves past `literal`, a canonical text, if it comes next.
    pub(crate) fn eat(&mut self, literal: &[u8]) -> bool {
        literal.iter().all(|&expected| self.next() == Some(expected))
    }

    fn next_rewritten(&mut self) -> Option<u8> {
        if self.queued != 0 {
            let [byte, later] = self.queued.to_le_bytes();
            self.queued = later.into();
            return Some(byte);
        }
        let (&byte, rest) = self.rest.split_first().filter(|(byte, _)| **byte != b'#')?;
        self.rest = rest;
        if !is_rewritten(byte, self.escaping) {
            return Some(byte);
        }
        let mut octet = byte;
        if byte == b'%' {
            let Some(escaped) = escaped_octet(rest) else {
                return Some(byte);
            };
            self.rest = rest.get(2..)?;
            if self.escaping.unescapes(escaped) {
                return Some(escaped);
            }
            octet = escaped;
        }
        self.queued = u16::from_le_bytes([hex_digit(octet >> 4), hex_digit(octet & 15)]);
        Some(b'%')
    }
}

impl Iterator for Cursor<'_> {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        // Most bytes stand for themselves.
        if self.queued == 0
            && let Some((&byte, rest)) = self.rest.split_first()
            && !is_rewritten(byte, self.escaping)
        {
            self.rest = rest;
            return Some(byte);
        }
        self.next_rewritten()
    }
}

/// The octet that the two hex digits at the start of `text` stand for.
#[inline]
pub fn escaped_octet(text: &[u8]) -> Option<u8> {
    const VALUES: &[u8; 256] = &byte_table!(0, |digit| { hex_value(digit) });
    // The table is quicker, and too large for a microcontroller.
    let value = |digit: u8| match VALUES.get(usize::from(digit)) {
        Some(&value) if WIDE => value,
        _ => hex_value(digit),
    };
    let &[high, low] = text.first_chunk()?;
    let high = value(high);
    let low = value(low);
    (high | low < 16).then_some(high << 4 | low)
}

/// The value of a hex digit, or 16 for any other byte.
const fn hex_value(digit: u8) -> u8 {
    match (digit as char).to_digit(16) {
        Some(value) => value as u8,
        None => 16,
    }
}

/// The digit for a number below 16, in upper case.
#[inline]
pub fn hex_digit(number: u8) -> u8 {
    b"0123456789ABCDEF".get(usize::from(number & 15)).copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use robots_testkit::random::placed;

    use super::*;

    #[test]
    fn a_text_is_plain_exactly_when_no_byte_of_it_is_rewritten() {
        for byte in 0..=u8::MAX {
            let texts =
                placed(&[byte], 33).filter(|(_, text)| text.len() % 16 < 3).collect::<Vec<_>>();
            for ((_, text), escaping) in texts
                .iter()
                .flat_map(|text| [Escaping::Canonical, Escaping::Verbatim].map(|it| (text, it)))
            {
                let expected = !is_rewritten(byte, escaping);
                assert_eq!(is_plain(text, escaping), expected, "{}", text.escape_ascii());
            }
        }
    }

    #[test]
    fn an_escape_has_two_hex_digits() {
        for digits in (0..=u16::MAX).map(u16::to_be_bytes) {
            let [high, low] = digits.map(|digit| char::from(digit).to_digit(16));
            let expected = high.zip(low).map(|(high, low)| (16 * high + low) as u8);
            assert_eq!(escaped_octet(&digits), expected, "{digits:?}");
        }
    }
}
