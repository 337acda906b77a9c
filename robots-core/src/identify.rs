//! From a crawler's name, or a whole User-Agent header, to its entry in a table.

use crate::dialect::Dialect;
use crate::format::index::{Entry, Index, Reach, first_word};
use crate::format::prefilter::Prefilter;
use crate::names::{cut_name, is_header, is_name_byte, plain_hyphens, same_words};
use crate::target::IS_64_BIT;
use crate::words::splat;

/// A name that is not ASCII is copied to fix its hyphens, and only this much of it is read.
const MAX_TYPESET_LEN: usize = 128;

/// The entry for a name as a caller gives it.
pub fn by_name<'a>(index: Index<'a>, given: &[u8], dialect: Dialect) -> Option<Entry<'a>> {
    let candidates = |name| index.candidates(first_word(name).1);
    if dialect == Dialect::Google {
        return candidates(given).find(|entry| entry.name.eq_ignore_ascii_case(given));
    }
    let mut typed = heapless::Vec::<u8, MAX_TYPESET_LEN, u8>::new();
    if !given.is_ascii() {
        let _ = plain_hyphens(given).try_for_each(|byte| typed.push(byte));
    }
    let name = cut_name(if typed.is_empty() { given } else { &typed });
    if is_header(name) {
        return in_header(index, None, given);
    }
    candidates(name).find(|entry| same_words(entry.name, name))
}

/// The entry of the crawler that `header` names.
pub fn in_header<'a>(
    index: Index<'a>,
    prefilter: Option<Prefilter<'_>>,
    header: &[u8],
) -> Option<Entry<'a>> {
    name_in_header(header, prefilter, |hash| {
        index.candidates(hash).map(|it| (it.name, it.reach(), it))
    })
}

/// Finds the leftmost, then longest, name that stands in `header` where its reach allows.
///
/// `candidates` gives at least the names whose first word has a hash, each with its reach and with
/// what to return for it. A `prefilter` of the names spares most words that lookup.
#[inline]
pub fn name_in_header<'n, T, I>(
    header: &[u8],
    prefilter: Option<Prefilter<'_>>,
    candidates: impl Fn(u32) -> I,
) -> Option<T>
where
    I: Iterator<Item = (&'n [u8], Reach, T)>,
{
    // Some crawlers send their header in quotes.
    let ([b'\'' | b'"', header @ ..] | header) = header;
    let mut carry = 1;
    for block in (0..header.len()).step_by(64) {
        let separators = separators(header, block);
        // A word starts at a byte that follows a separator and is not a separator itself.
        let mut starts = (separators << 1 | carry) & !separators;
        carry = separators >> 63;
        while starts != 0 {
            let (before, rest) =
                header.split_at_checked(block + starts.trailing_zeros() as usize)?;
            starts &= starts - 1;
            if prefilter.is_none_or(|names| names.may_start_name(rest))
                && let Some(found) = name_at(before, rest, &candidates)
            {
                return Some(found);
            }
        }
    }
    None
}

/// A bit for each of the 64 bytes from `start` on that may stand before a name. No byte of a name has
/// its bit set, and the places past the end all have theirs.
#[inline]
fn separators(header: &[u8], start: usize) -> u64 {
    let rest = header.get(start..).unwrap_or_default();
    match (rest.first_chunk(), header.last_chunk()) {
        (Some(block), _) => separators_in_block(block),
        (None, Some(last)) => {
            separators_in_block(last).wrapping_shr(64 - rest.len() as u32) | u64::MAX << rest.len()
        }
        (None, None) => {
            separators_in_block(&core::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)))
        }
    }
}

/// The same bits for a whole block.
#[inline(always)]
fn separators_in_block(block: &[u8; 64]) -> u64 {
    if IS_64_BIT { separators_by_vectors(block) } else { separators_by_words(block) }
}

/// A separator is at most `,`, or has the low five bits that `;` and `[` share. Where the target has vector
/// instructions, a compiler tests 16 bytes at once for that.
#[inline(always)]
fn separators_by_vectors(block: &[u8; 64]) -> u64 {
    let flags = block.map(|byte| u8::from((byte <= b',') | (byte & 0x1F == b';' & 0x1F)));
    let words = flags.as_chunks().0.iter().rev();
    words.fold(0, |bits, flags| bits << 8 | gather(u64::from_le_bytes(*flags)))
}

