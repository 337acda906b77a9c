//! Splits one line into key and value.

use core::ops::Range;

use robots_core::Dialect;

use super::key::{Key, classify};

/// Google's parser reads no further in a line.
pub const GOOGLE_LINE_LEN: usize = 16_663;

/// What pasting and concatenating leave around a key or a value, with the name of each. The
/// `standard` dialect counts them as space.
pub const WIDE_SPACES: [(&str, &str); 7] = [
    ("\u{A0}", "a no-break space"),
    ("\u{3000}", "an ideographic space"),
    ("\u{FEFF}", "a byte-order mark"),
    ("\u{200B}", "a zero-width space"),
    ("\u{200E}", "a left-to-right mark"),
    ("\u{200F}", "a right-to-left mark"),
    ("\u{2060}", "a word joiner"),
];
const FULL_WIDTH_COLON: &[u8] = "\u{FF1A}".as_bytes();

/// What a line says. Each field is a part of the line, and an unreadable line is all key.
#[derive(Clone, Copy)]
pub struct Parts<'l> {
    pub kind: Key,
    pub key: &'l [u8],
    pub value: &'l [u8],
    /// The line without its outer space.
    pub content: &'l [u8],
    pub has_colon: bool,
}

/// Reads the part of a line before its comment; `None` if that is only space.
#[inline(always)]
pub fn split(mut line: &[u8], dialect: Dialect) -> Option<Parts<'_>> {
    if dialect == Dialect::Google {
        line = line.get(..GOOGLE_LINE_LEN).unwrap_or(line).split(|&byte| byte == 0).next()?;
    }
    let content = trim(line, dialect);
    // Nearly every line starts in one of these ways, and needs no search for its key.
    let (kind, key_len) = match content {
        [] => return None,
        line if line.starts_with(b"Disallow:") => (Key::Disallow, 8),
        line if line.starts_with(b"User-agent:") => (Key::UserAgent, 10),
        line if line.starts_with(b"Allow:") => (Key::Allow, 5),
        _ => return split_content(content, dialect),
    };
    let value = trim(content.get(key_len + 1..)?, dialect);
    Some(Parts { kind, key: content.get(..key_len)?, value, content, has_colon: true })
}

fn split_content(content: &[u8], dialect: Dialect) -> Option<Parts<'_>> {
    let colon = first_colon(content, dialect);
    let has_colon = colon.is_some();
    let separator = colon.or_else(|| gap_between_two_words(content)).filter(|gap| gap.start > 0);
    let Some(separator) = separator else {
        let value = content.get(content.len()..)?;
        return Some(Parts { kind: Key::Unreadable, key: content, value, content, has_colon });
    };
    let key = trim(content.get(..separator.start)?, dialect);
    let value = trim(content.get(separator.end..)?, dialect);
    Some(Parts { kind: classify(key, dialect), key, value, content, has_colon })
}

fn first_colon(line: &[u8], dialect: Dialect) -> Option<Range<usize>> {
    line.iter().enumerate().find_map(|(at, &byte)| match byte {
        b':' => Some(at..at + 1),
        0xEF if dialect != Dialect::Google && line.get(at..)?.starts_with(FULL_WIDTH_COLON) => {
            Some(at..at + FULL_WIDTH_COLON.len())
        }
        _ => None,
    })
}

pub fn gap_between_two_words(line: &[u8]) -> Option<Range<usize>> {
    let is_gap = |byte: &u8| matches!(byte, b' ' | b'\t');
    let gap = line.iter().position(is_gap)?..line.iter().rposition(is_gap)? + 1;
    line.get(gap.clone())?.iter().all(is_gap).then_some(gap)
}

/// Whether a `User-agent` value names the default group.
pub fn is_default_agent(value: &[u8], dialect: Dialect) -> bool {
    matches!(value, [b'*', rest @ ..] if rest.is_empty() || without_space(rest, End::Start, dialect).is_some())
}

/// `line` without the white space at its start.
pub fn without_indent(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = without_space(line, End::Start, Dialect::Standard) {
        line = rest;
    }
    line
}

pub fn is_ascii_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

#[derive(Clone, Copy)]
enum End {
    Start,
    Finish,
}

/// `text` without the white space character at one of its ends, if it has one there.
#[inline]
fn without_space(text: &[u8], end: End, dialect: Dialect) -> Option<&[u8]> {
    let (&outer, rest) = match end {
        End::Start => text.split_first()?,
        End::Finish => text.split_last()?,
    };
    if outer.is_ascii() || dialect == Dialect::Google {
        return is_ascii_space(outer).then_some(rest);
    }
    WIDE_SPACES.iter().find_map(|(space, _)| match end {
        End::Start => text.strip_prefix(space.as_bytes()),
        End::Finish => text.strip_suffix(space.as_bytes()),
    })
}

#[cfg_attr(target_pointer_width = "64", inline)]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub fn trim(mut text: &[u8], dialect: Dialect) -> &[u8] {
    for end in [End::Start, End::Finish] {
        while let Some(rest) = without_space(text, end, dialect) {
            text = rest;
        }
    }
    text
}
