//! Tells a robots.txt from what servers send in its place.

use core::fmt;

use super::key::{Key, among, known_records, starts_with_any_case};

static PAGE_STARTS: [&str; 8] =
    ["<!doctype", "<html", "<head", "<body", "<script", "<meta", "<?xml", "<div"];

/// The first bytes of gzip, of Zstandard, and of zlib at three of its levels.
static COMPRESSED: [&[u8]; 5] =
    [b"\x1F\x8B", b"\x28\xB5\x2F\xFD", b"\x78\x01", b"\x78\x9C", b"\x78\xDA"];
/// The first bytes of a ZIP archive, of RTF and of PDF. A Word document is a ZIP archive.
static DOCUMENTS: [&[u8]; 3] = [b"PK\x03\x04", b"{\\rtf", b"%PDF-"];

/// The kind of an input that is not a robots.txt. It has no rules, so a table of it allows everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum WrongContent {
    /// An HTML page, such as an error page that came with the status 200.
    Html,
    /// Compressed data, which the caller has to unpack.
    Compressed,
    /// An archive or a word processor's document.
    Document,
    /// Binary data, or text in an encoding that is not read.
    Binary,
    /// Text in which no line has a known key.
    OtherText,
}

impl fmt::Display for WrongContent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Html => "an HTML page",
            Self::Compressed => "compressed data, such as gzip",
            Self::Document => "an archive or a word processor's document",
            Self::Binary => "binary data, or text in an encoding that is not read",
            Self::OtherText => "text without any known key",
        })
    }
}

/// The evidence, from the bytes read so far, of what kind of file this is.
#[derive(Clone, Copy, Default)]
pub struct Signs {
    by_first_bytes: Option<WrongContent>,
    has_line: bool,
    pub has_group: bool,
    has_page_tag: bool,
    starts_with_tag: bool,
    has_known_key: bool,
    has_control: bool,
    is_not_utf8: bool,
    /// How many bytes the last character of UTF-8 still needs.
    continuations: u8,
}

impl Signs {
    /// Takes the start of the file, after any byte-order mark.
    pub fn see_start(&mut self, text: &[u8]) {
        let kinds = [
            (WrongContent::Compressed, COMPRESSED.as_slice()),
            (WrongContent::Document, &DOCUMENTS),
        ];
        let found = kinds.iter().find(|(_, starts)| starts.iter().any(|it| text.starts_with(it)));
        self.by_first_bytes = found.map(|&(content, _)| content);
    }

    /// Takes each byte of the file. Raw deflate and Brotli have no signature, so these are all that
    /// tell them from text.
    pub fn see_byte(&mut self, byte: u8) {
        // Text may have white space, the end-of-file mark of DOS, and a terminal's escape.
        self.has_control |= matches!(byte, 0..=0x08 | 0x0E..=0x19 | 0x1C..=0x1F);
        let is_continuation = byte.leading_ones() == 1;
        self.is_not_utf8 |= is_continuation != (self.continuations > 0);
        let needed = if is_continuation { self.continuations } else { byte.leading_ones() as u8 };
        self.continuations = needed.saturating_sub(1);
    }

    /// Takes each line that is more than space and a comment.
    pub fn see_line(&mut self, kind: Key, key: &[u8], content: &[u8]) {
        self.has_group |= kind == Key::UserAgent;
        self.has_page_tag |= starts_page(content);
        self.starts_with_tag |= !self.has_line && content.starts_with(b"<");
        self.has_known_key |=
            !matches!(kind, Key::Other | Key::Unreadable) || among(key, known_records()).is_some();
        self.has_line = true;
    }

    /// What the file is, if it has no group and shows signs of being something else.
    pub fn wrong_content(&self) -> Option<WrongContent> {
        let is_unknown_text = self.has_line && !self.has_known_key;
        if self.has_group {
            None
        } else if self.by_first_bytes.is_some() {
            self.by_first_bytes
        } else if self.has_page_tag {
            Some(WrongContent::Html)
        } else if self.has_control || (self.is_not_utf8 && is_unknown_text) {
            Some(WrongContent::Binary)
        } else if self.starts_with_tag {
            Some(WrongContent::Html)
        } else {
            is_unknown_text.then_some(WrongContent::OtherText)
        }
    }
}

/// Whether a line starts with one of the tags that open an HTML page.
pub fn starts_page(content: &[u8]) -> bool {
    PAGE_STARTS.iter().any(|tag| starts_with_any_case(content, tag))
}
