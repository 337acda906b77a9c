//! Reads what a `Content-Signal` or a `Content-Usage` line says about the uses of content.

use robots_core::internal::usage::{LABELS, USES};
use robots_core::{ContentUse, Preference};

use super::dictionary::{self, Pair};
use super::key::Key;
use super::pattern::Pattern;
use super::{Document, Line, LineId, Span};
use crate::prelude::*;

/// The kinds of line that state preferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    /// Cloudflare's Content Signals Policy.
    Signal,
    /// The IETF's draft-ietf-aipref-attach.
    Usage,
}

impl Notation {
    pub const ALL: [Self; 2] = [Self::Signal, Self::Usage];

    pub fn key(self) -> &'static str {
        if self == Self::Signal { "Content-Signal" } else { "Content-Usage" }
    }

    /// The label of each use.
    pub fn labels(self) -> [&'static str; USES] {
        if self == Self::Signal { LABELS } else { ["train-ai", "ai-use", "search"] }
    }

    /// The words for yes and for no.
    pub fn words(self) -> [&'static str; 2] {
        if self == Self::Signal { ["yes", "no"] } else { ["y", "n"] }
    }

    /// The number of the use that `label` stands for.
    pub fn use_of(self, label: &[u8]) -> Option<usize> {
        self.labels().iter().position(|known| self.is_spelt(label, known))
    }

    /// The preference that `word` stands for.
    pub fn preference_of(self, word: &[u8]) -> Option<Preference> {
        let mut known = self.words().into_iter().zip([Preference::Yes, Preference::No]);
        known.find(|(known, _)| self.is_spelt(word, known)).map(|(_, preference)| preference)
    }

    fn is_spelt(self, text: &[u8], known: &str) -> bool {
        text == known.as_bytes()
            || self == Self::Signal && text.eq_ignore_ascii_case(known.as_bytes())
    }
}

/// One such line.
pub struct Statement<'d> {
    pub line: LineId,
    pub notation: Notation,
    /// A line without a path has a pattern of length zero that matches everything.
    pub pattern: Pattern<'d>,
    /// Each label with its value, or else the place at which a `Content-Usage` stops parsing.
    pub pairs: Result<Vec<(Span, Span)>, Span>,
    /// The preference for each use, or `None` where the line leaves the use to shorter lines.
    pub says: [Option<Preference>; USES],
    /// The narrowest `use` of a `Content-Signal`.
    pub content_use: Option<ContentUse>,
    /// A word of a `Content-Signal` that was meant as a path, but is not read as one.
    pub stray_path: Option<Span>,
}

impl<'d> Statement<'d> {
    /// `None` if `line` is of another kind.
    pub fn of(document: &'d Document<'_>, line: &Line) -> Option<Self> {
        let key = Some(&document[line.fields.key]).filter(|_| line.fields.kind == Key::Other)?;
        let is_key = |notation: &Notation| key.eq_ignore_ascii_case(notation.key().as_bytes());
        let notation = Notation::ALL.into_iter().find(is_key)?;

        let value = &document[line.fields.value];
        let has_path = value.starts_with(b"/");
        let path_len = value.iter().take_while(|byte| has_path && !is_space(byte)).count();
        let everything = Pattern { tokens: b"/".into(), length: 0 };
        let pattern = Pattern::new(&value[..path_len], document.dialect).unwrap_or(everything);

        let start = path_len + value[path_len..].iter().take_while(|byte| is_space(byte)).count();
        let text = &value[start..];
        let span = line.fields.value.part(start..value.len());
        let pairs = match notation {
            Notation::Signal => Ok(signal_pairs(text)),
            Notation::Usage => dictionary::parse(text).map_err(|at| span.part(at..text.len())),
        };
        let locate = |(label, value): Pair| (span.part(label), span.part(value));
        let pairs = pairs.map(|pairs| Vec::from_iter(pairs.into_iter().map(locate)));

        // The longest `Content-Usage` decides every use, also those that it leaves out.
        let mut says = [(notation == Notation::Usage).then_some(Preference::Unknown); USES];
        for &(label, value) in pairs.iter().flatten() {
            if let Some(number) = notation.use_of(&document[label]) {
                let preference = notation.preference_of(&document[value]);
                says[number] = match notation {
                    Notation::Signal => says[number].max(preference),
                    Notation::Usage => Some(preference.unwrap_or_default()),
                };
            }
        }

        let signals = pairs.iter().flatten().filter(|_| notation == Notation::Signal);
        let uses = signals
            .clone()
            .filter_map(|&(label, value)| content_use(&document[label], &document[value]));
        let mut content_use = uses.max_by_key(|&it| it as u8);
        // Such a line was meant for a part of the site, so it must not grant all of it.
        let stray_path =
            signals.map(|&(label, _)| label).find(|&label| document[label].contains(&b'/'));
        if stray_path.is_some() {
            says = says.map(|said| said.filter(|&it| it != Preference::Yes));
            content_use = content_use.filter(|&it| it != ContentUse::Full);
        }
        Some(Self { line: line.id, notation, pattern, pairs, says, content_use, stray_path })
    }
}

/// What a pair of a `Content-Signal` says, if it is a sound `use`.
pub fn content_use(label: &[u8], value: &[u8]) -> Option<ContentUse> {
    let known = [
        ("full", ContentUse::Full),
        ("reference", ContentUse::Reference),
        ("immediate", ContentUse::Immediate),
    ];
    let found = known.into_iter().find(|(word, _)| value.eq_ignore_ascii_case(word.as_bytes()));
    found.filter(|_| label.eq_ignore_ascii_case(b"use")).map(|(_, content_use)| content_use)
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Pairs stand between commas, semicolons or spaces, and space is allowed around their `=`.
fn signal_pairs(text: &[u8]) -> Vec<Pair> {
    let past = |at: usize, is_in: &dyn Fn(&u8) -> bool| {
        at + text[at..].iter().take_while(|byte| is_in(byte)).count()
    };
    let is_separator = |byte: &u8| is_space(byte) || matches!(byte, b',' | b';');
    let mut pairs = Vec::new();
    let mut at = past(0, &is_separator);
    while at < text.len() {
        let label = at..past(at, &|byte| !is_separator(byte) && *byte != b'=');
        let sign = past(label.end, &is_space);
        let mut value = label.end..label.end;
        if text.get(sign) == Some(&b'=') {
            let start = past(sign + 1, &is_space);
            value = start..past(start, &|byte| !is_separator(byte));
        }
        at = past(value.end, &is_separator);
        pairs.push((label, value));
    }
    pairs
}
