//! The table format. Each module lays out one part, and has its reader and its writer side by side.
//! `docs/format.md` gives the same for people who write a reader of their own.
//!
//! Readers trust nothing, and answer `None` for bytes that make no sense.

pub mod bytes;
mod checksum;
pub mod dfa;
pub mod envelope;
pub mod filter;
pub mod guard;
pub mod index;
pub mod legacy;
pub mod node;
pub mod place;
pub mod prefilter;
pub mod profile;
pub mod rule_text;
pub mod search;
pub mod sites;
pub mod usage;

/// The priority of a rule. The highest that matches wins, and an odd one disallows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub u32);

impl Rank {
    /// No rule has matched.
    pub const NONE: Self = Self(0);
    /// The only rank in most tables, which therefore has a short form.
    pub const FIRST_DISALLOW: Self = Self(1);
    /// The rank that a malformed table gives. It disallows, and ends every search.
    pub const MALFORMED: Self = Self(u32::MAX);

    /// The rank of the rule at `index` in a table that keeps its rules.
    pub const fn of_rule(index: u32, allows: bool) -> Self {
        Self((index + 1) * 2 + !allows as u32)
    }

    /// The inverse of [`Self::of_rule`].
    pub const fn rule_index(self) -> Option<u32> {
        (self.0 / 2).checked_sub(1)
    }

    /// The verdict.
    #[inline]
    pub const fn allows(self) -> bool {
        self.0 & 1 == 0
    }
}
