//! A finding, and the places that it points at.

use std::ops::Range;

use super::Lint;
use crate::parse::{Document, Line, Span};
use crate::text::{char_boundary, visible};

/// One thing that a lint found. It displays as a compiler's warning does, with an excerpt.
///
/// In all of its text, bytes that are not UTF-8 and control characters, but for a tab in an
/// excerpt, are spelt `\xNN`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(super) lint: Lint,
    pub(super) message: String,
    pub(super) help: String,
    pub(super) location: Location,
    pub(super) related: Vec<(Location, &'static str)>,
}

impl Finding {
    /// Which lint found it.
    pub fn lint(&self) -> Lint {
        self.lint
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it, in one line.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Other lines that take part, such as the rules that beat a dead one, each with a label.
    pub fn related(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.related.iter().map(|(location, label)| (location, *label))
    }
}

/// A place in a robots.txt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    file: String,
    line: u32,
    column: u32,
    excerpt: String,
    pub(super) highlight: Range<usize>,
}

impl Location {
    /// The place of `span`, which lies in `line`.
    pub(crate) fn new(document: &Document, line: &Line, span: Span) -> Self {
        const BEFORE: usize = 60;
        const WITHIN: usize = 160;
        const AFTER: usize = 40;
        let before = &document.text[line.whole.start as usize..span.start as usize];
        let within = &document[span];
        let after = &document.text[span.end as usize..line.whole.end as usize];

        let from =
            if before.len() > BEFORE { char_boundary(before, before.len() - BEFORE) } else { 0 };
        let mut excerpt = if from > 0 { "…".to_owned() } else { String::new() };
        excerpt += &visible(&before[from..]);
        let start = excerpt.len();
        let shown_within = char_boundary(within, WITHIN);
        excerpt += &visible(&within[..shown_within]);
        let highlight = start..excerpt.len();
        let shown_after =
            if shown_within == within.len() { char_boundary(after, AFTER) } else { 0 };
        excerpt += &visible(&after[..shown_after]);
        if shown_within + shown_after < within.len() + after.len() {
            excerpt.push('…');
        }

        let column = String::from_utf8_lossy(before).chars().count() as u32 + 1;
        let file = visible(&document.files[line.file as usize].name);
        Self { file, line: line.number, column, excerpt, highlight }
    }

    /// The place of all that `line` says.
    pub(crate) fn of_line(document: &Document, line: &Line) -> Self {
        Self::new(document, line, line.fields.content)
    }

    /// The name of the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from one.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The character in that line, counted from one.
    pub fn column(&self) -> u32 {
        self.column
    }

    /// The text of the line, shortened around the place if it is long.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}
