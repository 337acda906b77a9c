//! What a URL's content may be used for.

use core::fmt;

use crate::agent::Agent;
use crate::format::Rank;
use crate::format::envelope::USAGE;
use crate::format::usage::{self, CONTENT_USE, HAS_TRACKS, LABELS, NO, UNKNOWN, YES};
use crate::matcher;
use crate::url::client::{self, Buffer, Request};
use crate::url::path::Path;

/// What a site says about one use of its content. Of several statements, the greatest holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[cfg_attr(feature = "defmt", derive(::defmt::Format))]
pub enum Preference {
    /// The site does not say. That is not permission.
    #[default]
    Unknown = UNKNOWN,
    /// The site allows the use.
    Yes = YES,
    /// The site forbids the use.
    No = NO,
}

/// It displays as `unknown`, `yes` or `no`.
impl fmt::Display for Preference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown => "unknown",
            Self::Yes => "yes",
            Self::No => "no",
        })
    }
}

/// How much a site lets a crawler keep and show of what it takes: the `use` of a `Content-Signal`.
///
/// It limits a [`Preference::Yes`], and does not grant anything by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(::defmt::Format))]
pub enum ContentUse {
    /// `use=full`, the widest.
    Full = 1,
    /// `use=reference`.
    Reference = 2,
    /// `use=immediate`, the narrowest.
    Immediate = 3,
}

/// It displays as `full`, `reference` or `immediate`.
impl fmt::Display for ContentUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "full",
            Self::Reference => "reference",
            Self::Immediate => "immediate",
        })
    }
}

/// A site's preference for each use of one URL's content.
///
/// It displays as the value of a `Content-Signal`, with the unknown uses left out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Usage(u8);

impl Usage {
    /// The high bit of each use, which only a `no` has.
    const REFUSALS: u8 = 0b10_10_10;

    /// Training or fine-tuning an AI model.
    pub const fn ai_train(self) -> Preference {
        self.nth(0)
    }

    /// Giving the content to an AI model as input, as for grounding or a generated answer.
    pub const fn ai_input(self) -> Preference {
        self.nth(1)
    }

    /// Building a search index, and showing links and excerpts from it.
    pub const fn search(self) -> Preference {
        self.nth(2)
    }

    /// The `use` signal, if the site gives one.
    pub const fn content_use(self) -> Option<ContentUse> {
        match self.0 >> (2 * CONTENT_USE) {
            0 => None,
            1 => Some(ContentUse::Full),
            2 => Some(ContentUse::Reference),
            _ => Some(ContentUse::Immediate),
        }
    }

    /// Whether the site says nothing, so that it displays as nothing.
    pub const fn is_unknown(self) -> bool {
        self.0 == 0
    }

    /// Each use's label in a `Content-Signal`, with its preference.
    pub fn iter(self) -> impl Iterator<Item = (&'static str, Preference)> {
        LABELS.into_iter().zip([self.ai_train(), self.ai_input(), self.search()])
    }

    const fn nth(self, number: u8) -> Preference {
        match self.0 >> (2 * number) & NO {
            UNKNOWN => Preference::Unknown,
            YES => Preference::Yes,
            _ => Preference::No,
        }
    }

    /// A use is `no` if either says so, and `yes` only if both do. The narrower `use` signal holds.
    fn and(self, other: Self) -> Self {
        let uses = (1 << (2 * CONTENT_USE)) - 1;
        let refusals = (self.0 | other.0) & Self::REFUSALS;
        let content_use = (self.0 & !uses).max(other.0 & !uses);
        Self(refusals | refusals >> 1 | self.0 & other.0 & uses | content_use)
    }

    #[inline]
    const fn without_yes(self) -> Self {
        let refusals = self.0 & Self::REFUSALS;
        Self(refusals | refusals >> 1 | self.0 & (3 << (2 * CONTENT_USE)))
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (label, preference) in self.iter().filter(|(_, it)| *it != Preference::Unknown) {
            [separator, label, "="].into_iter().try_for_each(|part| f.write_str(part))?;
            preference.fmt(f)?;
            separator = ", ";
        }
        self.content_use().map_or(Ok(()), |content_use| {
            [separator, "use="].into_iter().try_for_each(|part| f.write_str(part))?;
            content_use.fmt(f)
        })
    }
}

impl fmt::Debug for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.iter())
            .entries(self.content_use().map(|it| ("use", it)))
            .finish()
    }
}

impl Agent<'_> {
    /// What the content at `url` may be used for, or `None` if the table was compiled without
    /// `usage`. For the built-in agents, which have no file, every use is unknown.
    ///
    /// A URL that the crawler may not fetch is never [`Preference::Yes`]. The URL is read as by
    /// [`allows`](Self::allows): a use is `No` if either reading says so, and `Yes` only if both do.
    ///
    /// ```
    /// # use robots_core as robots_dfa;
    /// use robots_dfa::Preference;
    ///
    /// # let table = include_bytes!("../doctests/agent.rdfa");
    /// # let me = robots_dfa::Agent::from_bytes(table)?;
    /// // The file has `Content-Signal: search=yes` and `Content-Usage: /docs/ train-ai=n`.
    /// let usage = me.usage("/docs/a").unwrap();
    /// assert_eq!((usage.ai_train(), usage.ai_input()), (Preference::No, Preference::Unknown));
    /// assert_eq!(usage.to_string(), "ai-train=no, search=yes");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn usage(&self, url: impl AsRef<[u8]>) -> Option<Usage> {
        if !self.view.table.has(USAGE) {
            return self.is_built_in().then(Usage::default);
        }
        let url = url.as_ref();
        let path = self.path_of(url);
        let as_sent = self.usage_of(path);
        let is_final = client::is_surely_unchanged(url, path);
        Some(if is_final { as_sent } else { self.usage_as_requested(url, as_sent) })
    }

    /// What holds for both readings of `url`. Only these lookups pay for the buffer.
    #[cold]
    #[inline(never)]
    fn usage_as_requested(&self, url: &[u8], as_sent: Usage) -> Usage {
        match client::read(url, self.view.place.escaping, &mut Buffer::new()) {
            Request::Unchanged => as_sent,
            Request::Rewritten(path) => as_sent.and(self.usage_of(self.path_of(path))),
            Request::Unknown => as_sent.without_yes(),
        }
    }

    #[inline]
    pub(crate) fn usage_of(&self, path: Path<'_>) -> Usage {
        self.usage_if(path, || matcher::allows(&self.view, path))
    }

    /// The preferences for `path`. Only if one is a `yes` does it matter whether it is allowed.
    #[inline(always)]
    pub(crate) fn usage_if(&self, path: Path<'_>, is_allowed: impl FnOnce() -> bool) -> Usage {
        let fixed = self.view.before_profile().unwrap_or(UNKNOWN);
        let by_path = if fixed & HAS_TRACKS == 0 { UNKNOWN } else { self.walk_tracks(path) };
        let stated = Usage(fixed & !HAS_TRACKS | by_path);
        if stated == stated.without_yes() || is_allowed() { stated } else { stated.without_yes() }
    }

    fn walk_tracks(&self, path: Path<'_>) -> u8 {
        let mut bits = UNKNOWN;
        for (number, mut offsets) in self.view.profile().after().into_iter().flat_map(usage::tracks)
        {
            let mut best = Rank::NONE;
            while let Some(offset) = offsets.varint() {
                best = best.max(matcher::winner(&self.view.only(offset), path));
            }
            bits |= usage::bits(best, number);
        }
        bits
    }
}
