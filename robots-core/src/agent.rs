//! The handle for the rules of one crawler.

use core::fmt;
use core::time::Duration;

use crate::dialect::Dialect;
use crate::error::LoadError;
use crate::format::bytes::Reader;
use crate::format::dfa::ALLOW_ALL;
use crate::format::envelope::{HEADER_LEN, ONE_AGENT, Section, Table};
use crate::format::index::Entry;
use crate::format::node::MARKS_FIRST_DISALLOW;
use crate::format::place::{Offset, Place, View};
use crate::group::Group;
use crate::matcher::{self, Rules, TrieMatcher, dfa::Dfa};
use crate::status::Status;
use crate::target::WIDE;
use crate::url::path::Path;
use crate::values::{Records, Sitemaps};

/// The rules of a robots.txt for one crawler. It borrows its table and is free to copy.
///
/// ```
/// # use robots_core as robots_dfa;
/// use std::time::Duration;
///
/// # let table = include_bytes!("../doctests/agent.rdfa");
/// // The file has `Crawl-delay: 0.5` and `Disallow: /private/` for `*`.
/// let me = robots_dfa::Agent::from_bytes(table)?;
/// assert!(!me.allows("https://example.com/private/notes"));
/// assert_eq!(me.crawl_delay(), Some(Duration::from_millis(500)));
/// assert_eq!(me.group(), robots_dfa::Group::Default);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    pub(crate) view: View<'a>,
    /// The origin under which [`Sites`](crate::Sites) has the table, which several may share.
    site: Option<&'a [u8]>,
    /// `WIDE` targets leave this empty, and call that code directly.
    tries: TrieMatcher,
}

impl Agent<'static> {
    /// Has no rules, as for a site that has no robots.txt. [`allows`](Self::allows) still gives `false`
    /// for a relative link, and for one that is too long to rewrite.
    pub const ALLOW_ALL: Self = Self::at(Table(&[]), Place::NOWHERE);

    /// Disallows every URL but `/robots.txt`, as for a site whose robots.txt can't be reached.
    // In place of a table it has a trie of one node, for `Disallow: /`.
    pub const DISALLOW_ALL: Self = Self::at(
        Table(&[MARKS_FIRST_DISALLOW]),
        Place { first_trie: Offset::START, ..Place::NOWHERE },
    );

    /// The rules that hold when fetching robots.txt ended in this HTTP status (RFC 9309, section
    /// 2.3.1), or `None` if the site's file holds. After a 2xx that file is the body. After a 304
    /// it is the copy that you have, so keep its table and don't compile the empty body.
    ///
    /// A 4xx allows everything, except for 408 and 429. All else disallows everything: a redirect that
    /// was not followed, 206, and 202, with which bot walls answer. With no response at all, use
    /// [`DISALLOW_ALL`](Self::DISALLOW_ALL).
    ///
    /// It sees no header and no earlier file, so it takes a bot wall's 403 for a missing file.
    /// `CachedRobots` and `FixedRules` can tell them apart.
    ///
    /// ```
    /// # use robots_core as robots_dfa;
    /// use robots_dfa::Agent;
    ///
    /// assert!(Agent::for_status(200).is_none() && Agent::for_status(304).is_none());
    /// assert!(Agent::for_status(404).unwrap().allows("/a"));
    /// assert!(!Agent::for_status(429).unwrap().allows("/a"));
    /// ```
    pub const fn for_status(status: u16) -> Option<Self> {
        match Status::of(status) {
            Status::File | Status::Unchanged => None,
            Status::NoFile | Status::Refused => Some(Self::ALLOW_ALL),
            Status::Accepted | Status::Failure => Some(Self::DISALLOW_ALL),
        }
    }
}

impl<'a> Agent<'a> {
    #[inline]
    pub(crate) const fn at(table: Table<'a>, place: Place) -> Self {
        let view = View { table, place };
        let tries = if WIDE { TrieMatcher::NONE } else { TrieMatcher::of(&view) };
        Self { view, site: None, tries }
    }

    #[inline]
    pub(crate) fn of_site(self, origin: &'a [u8]) -> Self {
        Self { site: Some(origin), ..self }
    }

    /// Another agent of the same table, given its entry.
    pub(crate) fn beside(&self, entry: Entry<'a>) -> Option<Self> {
        let table = self.view.table;
        Some(Self { site: self.site, ..Self::at(table, Place::of(table, Some(entry))?) })
    }

    /// Loads the table of one agent in place, at any alignment, after checking its length and
    /// checksum.
    ///
    /// # Errors
    ///
    /// If the table is truncated, damaged, in a newer format, or holds all agents.
    pub fn from_bytes(table: &'a [u8]) -> Result<Self, LoadError> {
        let table = Table::verified(table)?;
        if !table.has(ONE_AGENT) {
            return Err(LoadError::AllAgents);
        }
        Place::first(table).map(|place| Self::at(table, place)).ok_or(LoadError::Damaged)
    }

