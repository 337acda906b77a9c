//! Stage 1: octets to lines with keys and values. Nothing fails here, and every part keeps its
//! place in the source.

pub mod delay;
pub mod join;
pub mod key;
pub mod line;
pub mod pattern;

use std::io::Read;
use std::ops::{Index, Range};

use encoding_rs_io::DecodeReaderBytesBuilder;
use robots_core::Dialect;

use crate::Source;
use line::Fields;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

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

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The part at `range`, counted from this span's start.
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

/// One of the sources.
pub struct File {
    pub name: String,
    pub text: Span,
    pub lines: Range<usize>,
    pub has_utf16_mark: bool,
}

/// The lines of one or more files.
pub struct Document {
    pub dialect: Dialect,
    pub text: Vec<u8>,
    pub files: Vec<File>,
    pub lines: Vec<Line>,
}

impl Document {
    pub fn parse(sources: &[Source], dialect: Dialect) -> Self {
        let mut document = Self { dialect, text: Vec::new(), files: Vec::new(), lines: Vec::new() };
        sources.iter().for_each(|source| document.add(source));
        document
    }

    pub fn lines_of(&self, file: &File) -> &[Line] {
        &self.lines[file.lines.clone()]
    }

    fn add(&mut self, source: &Source) {
        let mut start = self.text.len();
        if self.dialect == Dialect::Google {
            self.text.extend(source.bytes());
        } else {
            let mut decoder =
                DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source.bytes());
            decoder.read_to_end(&mut self.text).expect("reading from memory can't fail");
        }
        start += self.text[start..].iter().zip(UTF8_BOM).take_while(|(a, b)| a == b).count();

        let (text, first_line) = (Span::new(start..self.text.len()), self.lines.len());
        let mut number = 1;
        while start < self.text.len() {
            let rest = &self.text[start..];
            let len = rest.iter().position(|&b| b == b'\n' || b == b'\r').unwrap_or(rest.len());
            let whole = Span::new(start..start + len);
            if let Some(fields) = line::split(&self.text, whole, self.dialect) {
                let (id, file) = (LineId(self.lines.len() as u32), self.files.len() as u32);
                self.lines.push(Line { id, file, number, whole, fields });
            }
            start += len + if rest[len..].starts_with(b"\r\n") { 2 } else { 1 };
            number += 1;
        }
        self.files.push(File {
            name: source.name().to_owned(),
            text,
            lines: first_line..self.lines.len(),
            has_utf16_mark: matches!(source.bytes(), [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]),
        });
    }
}

impl Index<Span> for Document {
    type Output = [u8];

    fn index(&self, span: Span) -> &[u8] {
        &self.text[span.range()]
    }
}

impl Index<LineId> for Document {
    type Output = Line;

    fn index(&self, id: LineId) -> &Line {
        &self.lines[id.0 as usize]
    }
}
