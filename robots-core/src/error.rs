//! Why a table was refused.

use core::fmt;

use crate::version::NEWEST;

/// Why bytes were refused as a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(::defmt::Format))]
pub enum LoadError {
    /// The bytes do not start as a table does.
    NotATable,
    /// There are fewer bytes than the table's header says.
    Truncated,
    /// There are more bytes than the table's header says.
    TrailingBytes,
    /// The checksum or the structure is wrong.
    Damaged,
    /// The table is whole, but in a format from a later release.
    NewerFormat {
        /// The table's format version.
        version: u8,
    },
    /// The table holds one agent: load it with [`Agent::from_bytes`](crate::Agent::from_bytes).
    OneAgent,
    /// The table holds all agents: load it with [`Robots::from_bytes`](crate::Robots::from_bytes).
    AllAgents,
    /// The [update](crate::Agent::load_update), or the saved `FixedRules`, is for another agent.
    OtherAgent,
    /// The [update](crate::Agent::load_update) was compiled for another origin.
    OtherOrigin,
    /// The table holds many sites: load it with [`Sites::from_bytes`](crate::Sites::from_bytes).
    ManySites,
    /// The table holds one site, so it can't be loaded as [`Sites`](crate::Sites).
    OneSite,
    /// The table was not compiled for a [`Guard`](crate::Guard).
    NotAGuard,
    /// The bytes are what a `CachedRobots` or a `FixedRules` has stored, and only that type loads them.
    Cached,
    /// The bytes are a table, and not what a `CachedRobots` or a `FixedRules` has stored.
    NotCached,
    /// The bytes are all `0xFF` or all zero, as in flash that nothing was saved to.
    Erased,
    /// A `FixedRules` has saved more rules than the buffer of this one holds.
    TooManyRules,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotATable => "not a compiled robots.txt table; make one with `robots compile`",
            Self::Truncated => "the table is truncated; copy or compile it again",
            Self::TrailingBytes => "other bytes follow the table; pass only the table's own bytes",
            Self::Damaged => "the table is damaged; copy or compile it again",
            Self::NewerFormat { version } => {
                return write!(
                    f,
                    "the table has the newer format {version}; this release reads up to {NEWEST}, so update it"
                );
            }
            Self::OneAgent => "the table holds one agent; load it with Agent::from_bytes",
            Self::AllAgents => "the table holds all agents; load it with Robots::from_bytes",
            Self::ManySites => "the table holds many sites; load it with Sites::from_bytes",
            Self::OneSite => "the table holds one site, not many; load it as Robots or as an Agent",
            Self::NotAGuard => "the table was not compiled for a guard; use `robots compile --guard`",
            Self::Cached => "the bytes are a cached site; load them with the type that stored them, CachedRobots or FixedRules",
            Self::NotCached => "the bytes are a table, not a cached site; load them with from_bytes",
            Self::Erased => "nothing is stored there: the bytes are erased",
            Self::TooManyRules => "the saved rules do not fit in the buffer; enlarge it, or fetch them again",
            Self::OtherAgent => "the rules are for another agent; compile or fetch them for this one",
            Self::OtherOrigin => "the table was compiled for another origin; compile it with this site's",
        })
    }
}

impl core::error::Error for LoadError {}