    /// Loads a table that is to replace this one.
    ///
    /// # Errors
    ///
    /// As [`from_bytes`](Self::from_bytes), and if the table's [`name`](Self::name) or
    /// [`origin`](Self::origin) is not this one's.
    pub fn load_update<'b>(&self, table: &'b [u8]) -> Result<Agent<'b>, LoadError> {
        let update = Agent::from_bytes(table)?;
        if !update.name_bytes().eq_ignore_ascii_case(self.name_bytes()) {
            Err(LoadError::OtherAgent)
        } else if update.origin_bytes() != self.origin_bytes() {
            Err(LoadError::OtherOrigin)
        } else {
            Ok(update)
        }
    }

    /// Whether the crawler may fetch `url`: a URL or an absolute path, however a page spelt it.
    ///
    /// It must be allowed both as it is written and as an HTTP client requests it. A client trims
    /// spaces, reads `\` as `/`, takes `//host/a` for a link to `/a`, and resolves `.` and `..`. A
    /// relative link, such as `a.pdf`, names no path of its own and gives `false`. So does a path that
    /// needs rewriting and is longer than 16 KiB, or 256 bytes on a microcontroller.
    ///
    /// The `google` dialect reads a URL only [as sent](Self::allows_as_sent), as Google's parser does.
    ///
    /// ```
    /// # use robots_core as robots_dfa;
    /// # let table = include_bytes!("../doctests/agent.rdfa");
    /// # let me = robots_dfa::Agent::from_bytes(table)?;
    /// // The file has `Disallow: /private/`.
    /// assert!(!me.allows("https://example.com/x/../private/a"));
    /// assert!(me.allows_as_sent("https://example.com/x/../private/a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn allows(&self, url: impl AsRef<[u8]>) -> bool {
        let escaping = self.view.place.escaping;
        // The view's code is always inlined, which would double it in a small target's flash.
        if WIDE {
            matcher::allows_link(&self.view, url.as_ref(), escaping)
        } else {
            matcher::allows_link(self, url.as_ref(), escaping)
        }
    }

    /// The verdict on text that a URL parser has made, such as `url.as_str()` of the url crate. It
    /// rewrites nothing, and so can stop at the first byte that decides.
    ///
    /// Text that starts with `/` is a path. Anything else is a URL, whose scheme and host are dropped.
    #[inline]
    #[must_use]
    pub fn allows_as_sent(&self, target: impl AsRef<[u8]>) -> bool {
        let path = self.path_of(target.as_ref());
        // `allows_path` gives the same verdict, but a `WIDE` target would not inline it.
        if WIDE { matcher::allows(&self.view, path) } else { self.allows_path(path) }
    }

    #[inline]
    pub(crate) fn path_of<'u>(&self, url: &'u [u8]) -> Path<'u> {
        Path::of(url, self.view.place.escaping)
    }

    /// The crawler's rules as a DFA, or `None` if they are in tries: the layout is not `dfa`, or
    /// the DFA would have been over its budget. A crawler without rules has one in any layout.
    ///
    /// ```
    /// # use robots_core as robots_dfa;
    /// # let table = include_bytes!("../doctests/dfa.rdfa");
    /// # let me = robots_dfa::Agent::from_bytes(table)?;
    /// let rules = me.dfa().unwrap();
    /// assert!(!rules.allows("https://example.com/private/notes"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn dfa(&self) -> Option<Dfa<'a>> {
        let bytes = match self.view.dfa() {
            Some(bytes) => bytes,
            None if self.view.has_tries() => return None,
            None => ALLOW_ALL,
        };
        Some(Dfa { bytes, prefilter: self.view.prefilter(), escaping: self.view.place.escaping })
    }

    pub(crate) const fn entry(&self) -> Option<Entry<'a>> {
        Entry::read(&mut Reader(self.view.place.entry.in_table(self.view.table)))
    }

    fn origin_bytes(&self) -> &'a [u8] {
        self.site.unwrap_or_else(|| self.view.table.section(Section::Origin))
    }

    fn name_bytes(&self) -> &'a [u8] {
        self.entry().map_or(&[], |entry| entry.name)
    }

    /// The longest valid `Crawl-delay` given for the crawler.
    pub fn crawl_delay(&self) -> Option<Duration> {
        self.view.profile().delay()
    }

    /// The file's sitemaps, in order and without repeats.
    pub fn sitemaps(&self) -> Sitemaps<'a> {
        Sitemaps::new(self.view.table)
    }

    /// The values of `key` for the whole file and then for this crawler, or `None` if the
    /// `records` option did not keep that key. The key's case is ignored.
    pub fn records(&self, key: &str) -> Option<Records<'a>> {
        Records::new(self.view.table, self.view.profile().record_blocks(), key)
    }

    /// Which group the rules come from.
    pub const fn group(&self) -> Group {
        match self.entry() {
            Some(entry) => entry.group(),
            None => Group::Missing,
        }
    }

    /// The crawler's name as the table spells it, or `None` if the table does not know it.
    pub fn name(&self) -> Option<&'a str> {
        str::from_utf8(self.name_bytes()).ok().filter(|name| !name.is_empty())
    }

    /// The `origin` option or the site in a table of [`Sites`](crate::Sites), as `scheme://host[:port]`.
    pub fn origin(&self) -> Option<&'a str> {
        str::from_utf8(self.origin_bytes()).ok().filter(|origin| !origin.is_empty())
    }

    /// The dialect that the table was compiled in.
    #[inline]
    pub const fn dialect(&self) -> Dialect {
        self.view.place.escaping.dialect()
    }

    /// The whole table that the rules are in; empty for the built-in agents.
    pub const fn table(&self) -> &'a [u8] {
        if self.is_built_in() { &[] } else { self.view.table.0 }
    }

    pub(crate) const fn is_built_in(&self) -> bool {
        self.view.table.0.len() < HEADER_LEN
    }
}

impl Rules for Agent<'_> {
    #[inline]
    fn allows_path(&self, path: Path<'_>) -> bool {
        if WIDE {
            matcher::allows(&self.view, path)
        } else {
            matcher::allows_narrow(&self.view, &self.tries, path)
        }
    }
}

impl fmt::Debug for Agent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_built_in() {
            return f.write_str(if self.view.has_tries() {
                "Agent::DISALLOW_ALL"
            } else {
                "Agent::ALLOW_ALL"
            });
        }
        f.debug_struct("Agent")
            .field("name", &self.name())
            .field("group", &self.group())
            .field("dialect", &self.dialect())
            .finish_non_exhaustive()
    }
}
