//! Edits that silence a finding.

use super::Lint;
use crate::parse::{Document, Line, Span};

/// Puts `text` in the place of `span`.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub lint: Lint,
    pub span: Span,
    pub text: &'static str,
}

impl Fix {
    pub fn replace(lint: Lint, span: Span, text: &'static str) -> Self {
        Self { lint, span, text }
    }

    /// Removes the key and the value of `line`. A comment stays. With no comment, the whole line goes.
    pub fn remove(lint: Lint, document: &Document, line: &Line) -> Self {
        let Line { whole, fields, .. } = *line;
        let span = match memchr::memchr(b'#', &document[whole]) {
            Some(comment) => Span { end: whole.start + comment as u32, ..fields.content },
            None => match document.text[whole.end as usize..] {
                [b'\r', b'\n', ..] => Span { end: whole.end + 2, ..whole },
                [b'\r' | b'\n', ..] => Span { end: whole.end + 1, ..whole },
                _ => whole,
            },
        };
        Self::replace(lint, span, "")
    }
}

/// `text` with `fixes`, which are in order. One that overlaps an earlier one is left out.
pub fn apply(text: &[u8], fixes: &[Fix]) -> Vec<u8> {
    let mut fixed = Vec::with_capacity(text.len());
    let mut copied = 0;
    for fix in fixes {
        if let Some(before) = text.get(copied..fix.span.range().start) {
            fixed.extend(before);
            fixed.extend(fix.text.bytes());
            copied = fix.span.range().end;
        }
    }
    fixed.extend(&text[copied..]);
    fixed
}
