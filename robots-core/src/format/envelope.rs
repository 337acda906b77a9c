//! The outside of a table: header, section directory and checksum.
//!
//! ```text
//! "RDFA" | version u8 | flags u8 | length u32 | the length of each section | sections | CRC-32
//! ```
//!
//! The magic, version, length and checksum keep their places in every format, so that an old
//! reader can tell a newer table from a damaged one.

use super::bytes::{Reader, Writer, skip, varint_len};
pub use super::checksum::{checksum, checksum_of};
use crate::dialect::Dialect;
use crate::error::LoadError;
use crate::url::escaping::Escaping;
use crate::version::{FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4, NEWEST};

/// The first bytes of every table.
pub const MAGIC: [u8; 4] = *b"RDFA";
/// The bytes before the section directory.
pub const HEADER_LEN: usize = 10;
/// The bytes after the last section.
pub const CHECKSUM_LEN: usize = 4;

/// Flag: the table holds one agent.
pub const ONE_AGENT: u8 = 1;
/// Flag: the dialect is `google`.
pub const GOOGLE: u8 = 2;
/// The flags that format 1 has.
const FIRST_FLAGS: u8 = ONE_AGENT | GOOGLE;
/// Flag: profiles have use preferences.
pub const USAGE: u8 = 4;
/// Flag: the table has the section of a guard.
pub const GUARD: u8 = 8;
/// Flag: the table holds many sites, and has their index in place of sections.
pub const SITES: u8 = 16;
/// Flag: the guard holds robots that it does not know to the rules of `*`.
pub const UNLISTED: u8 = 32;
/// Flag: in place of sections, it has what a crawler knows about one site's fetches. With
/// [`ONE_AGENT`] it is a `FixedRules`, and without it a `CachedRobots`.
pub const CACHED: u8 = 64;
/// Flag, from format 4: the guard passes some named crawler with other preferences than those of `*`.
pub const SIGNAL_VARIES: u8 = 128;

/// The parts of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// Nodes and searches.
    Tries,
    /// Shortcuts to the usual verdict; the `small` layout has none.
    Prefilters,
    /// What each agent gets: tries, a prefilter, a DFA, a delay and records.
    Profiles,
    /// Names, and the profile of each.
    Names,
    /// Sitemap URLs.
    Sitemaps,
    /// The keys and values of other records.
    Records,
    /// Lines and text of rules; empty without `explain`.
    Rules,
    /// The site that the file came from; empty if not given.
    Origin,
    /// What a guard needs beside the rules. Before format 3, only a table with the flag [`GUARD`]
    /// lists it.
    Guard,
    /// The DFAs, from format 3.
    Dfas,
    /// A prefilter for the words of a User-Agent header, from format 4.
    NamePrefilter,
}

impl Section {
    /// All sections, in the order in which they are stored.
    pub const ALL: [Self; 11] = {
        use Section::*;
        [
            Tries,
            Prefilters,
            Profiles,
            Names,
            Sitemaps,
            Records,
            Rules,
            Origin,
            Guard,
            Dfas,
            NamePrefilter,
        ]
    };

    /// How many sections a table with this version and these flags lists.
    const fn count(version: u8, flags: u8) -> usize {
        match version {
            FORMAT_4.. => Self::ALL.len(),
            FORMAT_3 => Self::NamePrefilter as usize,
            _ => Self::Guard as usize + (flags & GUARD != 0) as usize,
        }
    }
}

/// The header of a table that has `len` bytes in all.
pub fn header(flags: u8, len: u32) -> [u8; HEADER_LEN] {
    let [r, d, f, a] = MAGIC;
    let [first, second, third, fourth] = len.to_le_bytes();
    [r, d, f, a, NEWEST, flags, first, second, third, fourth]
}

/// The length that the header at the start of `bytes` states.
pub fn stated_len(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk::<HEADER_LEN>()?.last_chunk().copied().map(u32::from_le_bytes)
}

/// A whole table, in the buffer that `with_capacity` makes.
pub fn write<'s, W: Writer + AsRef<[u8]>>(
    flags: u8,
    content: impl Fn(Section) -> &'s [u8],
    with_capacity: impl FnOnce(usize) -> W,
) -> W {
    let sections = Section::ALL.into_iter().map(&content);
    let body: usize = sections.clone().map(|bytes| varint_len(bytes.len()) + bytes.len()).sum();
    let len = HEADER_LEN + body + CHECKSUM_LEN;
    let mut out = with_capacity(len);
    out.extend(&header(flags, len as u32));
    sections.clone().for_each(|bytes| out.varint(bytes.len()));
    sections.for_each(|bytes| out.extend(bytes));
    let sum = checksum(out.as_ref());
    out.extend(&sum.to_le_bytes());
    out
}

/// The bytes of a table, in a format that this release reads.
#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [u8]);