/// The same test, on the eight bytes of a word at once.
#[inline(always)]
fn separators_by_words(block: &[u8; 64]) -> u64 {
    let mut bits = 0;
    for bytes in block.as_chunks().0.iter().rev() {
        let word = u64::from_le_bytes(*bytes);
        // Each of these two has its answer in the top bit of each byte. No carry leaves a byte.
        let is_above_comma = ((word & splat(0x7F)) + splat(0x7F - b',')) | word;
        let is_unlike_semicolon = ((word ^ splat(b';')) & splat(0x1F)) + splat(0x7F);
        bits = bits << 8 | gather(!(is_above_comma & is_unlike_semicolon) >> 7 & splat(1));
    }
    bits
}

/// The lowest bits of eight bytes, as one byte. The product gathers them in its highest byte.
#[inline(always)]
const fn gather(flags: u64) -> u64 {
    flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The longest name that starts `rest`, if it may follow `before`.
#[inline(never)]
fn name_at<'n, T, I>(before: &[u8], rest: &[u8], candidates: impl Fn(u32) -> I) -> Option<T>
where
    I: Iterator<Item = (&'n [u8], Reach, T)>,
{
    let (len, hash) = first_word(rest);
    if len == 0 || !matches!(before, [] | [.., b' ' | b'\t' | b'(' | b'[' | b';' | b',']) {
        return None;
    }
    let longest = |text: &[u8], hash: u32, has_number: bool| {
        let mut best_len = 0;
        let mut best = None;
        for (name, reach, found) in candidates(hash) {
            if name.len() > best_len
                && (reach == Reach::Numbered || !has_number)
                && starts_with_name(text, name)
                && may_follow(reach, before)
            {
                best_len = name.len();
                best = Some(found);
            }
        }
        best
    };
    longest(rest, hash, false).or_else(|| {
        let stem = without_number(rest.get(..len)?).filter(|it| matches!(it, [b'A'..=b'z', ..]))?;
        longest(stem, first_word(stem).1, true)
    })
}

/// `word` without the digits at its end, if it has any there.
#[inline]
fn without_number(word: &[u8]) -> Option<&[u8]> {
    let digits = word.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    word.get(..word.len().wrapping_sub(digits)).filter(|_| digits > 0)
}

/// Whether `header` has a mark that robots put there and browsers never do.
pub fn looks_like_a_robot(header: &[u8]) -> bool {
    // Each mark has a slash, and a header has few, so only the text before those is compared.
    let mut slashes = header.iter().enumerate().filter(|(_, byte)| **byte == b'/');
    slashes.any(|(at, _)| {
        let Some((before, after)) = header.split_at_checked(at) else {
            return false;
        };
        match before.last().map(u8::to_ascii_lowercase) {
            Some(b't') => ends_with(before, b"bot"),
            Some(b'r') => ends_with(before, b"spider") || ends_with(before, b"crawler"),
            Some(b':') => {
                after.starts_with(b"//")
                    && (ends_with(before, b"http:") || ends_with(before, b"https:"))
            }
            _ => false,
        }
    })
}

/// `ends_with`, in any case.
fn ends_with(text: &[u8], suffix: &[u8]) -> bool {
    let tail = text.len().checked_sub(suffix.len()).and_then(|start| text.get(start..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(suffix))
}

#[inline]
fn starts_with_name(text: &[u8], name: &[u8]) -> bool {
    text.split_at_checked(name.len()).is_some_and(|(start, after)| {
        !after.first().is_some_and(|&byte| is_name_byte(byte)) && start.eq_ignore_ascii_case(name)
    })
}

fn may_follow(reach: Reach, before: &[u8]) -> bool {
    let follows = |suffix: &[u8]| ends_with(before, suffix);
    match reach {
        Reach::Never => false,
        Reach::Plain => before.is_empty() || follows(b"compatible;") || follows(b"compatible; "),
        Reach::Distinctive | Reach::Numbered => !follows(b"like "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both ways run here on every target, though a lookup uses only one of them.
    #[test]
    fn each_way_finds_every_separator_in_every_place() {
        let is_separator = |byte: u8| byte <= b',' || b";[{\x9B\xBB\xDB\xFB".contains(&byte);
        for (byte, filler) in (0..=u8::MAX).flat_map(|byte| [b'a', b' ', 0xFF].map(|it| (byte, it)))
        {
            for at in 0..64 {
                let mut block = [filler; 64];
                block[at] = byte;
                let expected =
                    block.iter().rfold(0, |bits, &it| bits << 1 | u64::from(is_separator(it)));
                let found = [separators_by_vectors(&block), separators_by_words(&block)];
                assert_eq!(found, [expected; 2], "{byte} at {at}");
            }
        }
    }
}
