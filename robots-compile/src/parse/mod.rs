//! Stage 1: octets to lines with keys and values. Nothing fails here, and every part keeps its
//! place in the source.

pub mod content;
mod dictionary;
pub mod line;
pub mod pattern;
pub mod usage;

use alloc::borrow::Cow;
use core::ops::{Index, Range};

use memchr::{memchr2, memchr3};
use robots_core::Dialect;
pub use robots_stream::internal::{delay, key, marks};

use line::Fields;

use crate::prelude::*;

/// The name of the file that the `block` option stands for.
pub const BLOCK_FILE: &str = "block";

/// Room for lines is reserved by a file's size, up to a limit, since a large file may be one line.
const USUAL_LINE_LEN: usize = 28;
const MAX_RESERVED_LINES: usize = 512;

/// A range of a [`Document`]'s text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The part at `range`, counted from this span's start.
    #[inline]
    pub fn part(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start as u32, end: self.start + range.end as u32 }
    }
}

/// A position in [`Document::lines`]. Earlier lines have lower ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(pub u32);

/// A line that holds more than space and a comment.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub id: LineId,
    /// Its position in [`Document::files`].
    pub file: u32,
    pub number: u32,
    /// All of it, without the line end.
    pub whole: Span,
    pub fields: Fields,
}

/// The bytes of a robots.txt, and the name that messages give it.
#[derive(Clone, Copy)]
pub struct Input<'s> {
    pub name: &'s str,
    pub bytes: &'s [u8],
}

/// One of the inputs, once it is parsed.
pub struct File<'s> {
    pub name: &'s str,
    pub text: Span,
    pub lines: Range<usize>,
    /// Whether the `block` option wrote it, and not the user.
    pub is_block: bool,
    pub has_utf16_mark: bool,
    pub has_twice_encoded_mark: bool,
}

/// The lines of one or more files.
pub struct Document<'s> {
    pub dialect: Dialect,
    /// The text of all files. It is borrowed if there is one file and that needs no decoding.
    pub text: Cow<'s, [u8]>,
    pub files: Vec<File<'s>>,
    pub lines: Vec<Line>,
}

impl<'s> Document<'s> {
    pub fn parse(inputs: &[Input<'s>], dialect: Dialect) -> Self {
        Self::blocking(None, inputs, dialect)
    }

    /// The inputs, after the file that the `block` option stands for.
    pub fn blocking(block: Option<String>, inputs: &[Input<'s>], dialect: Dialect) -> Self {
        let mut document =
            Self { dialect, text: Cow::default(), files: Vec::new(), lines: Vec::new() };
        if let Some(block) = block {
            document.add(BLOCK_FILE, block.into_bytes().into());
            document.files[0].is_block = true;
        }
        inputs.iter().for_each(|input| document.add(input.name, input.bytes.into()));
        document
    }

    pub fn is_in_block(&self, line: &Line) -> bool {
        self.files[line.file as usize].is_block
    }

    pub fn lines_of(&self, file: &File) -> &[Line] {
        &self.lines[file.lines.clone()]
    }

    fn add(&mut self, name: &'s str, bytes: Cow<'s, [u8]>) {
        let has_utf16_mark = marks::is_utf16(&bytes);
        let mut start = self.text.len();
        let decoded = match &*bytes {
            _ if self.dialect == Dialect::Google => bytes,
            [0xFF, 0xFE, units @ ..] => from_utf16(units, u16::from_le_bytes).into(),
            [0xFE, 0xFF, units @ ..] => from_utf16(units, u16::from_be_bytes).into(),
            _ => bytes,
        };
        if start == 0 {
            self.text = decoded
        } else {
            self.text.to_mut().extend(&*decoded)
        }
        let (text, without_second_mark) = marks::skip(&self.text[start..]);
        let has_twice_encoded_mark = without_second_mark.is_some();
        let text = without_second_mark.filter(|_| self.dialect != Dialect::Google).unwrap_or(text);
        start = self.text.len() - text.len();

        let text = Span::new(start..self.text.len());
        let first_line = self.lines.len();
        let all = &*self.text;
        let file = self.files.len() as u32;
        let mut number = 1;
        self.lines.reserve((text.range().len() / USUAL_LINE_LEN).min(MAX_RESERVED_LINES));
        while start < all.len() {
            let rest = &all[start..];
            let uncommented = memchr3(b'\n', b'\r', b'#', rest).unwrap_or(rest.len());
            let len = match &rest[uncommented..] {
                comment @ [b'#', ..] => {
                    uncommented + memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())
                }
                _ => uncommented,
            };
            let whole = Span::new(start..start + len);
            let uncommented = whole.part(0..uncommented);
            if let Some(fields) = line::split_uncommented(all, uncommented, self.dialect) {
                let id = LineId(self.lines.len() as u32);
                self.lines.push(Line { id, file, number, whole, fields });
            }
            start += len + if rest[len..].starts_with(b"\r\n") { 2 } else { 1 };
            number += 1;
        }
        self.files.push(File {
            name,
            text,
            lines: first_line..self.lines.len(),
            is_block: false,
            has_utf16_mark,
            has_twice_encoded_mark,
        });
    }
}

/// UTF-16 as UTF-8. What does not decode, an odd last byte included, becomes U+FFFD.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let characters = characters.chain(odd.iter().map(|_| None));
    String::from_iter(characters.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER))).into_bytes()
}

impl Index<Span> for Document<'_> {
    type Output = [u8];

    fn index(&self, span: Span) -> &[u8] {
        &self.text[span.range()]
    }
}

impl Index<LineId> for Document<'_> {
    type Output = Line;

    fn index(&self, id: LineId) -> &Line {
        &self.lines[id.0 as usize]
    }
}
