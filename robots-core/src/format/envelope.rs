//! The outside of a table: header, section directory and checksum.
//!
//! ```text
//! "RDFA" | version u8 | flags u8 | length u32 | 8 section lengths | sections | CRC-32
//! ```
//!
//! The magic, version, length and checksum keep their places in every format, so that an old
//! reader can tell a newer table from a damaged one.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::bytes::{Reader, skip};
use crate::{Dialect, LoadError};

/// The first bytes of every table.
pub const MAGIC: [u8; 4] = *b"RDFA";
/// The format that this release writes.
pub const VERSION: u8 = 1;
/// The bytes before the section directory.
pub const HEADER_LEN: usize = 10;
/// The bytes after the last section.
pub const CHECKSUM_LEN: usize = 4;

/// Flag: the table holds one agent.
pub const ONE_AGENT: u8 = 1;
/// Flag: the dialect is `google`.
pub const GOOGLE: u8 = 2;

/// The parts of a table, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// Nodes and searches.
    Tries,
    /// Shortcuts to the usual verdict; empty in the `small` layout.
    Gates,
    /// What each agent gets: tries, a gate, a delay and records.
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
}

/// How many sections a table has.
pub const SECTIONS: usize = Section::Origin as usize + 1;

/// The checksum of `bytes`. A lookup table would cost firmware 1 KiB of flash.
pub fn checksum(bytes: &[u8]) -> u32 {
    Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(bytes)
}

/// A table whose version is known to be readable.
#[derive(Clone, Copy)]
pub struct Table<'a>(&'a [u8]);

impl<'a> Table<'a> {
    /// Stands in for the table of a built-in agent. It has no sections.
    pub const EMPTY: Self = Self(&[]);

    /// Accepts the compiler's own output.
    pub const fn trusted(bytes: &'a [u8]) -> Option<Self> {
        match bytes {
            [_, _, _, _, VERSION, ..] => Some(Self(bytes)),
            _ => None,
        }
    }

    /// Accepts bytes from anywhere, if they are a whole table.
    pub fn verified(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if bytes.iter().zip(&MAGIC).any(|(byte, magic)| byte != magic) {
            return Err(LoadError::NotATable);
        }
        let Some(&[.., version, flags, a, b, c, d]) = bytes.first_chunk::<HEADER_LEN>() else {
            return Err(LoadError::Truncated);
        };
        let stated = u64::from(u32::from_le_bytes([a, b, c, d]));
        if stated > bytes.len() as u64 {
            return Err(LoadError::Truncated);
        }
        let whole = bytes.get(..stated as usize).and_then(<[u8]>::split_last_chunk);
        if whole.is_none_or(|(body, sum)| checksum(body) != u32::from_le_bytes(*sum)) {
            return Err(LoadError::Damaged);
        }
        if stated < bytes.len() as u64 {
            return Err(LoadError::TrailingBytes);
        }
        if version > VERSION {
            return Err(LoadError::NewerFormat { version });
        }
        let table = Self::trusted(bytes).ok_or(LoadError::Damaged)?;
        let fills_table = |(len, rest): (usize, &[u8])| rest.len().checked_sub(len);
        if flags & !(ONE_AGENT | GOOGLE) != 0
            || table.locate(Section::Origin).and_then(fills_table) != Some(CHECKSUM_LEN)
        {
            return Err(LoadError::Damaged);
        }
        Ok(table)
    }

    /// The whole table.
    pub const fn bytes(self) -> &'a [u8] {
        self.0
    }

    /// Whether the header has `flag`.
    pub const fn has(self, flag: u8) -> bool {
        matches!(self.0, [_, _, _, _, _, flags, ..] if *flags & flag != 0)
    }

    /// How URLs and names are read.
    pub const fn dialect(self) -> Dialect {
        if self.has(GOOGLE) { Dialect::Google } else { Dialect::Standard }
    }

    /// A section's bytes.
    pub const fn section(self, section: Section) -> &'a [u8] {
        match self.locate(section) {
            Some((len, rest)) => match rest.split_at_checked(len) {
                Some((bytes, _)) => bytes,
                None => &[],
            },
            None => &[],
        }
    }

    /// The table from `offset` in a section to its very end, which lets readers load whole words.
    pub const fn at(self, section: Section, offset: usize) -> Option<&'a [u8]> {
        skip(some!(self.locate(section)).1, offset)
    }

    /// The `origin` option.
    pub fn origin(self) -> Option<&'a str> {
        str::from_utf8(self.section(Section::Origin)).ok().filter(|origin| !origin.is_empty())
    }

    /// A section's length, and the table from its start.
    const fn locate(self, section: Section) -> Option<(usize, &'a [u8])> {
        let mut directory = Reader(some!(skip(self.0, HEADER_LEN)));
        let (mut index, mut before, mut len) = (0, 0usize, 0);
        while index < SECTIONS {
            let size = some!(directory.size());
            if index < section as usize {
                before = before.saturating_add(size);
            } else if index == section as usize {
                len = size;
            }
            index += 1;
        }
        Some((len, some!(skip(directory.0, before))))
    }
}
