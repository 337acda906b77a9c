//! The names section: a hash table from the first word of a name to its profile.
//!
//! ```text
//! first entry | shape u8 | (buckets + 1) starts | entries
//! entry: blob of the name | varint of profile offset << 5 | reach << 3 | group
//! ```
//!
//! The first entry is the default agent. In the table of one agent, it is that agent and the
//! section ends there.

use super::bytes::{Reader, Writer, number_at, to_usize, width_of};
use crate::group::Group;
use crate::names::{is_name_byte, same_words};

/// Shape: the base-2 logarithm of the number of buckets.
const BUCKET_BITS: u8 = 0x1F;
/// Shape: where the width of the starts, less one, begins.
const WIDTH_SHIFT: u8 = 5;

/// Where in a User-Agent header a name counts as found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Nowhere: people's headers have it too.
    Never,
    /// At the start, or after `compatible;`.
    Plain,
    /// At the start of any word, except after `like`.
    Distinctive,
    /// The same, and digits may follow it, as a crawler that numbers its machines sends them.
    Numbered,
}

/// A name, and what it resolves to.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The name as the file first spells it; empty for the default agent.
    pub name: &'a [u8],
    value: u32,
    /// The table from this entry on.
    pub(super) from_start: &'a [u8],
}

impl<'a> Entry<'a> {
    /// Writes an entry.
    pub fn write(out: &mut impl Writer, name: &[u8], profile: usize, reach: Reach, group: Group) {
        let group = match group {
            Group::Named => 0,
            Group::Family => 1,
            Group::Default => 2,
            Group::Exempt => 3,
            Group::Missing => 4,
        };
        out.blob(name);
        out.varint(profile << 5 | (reach as usize) << 3 | group);
    }

    /// Reads an entry.
    #[inline]
    pub const fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let from_start = reader.0;
        Some(Self { from_start, name: some!(reader.blob()), value: some!(reader.varint()) })
    }

    /// The offset of the profile in its section.
    pub const fn profile_offset(self) -> Option<usize> {
        to_usize(self.value >> 5)
    }

    /// Where a header may have the name.
    pub const fn reach(self) -> Reach {
        match self.value >> 3 & 3 {
            1 => Reach::Plain,
            2 => Reach::Distinctive,
            3 => Reach::Numbered,
            _ => Reach::Never,
        }
    }

    /// Why the name gets that profile.
    pub const fn group(self) -> Group {
        match self.value & 7 {
            0 => Group::Named,
            1 => Group::Family,
            2 => Group::Default,
            3 => Group::Exempt,
            _ => Group::Missing,
        }
    }
}

/// The length and the case-blind hash of the run of name bytes that starts `text`.
#[inline]
pub fn first_word(text: &[u8]) -> (usize, u32) {
    let mut len = 0;
    let mut hash = 0u32;
    for &byte in text.iter().take_while(|&&byte| is_name_byte(byte)) {
        hash = hash.wrapping_mul(33).wrapping_add(u32::from(byte | 0x20));
        len += 1;
    }
    (len, hash)
}

/// The bucket of a hash, among `1 << bits`.
#[inline]
pub fn bucket_of(hash: u32, bits: u8) -> u32 {
    hash.wrapping_mul(0x9E37_79B1) >> 1 >> (31 - (bits & BUCKET_BITS))
}

/// The hash table.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    bits: u8,
    width: u8,
    starts: &'a [u8],
    entries: &'a [u8],
}

impl<'a> Index<'a> {
    /// Writes what follows the first entry. `starts` has the offset of each bucket in `entries`,
    /// then their end, and the number of buckets is a power of two.
    pub fn write(out: &mut impl Writer, starts: &[usize], entries: &[u8]) {
        let width = width_of(starts.iter().copied());
        out.byte((starts.len() - 1).trailing_zeros() as u8 | (width - 1) << WIDTH_SHIFT);
        out.numbers(width, starts.iter().copied());
        out.extend(entries);
    }

    /// Finds the index of a table that holds all agents, given that table from its names on.
    #[inline]
    pub const fn read(names: &'a [u8]) -> Option<Self> {
        let mut rest = Reader(names);
        some!(Entry::read(&mut rest));
        let shape = some!(rest.byte());
        let bits = shape & BUCKET_BITS;
        let width = (shape >> WIDTH_SHIFT & 3) + 1;
        let starts = rest.0;
        some!(rest.take(some!(some!(to_usize((1 << bits) + 1)).checked_mul(width as usize))));
        Some(Self { bits, width, starts, entries: rest.0 })
    }

    /// Whether an entry has this cut name, given how many bytes of the table follow the index. Unlike
    /// [`candidates`](Self::candidates), it reads every entry, and works in a constant.
    pub const fn has(&self, name: &[u8], bytes_after: usize) -> bool {
        let mut rest = Reader(self.entries);
        while rest.0.len() > bytes_after
            && let Some(entry) = Entry::read(&mut rest)
        {
            if same_words(entry.name, name) {
                return true;
            }
        }
        false
    }

    /// The entries whose first word may have this hash.
    #[inline]
    pub fn candidates(&self, hash: u32) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let bucket = bucket_of(hash, self.bits) as usize;
        self.between(bucket, bucket.wrapping_add(1))
    }

    /// Every entry but the first.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.between(0, (1u32 << self.bits) as usize)
    }

    #[inline]
    fn between(&self, from: usize, to: usize) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let rest = |bucket| self.entries.get(number_at(self.starts, self.width, bucket)?..);
        let (from, to) = rest(from).zip(rest(to)).unwrap_or_default();
        let mut reader = Reader(from);
        core::iter::from_fn(move || {
            (reader.0.len() > to.len()).then(|| Entry::read(&mut reader))?
        })
    }
}
