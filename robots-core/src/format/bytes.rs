//! The numbers and strings that a table is made of.

use crate::target::WIDE;

/// The unread rest of a table.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// One byte.
    #[inline]
    pub const fn byte(&mut self) -> Option<u8> {
        let (byte, rest) = some!(self.0.split_first());
        self.0 = rest;
        Some(*byte)
    }

    /// `len` bytes.
    #[inline]
    pub const fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        let (taken, rest) = some!(self.0.split_at_checked(len));
        self.0 = rest;
        Some(taken)
    }

    /// `N` bytes.
    #[inline]
    pub const fn array<const N: usize>(&mut self) -> Option<&'a [u8; N]> {
        let (taken, rest) = some!(self.0.split_first_chunk());
        self.0 = rest;
        Some(taken)
    }

    /// An unsigned LEB128 number of at most five bytes.
    #[inline]
    pub const fn varint(&mut self) -> Option<u32> {
        let (value, len) = match *self.0 {
            [] => return None,
            [byte @ 0..0x80, ..] if WIDE => (byte as u32, 1),
            [low, high @ 0..0x80, ..] if WIDE => ((low & 0x7F) as u32 | (high as u32) << 7, 2),
            _ => any_varint(self.0),
        };
        self.0 = some!(skip(self.0, len));
        Some(value)
    }

    /// A varint that counts bytes.
    #[inline]
    pub const fn size(&mut self) -> Option<usize> {
        to_usize(some!(self.varint()))
    }

    /// A length, then that many bytes.
    #[inline]
    pub const fn blob(&mut self) -> Option<&'a [u8]> {
        let len = some!(self.size());
        self.take(len)
    }

    /// A blob of UTF-8.
    pub fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.blob()?).ok()
    }

    /// A distance, resolved to the bytes that lie that far behind it.
    #[inline]
    pub const fn link(&mut self) -> Option<&'a [u8]> {
        let distance = some!(self.size());
        skip(self.0, distance)
    }
}

/// Appends what a [`Reader`] reads.
pub trait Writer: for<'b> Extend<&'b u8> + Sized {
    /// One byte.
    #[inline]
    fn byte(&mut self, byte: u8) {
        self.extend(&[byte]);
    }

    /// An unsigned LEB128 number.
    #[inline]
    fn varint(&mut self, mut value: usize) {
        while value >= 0x80 {
            self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8);
    }

    /// A length, then that many bytes.
    fn blob(&mut self, bytes: &[u8]) {
        self.varint(bytes.len());
        self.extend(bytes);
    }

    /// A blob of varints.
    fn varints(&mut self, values: impl Iterator<Item = usize> + Clone) {
        self.varint(values.clone().map(varint_len).sum());
        values.for_each(|value| self.varint(value));
    }

    /// Little-endian numbers of `width` bytes each, as [`number_at`] reads them.
    #[inline]
    fn numbers(&mut self, width: u8, values: impl Iterator<Item = usize>) {
        for value in values {
            (0..width).for_each(|digit| self.byte((value >> (8 * digit)) as u8));
        }
    }
}

impl<T: for<'b> Extend<&'b u8>> Writer for T {}

/// How many bytes the varint of `value` has.
#[inline]
pub fn varint_len(value: usize) -> usize {
    (value | 1).ilog2() as usize / 7 + 1
}

/// The fewest bytes that hold each of `values`.
#[inline]
pub fn width_of(values: impl Iterator<Item = usize>) -> u8 {
    values.fold(1, |all, value| all | value).ilog2() as u8 / 8 + 1
}

/// `bit` if it is to be set, or else zero.
#[inline]
pub const fn flag(is_set: bool, bit: u8) -> u8 {
    if is_set { bit } else { 0 }
}

/// The varint that starts `bytes`, and its length. A bad varint gets a length that no table has,
/// so that skipping it fails.
#[cold]
#[inline(never)]
const fn any_varint(mut bytes: &[u8]) -> (u32, usize) {
    let mut value = 0;
    let mut len = 0;
    while let [byte, rest @ ..] = bytes
        && len < 5
    {
        value |= ((*byte & 0x7F) as u32) << (7 * len);
        bytes = rest;
        len += 1;
        if *byte < 0x80 {
            return (value, len);
        }
    }
    (0, usize::MAX)
}

/// `bytes` without its first `count`.
#[inline]
pub const fn skip(bytes: &[u8], count: usize) -> Option<&[u8]> {
    Some(some!(bytes.split_at_checked(count)).1)
}

/// Fails only where `usize` has 16 bits.
#[inline]
pub const fn to_usize(value: u32) -> Option<usize> {
    if value as usize as u32 == value { Some(value as usize) } else { None }
}

/// Number `index` of an array of little-endian numbers, each `width` (1 to 4) bytes wide.
/// `array` runs on to the table's end, so four bytes can be read at any number.
#[inline]
pub fn number_at(array: &[u8], width: u8, index: usize) -> Option<usize> {
    let at = array.get(index.wrapping_mul(width.into())..)?;
    to_usize(if WIDE { number_by_word(at, width) } else { number_by_bytes(at, width) }?)
}

#[inline(always)]
fn number_by_word(bytes: &[u8], width: u8) -> Option<u32> {
    let mask = u32::MAX.wrapping_shr(32 - 8 * u32::from(width));
    Some(u32::from_le_bytes(*bytes.first_chunk()?) & mask)
}

#[inline(always)]
fn number_by_bytes(bytes: &[u8], width: u8) -> Option<u32> {
    let digits = bytes.get(..width.into())?.iter().rev();
    Some(digits.fold(0, |value, &byte| value << 8 | u32::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both ways run here on every target, though a lookup uses only one of them.
    #[test]
    fn each_way_reads_a_number_of_every_width() {
        let bytes = [0x81, 0x92, 0xA3, 0xB4];
        for (width, expected) in (1..).zip([0x81, 0x9281, 0xA3_9281, 0xB4A3_9281]) {
            let found = [number_by_word(&bytes, width), number_by_bytes(&bytes, width)];
            assert_eq!(found, [Some(expected); 2]);
        }
    }

    #[test]
    fn a_short_varint_is_the_same_with_its_shortcut_and_without() {
        for bytes in (0..=u16::MAX).map(u16::to_le_bytes).filter(|bytes| bytes[1] < 0x80) {
            let mut reader = Reader(&bytes);
            let value = reader.varint().unwrap();
            assert_eq!(any_varint(&bytes), (value, 2 - reader.0.len()));
        }
    }

    #[test]
    fn a_varint_has_at_most_five_bytes() {
        let read = |len: usize| Reader(&[&std::vec![0x80; len - 1][..], &[1]].concat()).varint();
        assert_eq!([1, 2, 5, 6].map(read), [Some(1), Some(1 << 7), Some(1 << 28), None]);
    }
}
