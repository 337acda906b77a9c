//! The guard section: what a guard needs beside the rules.
//!
//! ```text
//! offset + 1 of the trie of open paths, or 0 | enforces all u8 | list of the enforced names
//! | list of the exempt names | list of the file names | the text to serve
//! list: blob of blobs
//! ```
//!
//! Format 2 lacks the first line.

use super::bytes::{Reader, Writer, varint_len};
use super::envelope::{Section, Table};
use crate::version::FORMAT_3;

/// What a guard section is written from.
pub struct GuardParts<'p, S> {
    /// The offset of the trie of the paths that anyone may fetch.
    pub open: Option<usize>,
    /// The only names that are refused, if there is such a limit.
    pub enforced: Option<&'p [S]>,
    /// The names that are never refused.
    pub exempt: &'p [S],
    /// The names of the files.
    pub files: &'p [S],
    /// The robots.txt to serve.
    pub text: &'p [u8],
}

impl<S: AsRef<str>> GuardParts<'_, S> {
    /// Writes the section.
    pub fn write(&self, out: &mut impl Writer) {
        out.varint(self.open.map_or(0, |offset| offset + 1));
        out.byte(self.enforced.is_none().into());
        write_list(out, self.enforced.unwrap_or_default());
        write_list(out, self.exempt);
        write_list(out, self.files);
        out.extend(self.text);
    }
}

fn write_list(out: &mut impl Writer, names: &[impl AsRef<str>]) {
    let names = names.iter().map(|name| name.as_ref().as_bytes());
    out.varint(names.clone().map(|name| varint_len(name.len()) + name.len()).sum());
    names.for_each(|name| out.blob(name));
}

/// The guard section of a table.
#[derive(Clone, Copy)]
pub struct GuardSection<'a> {
    /// The offset of the trie of the paths that anyone may fetch.
    pub open: Option<u32>,
    enforced: Option<Reader<'a>>,
    exempt: Reader<'a>,
    files: Reader<'a>,
    /// The robots.txt to serve.
    pub text: &'a [u8],
}

impl<'a> GuardSection<'a> {
    /// Reads the section.
    pub fn read(table: Table<'a>) -> Option<Self> {
        let mut rest = Reader(table.section(Section::Guard));
        let mut open = None;
        let mut enforced = None;
        if table.version() >= FORMAT_3 {
            open = rest.varint()?.checked_sub(1);
            enforced = (rest.byte()? == 0).then_some(Reader(rest.blob()?));
        }
        let exempt = Reader(rest.blob()?);
        let files = Reader(rest.blob()?);
        Some(Self { open, enforced, exempt, files, text: rest.0 })
    }

    /// Whether the crawler of this name passes whatever the rules say.
    pub fn exempts(&self, name: &[u8]) -> bool {
        let has_name = |mut list: Reader<'_>| {
            core::iter::from_fn(|| list.blob()).any(|listed| listed.eq_ignore_ascii_case(name))
        };
        !self.enforced.is_none_or(has_name) || has_name(self.exempt)
    }

    /// The name of the file at this position.
    pub fn file(mut self, position: usize) -> Option<&'a str> {
        core::iter::from_fn(|| self.files.text()).nth(position)
    }
}
