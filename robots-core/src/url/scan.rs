//! A quick test that most paths pass, and that proves that a client leaves a path as it is.
//!
//! A client changes a path only where it has a control, a space, a `\` or a dot segment. A dot segment
//! starts with `/.` or `/%`. So the test looks at each byte together with the one before it.

use crate::target::WIDE;
use crate::words::{padded_word, splat};

/// Whether a client may change `path`. If this is false, it surely does not. The first byte of `path` is
/// the delimiter that ended the host, and is not judged.
#[inline(always)]
pub fn may_be_rewritten(path: &[u8]) -> bool {
    if WIDE { scan_words(path) } else { scan_bytes(path) }
}

/// Whether a client may change `byte` if it follows `before`.
#[inline]
const fn is_doubtful(before: u8, byte: u8) -> bool {
    byte <= b' ' || byte == b'\\' || (before == b'/' && matches!(byte, b'.' | b'%'))
}

/// Whether there is some byte after which `byte` is doubtful. This is false for most bytes.
#[inline(always)]
fn may_be_doubtful(byte: u8) -> bool {
    const TABLE: &[bool; 256] = &byte_table!(false, |byte| { is_doubtful(b'/', byte) });
    TABLE.get(usize::from(byte)) == Some(&true)
}

/// Reads one byte at a time. Four bytes share one branch for as long as none of them may be doubtful.
#[inline(never)]
fn scan_bytes(mut path: &[u8]) -> bool {
    // Throughout, the first byte of `path` has been judged, and the others have not.
    loop {
        while let Some(&[_, a, b, c, d]) = path.first_chunk()
            && !(may_be_doubtful(a) | may_be_doubtful(b) | may_be_doubtful(c) | may_be_doubtful(d))
        {
            path = path.get(4..).unwrap_or_default();
        }
        loop {
            let [before, rest @ ..] = path else { return false };
            let [byte, ..] = rest else { return false };
            path = rest;
            if !may_be_doubtful(*byte) {
                continue;
            } else if is_doubtful(*before, *byte) {
                return true;
            }
            break;
        }
    }
}

/// Reads eight bytes at a time. The last word overlaps the one before it, so no bytes are left over.
#[inline(always)]
fn scan_words(path: &[u8]) -> bool {
    let Some(last) = path.last_chunk::<9>() else {
        let word = padded_word(path);
        let padding = splat(b'a') << (8 * (path.len().max(1) - 1));
        return doubtful_bytes(word, word >> 8 | padding) != 0;
    };
    let in_block = |[before @ .., _]: &[u8; 9], [_, bytes @ ..]: &[u8; 9]| {
        doubtful_bytes(u64::from_le_bytes(*before), u64::from_le_bytes(*bytes))
    };
    let mut found = in_block(last, last);
    let mut rest = path;
    // The first byte of `rest` has been judged. Each block of nine bytes judges its last eight.
    while let Some(block) = rest.first_chunk() {
        found |= in_block(block, block);
        rest = rest.get(8..).unwrap_or_default();
    }
    found != 0
}

/// It is not zero if a byte of `word` is doubtful after the byte in the same place of `before`.
///
/// It also doubts a few harmless pairs, such as `/-`, because that takes fewer operations.
#[inline(always)]
const fn doubtful_bytes(before: u64, word: u64) -> u64 {
    // A subtraction sets the top bit of each ASCII byte that is below what is subtracted. Its borrow can
    // mark the next byte too, but never clears a mark.
    let follows_slash = (before ^ splat(b'/')).wrapping_sub(splat(1)) & !before;
    let is_punctuation = word.wrapping_sub(splat(b'.' + 1));
    let is_blank = word.wrapping_sub(splat(b' ' + 1));
    let is_backslash = (word ^ splat(b'\\')).wrapping_sub(splat(1));
    (follows_slash & is_punctuation | is_blank | is_backslash) & !word & splat(0x80)
}

#[cfg(test)]
mod tests {
    use robots_testkit::random::placed;

    use super::*;

    /// Both scans run here on every target, though a lookup uses only one of them.
    #[test]
    fn each_scan_finds_every_doubtful_pair_in_every_place() {
        let befores = [b'/', b'.', b'%', b'0', b'a', 0xAF];
        for (before, byte) in befores.into_iter().flat_map(|it| (0..=u8::MAX).map(move |b| (it, b)))
        {
            let is_blank = byte <= b' ' || byte == b'\\';
            let expected = is_blank || [before, byte] == *b"/." || [before, byte] == *b"/%";
            let may_be_a_false_alarm = before == b'/' && byte < b'.';
            for (_, path) in placed(&[before, byte], 18) {
                let shown = path.escape_ascii();
                assert_eq!(scan_bytes(&path), expected, "{shown}");
                assert!(
                    scan_words(&path) == expected || (may_be_a_false_alarm && !expected),
                    "{shown}"
                );
            }
        }
    }
}
