//! Makes a file's octets safe to hand on as text.

use alloc::borrow::Cow;
use core::fmt::Write;

pub use robots_stream::internal::key::starts_with_any_case;

use crate::prelude::*;

/// For names of files, and for output that programs read: what would move a cursor or reorder text is spelt out.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), |out, byte| write!(out, "\\x{byte:02X}"))
}

/// `visible`, with the tab spelt out too: for a quote in a message, or a tab-separated field.
pub fn visible_field(bytes: impl AsRef<[u8]>) -> String {
    visible(bytes).replace('\t', "\\x09")
}

/// For tables, whose text ends up in URLs, HTTP headers and logs: the same is percent-encoded.
pub fn stored(bytes: &[u8]) -> Cow<'_, str> {
    let is_printable = bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    match str::from_utf8(bytes) {
        Ok(text) if is_printable => text.into(),
        _ => escape(bytes, |out, byte| write!(out, "%{byte:02X}")).into(),
    }
}

fn escape(bytes: &[u8], spell: fn(&mut String, u8) -> core::fmt::Result) -> String {
    let mut out = String::with_capacity(bytes.len());
    let spell_all = |out: &mut String, bytes: &[u8]| {
        bytes.iter().for_each(|&byte| spell(out, byte).expect("a String takes any text"));
    };
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_unsafe(character) {
                spell_all(&mut out, character.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                out.push(character);
            }
        }
        spell_all(&mut out, chunk.invalid());
    }
    out
}

fn is_unsafe(character: char) -> bool {
    let breaks_or_reorders = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_unseen = matches!(character, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}');
    (character.is_control() && character != '\t') || breaks_or_reorders || is_unseen
}

/// `visible_field`, cut to about a line of a terminal. All input that a message shows goes through this,
/// since one line of a file may have megabytes.
pub fn excerpt(bytes: impl AsRef<[u8]>) -> String {
    const MOST: usize = 100;
    let bytes = bytes.as_ref();
    let end = char_boundary(bytes, MOST);
    // An escape takes four characters for one byte, so the text is cut once more.
    let text = visible_field(&bytes[..end]);
    let shown = &text[..char_boundary(text.as_bytes(), MOST)];
    format!("{shown}{}", if end < bytes.len() || shown.len() < text.len() { "…" } else { "" })
}

/// An `excerpt` in quotes.
pub fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("`{}`", excerpt(bytes))
}

/// The position nearest after `at` that does not split a UTF-8 sequence.
pub fn char_boundary(bytes: &[u8], at: usize) -> usize {
    let at = at.min(bytes.len());
    at + bytes[at..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
}

/// The first few of `items`, and how many more there are.
pub fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 3;
    let more = items.len().saturating_sub(MOST);
    let first = Vec::from_iter(items.take(MOST)).join(", ");
    if more == 0 { first } else { format!("{first} and {more} more") }
}
