//! Where the parts of one agent are in its table.
//!
//! Finding them takes reading the directory, an entry and a profile. They are kept as offsets and
//! not as slices, so that whoever owns a table can keep them beside it.

use super::bytes::{Reader, skip};
use super::envelope::{Section, Table};
use super::index::Entry;
use super::prefilter::Prefilter;
use super::profile::Profile;
use crate::dialect::Dialect;
use crate::target::WIDE;
use crate::url::escaping::Escaping;

/// A distance from the start of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset(u32);

impl Offset {
    /// The first byte of a table.
    pub const START: Self = Self(0);
    /// Stands for a part that an agent does not have. It lies past the end of every table.
    pub const NONE: Self = Self(u32::MAX);

    /// The offset of `rest`, which runs to the end of `table`.
    const fn of(rest: &[u8], table: Table<'_>) -> Self {
        Self(table.0.len().wrapping_sub(rest.len()) as u32)
    }

    /// The offset that lies `distance` after `start`, if that is inside `table`.
    const fn within(table: Table<'_>, start: usize, distance: usize) -> Option<Self> {
        Some(Self::of(some!(skip(some!(skip(table.0, start)), distance)), table))
    }

    /// `table` from here to its end; nothing for [`NONE`](Self::NONE).
    #[inline]
    pub const fn in_table(self, table: Table<'_>) -> &[u8] {
        match skip(table.0, self.0 as usize) {
            Some(rest) => rest,
            None => &[],
        }
    }
}

/// The offsets that an agent's lookups start from.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub(crate) dfa: Offset,
    pub(crate) prefilter: Offset,
    pub(crate) name_prefilter: Offset,
    /// Nearly every agent has one trie, so the first is found ahead of time.
    pub(crate) first_trie: Offset,
    pub(crate) has_more_tries: bool,
    pub(crate) tries_section: Offset,
    pub(crate) profile: Offset,
    pub(crate) entry: Offset,
    pub(crate) escaping: Escaping,
    /// Whether `/robots.txt` is allowed whatever the tries say.
    pub(crate) exempts_itself: bool,
}

impl Place {
    /// The place of an agent that has nothing, not even a name.
    pub(crate) const NOWHERE: Self = Self {
        dfa: Offset::NONE,
        prefilter: Offset::NONE,
        name_prefilter: Offset::NONE,
        first_trie: Offset::NONE,
        has_more_tries: false,
        tries_section: Offset::NONE,
        profile: Offset::NONE,
        entry: Offset::NONE,
        escaping: Escaping::Canonical,
        exempts_itself: true,
    };

    /// The place of the only agent of a table, or of its default agent.
    pub const fn first(table: Table<'_>) -> Option<Self> {
        Self::of(table, None)
    }

    /// The place of the agent of `entry`, or else of the table's first entry.
    pub(crate) const fn of(table: Table<'_>, entry: Option<Entry<'_>>) -> Option<Self> {
        let directory = some!(table.directory());
        let entry = match entry {
            Some(entry) => entry,
            None => {
                let names = some!(skip(table.0, directory.start(Section::Names)));
                some!(Entry::read(&mut Reader(names)))
            }
        };
        let profiles = some!(skip(table.0, directory.start(Section::Profiles)));
        let bytes = some!(skip(profiles, some!(entry.profile_offset())));
        let profile = Profile { bytes, version: table.version() };

        let tries_start = directory.start(Section::Tries);
        let mut tries = some!(profile.tries());
        let first_trie = match tries.size() {
            Some(offset) => some!(Offset::within(table, tries_start, offset)),
            None => Offset::NONE,
        };
        let shortcuts = some!(profile.shortcuts()).0;
        let prefilter = match shortcuts.prefilter {
            // A table for a small target has had its prefilters taken out.
            Some(offset) if WIDE && !directory.is_empty(Section::Prefilters) => {
                some!(Offset::within(table, directory.start(Section::Prefilters), offset))
            }
            _ => Offset::NONE,
        };
        let dfa = match shortcuts.dfa {
            Some(offset) => some!(Offset::within(table, directory.start(Section::Dfas), offset)),
            None => Offset::NONE,
        };
        Some(Self {
            dfa,
            prefilter,
            // An empty section is followed only by the checksum, which is too short for a prefilter.
            name_prefilter: Offset(directory.start(Section::NamePrefilter) as u32),
            first_trie,
            has_more_tries: !tries.0.is_empty(),
            tries_section: Offset(tries_start as u32),
            profile: Offset::of(bytes, table),
            entry: Offset::of(entry.from_start, table),
            escaping: table.escaping(),
            exempts_itself: matches!(table.dialect(), Dialect::Standard),
        })
    }
}

/// A table as one agent sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) place: Place,
}

impl<'a> View<'a> {
    /// The table from the DFA on.
    #[inline]
    pub(crate) const fn dfa(&self) -> Option<&'a [u8]> {
        if self.place.dfa.0 == Offset::NONE.0 {
            None
        } else {
            Some(self.place.dfa.in_table(self.table))
        }
    }

    #[inline]
    pub(crate) const fn has_tries(&self) -> bool {
        self.place.first_trie.0 != Offset::NONE.0
    }

    /// The table from the first trie on.
    #[inline]
    pub(crate) fn first_trie(&self) -> &'a [u8] {
        self.place.first_trie.in_table(self.table)
    }

    /// The offsets of the other tries in their section, as varints.
    #[inline]
    pub(crate) fn later_tries(&self) -> Reader<'a> {
        let mut offsets = Reader(&[]);
        if self.place.has_more_tries {
            offsets = self.profile().tries().unwrap_or(offsets);
            offsets.varint();
        }
        offsets
    }

    /// The table from the tries section on.
    #[inline]
    pub(crate) fn tries_section(&self) -> &'a [u8] {
        self.place.tries_section.in_table(self.table)
    }

    #[inline]
    pub(crate) const fn prefilter(&self) -> Option<Prefilter<'a>> {
        if WIDE { Prefilter::read(self.place.prefilter.in_table(self.table)) } else { None }
    }

    #[inline]
    pub(crate) fn name_prefilter(&self) -> Option<Prefilter<'a>> {
        Prefilter::read(self.place.name_prefilter.in_table(self.table)).filter(|_| WIDE)
    }

    #[inline]
    pub(crate) fn profile(&self) -> Profile<'a> {
        Profile { bytes: self.place.profile.in_table(self.table), version: self.table.version() }
    }

    /// The byte before the profile.
    #[inline]
    pub(crate) fn before_profile(&self) -> Option<u8> {
        self.table.0.get((self.place.profile.0 as usize).wrapping_sub(1)).copied()
    }

    /// The one trie at `offset` in the same section, with no prefilter and no exemption.
    pub(crate) fn only(&self, offset: u32) -> Self {
        let first_trie =
            Offset(self.place.tries_section.0.saturating_add(offset).min(u32::MAX - 1));
        let bare = Place { prefilter: Offset::NONE, has_more_tries: false, ..self.place };
        Self { place: Place { first_trie, exempts_itself: false, ..bare }, ..*self }
    }
}