impl<'a> Table<'a> {
    /// Accepts bytes from anywhere, if they are a whole table of any kind.
    pub fn sealed(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if bytes.iter().zip(&MAGIC).any(|(byte, magic)| byte != magic) {
            return Err(LoadError::NotATable);
        }
        let stated = stated_len(bytes).map(u64::from).filter(|&len| len <= bytes.len() as u64);
        let stated = stated.ok_or(LoadError::Truncated)? as usize;
        let whole = bytes.get(..stated).and_then(<[u8]>::split_last_chunk);
        if whole.is_none_or(|(body, sum)| checksum(body) != u32::from_le_bytes(*sum)) {
            return Err(LoadError::Damaged);
        }
        if stated < bytes.len() {
            return Err(LoadError::TrailingBytes);
        }
        let table = Self(bytes);
        let known_flags = match table.version() {
            0 => return Err(LoadError::Damaged),
            FORMAT_1 => FIRST_FLAGS,
            FORMAT_2 => FIRST_FLAGS | USAGE | GUARD | SITES,
            FORMAT_3 => !SIGNAL_VARIES,
            FORMAT_4 => u8::MAX,
            version => return Err(LoadError::NewerFormat { version }),
        };
        if table.has(!known_flags) { Err(LoadError::Damaged) } else { Ok(table) }
    }

    /// Accepts bytes from anywhere, if they are the whole table of one site.
    pub fn verified(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let table = Self::sealed(bytes)?;
        if table.has(SITES) {
            return Err(LoadError::ManySites);
        } else if table.has(CACHED) {
            return Err(LoadError::Cached);
        }
        let after_sections = table.directory().map(|it| it.after(Section::ALL.len()));
        match after_sections.and_then(|end| bytes.len().checked_sub(end)) {
            Some(CHECKSUM_LEN) => Ok(table),
            _ => Err(LoadError::Damaged),
        }
    }

    /// The format's version.
    pub const fn version(self) -> u8 {
        if let [_, _, _, _, version, ..] = self.0 { *version } else { 0 }
    }

    /// The flags of the header.
    #[inline]
    pub const fn flags(self) -> u8 {
        if let [_, _, _, _, _, flags, ..] = self.0 { *flags } else { 0 }
    }

    /// Whether the header has any of `flags`.
    #[inline]
    pub const fn has(self, flags: u8) -> bool {
        self.flags() & flags != 0
    }

    /// How URLs and names are read.
    pub const fn dialect(self) -> Dialect {
        if self.has(GOOGLE) { Dialect::Google } else { Dialect::Standard }
    }

    /// What is done to the escapes of a path.
    pub const fn escaping(self) -> Escaping {
        if self.has(GOOGLE) { Escaping::Verbatim } else { self.canonical_escaping() }
    }

    /// The canonical form of the table's format, in which a guard reads a path in either dialect.
    pub const fn canonical_escaping(self) -> Escaping {
        if self.version() < FORMAT_4 { Escaping::BeforeFormat4 } else { Escaping::Canonical }
    }

    /// Reads where the sections are.
    pub const fn directory(self) -> Option<Directory> {
        let mut lengths = Reader(some!(skip(self.0, HEADER_LEN)));
        let mut ends = [0; Section::ALL.len()];
        let mut unfilled = &mut ends as &mut [usize];
        let mut listed = Section::count(self.version(), self.flags());
        let mut end = 0usize;
        while let [its_end, rest @ ..] = unfilled {
            if listed > 0 {
                end = some!(end.checked_add(some!(lengths.size())));
                listed -= 1;
            }
            *its_end = end;
            unfilled = rest;
        }
        Some(Directory { first_start: self.0.len() - lengths.0.len(), ends })
    }

    /// A section's bytes.
    pub fn section(self, section: Section) -> &'a [u8] {
        let bytes = self.directory().and_then(|it| self.0.get(it.start(section)..it.end(section)));
        bytes.unwrap_or_default()
    }

    /// The table from `offset` in a section to its very end, which lets readers load whole words.
    pub fn at(self, section: Section, offset: usize) -> Option<&'a [u8]> {
        self.0.get(self.directory()?.start(section).checked_add(offset)?..)
    }

    /// The `origin` option.
    pub fn origin(self) -> Option<&'a str> {
        str::from_utf8(self.section(Section::Origin)).ok().filter(|origin| !origin.is_empty())
    }
}

/// Where the sections of a table are.
pub struct Directory {
    first_start: usize,
    /// Counted from the start of the first section.
    ends: [usize; Section::ALL.len()],
}

impl Directory {
    /// The offset in the table at which `section` starts.
    #[inline]
    pub const fn start(&self, section: Section) -> usize {
        self.after(section as usize)
    }

    /// Whether `section` has no bytes.
    #[inline]
    pub const fn is_empty(&self, section: Section) -> bool {
        self.start(section) == self.end(section)
    }

    #[inline]
    const fn end(&self, section: Section) -> usize {
        self.after(section as usize + 1)
    }

    #[inline]
    const fn after(&self, sections: usize) -> usize {
        match self.ends.split_at_checked(sections) {
            Some(([.., end], _)) => self.first_start.saturating_add(*end),
            _ => self.first_start,
        }
    }
}
