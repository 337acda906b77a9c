//! One site's rules as a device holds them, from one fetch of its robots.txt to the next.

mod in_force;
mod reader;
mod saved;

use core::fmt;
use core::time::Duration;

use robots_core::Agent;
use robots_core::internal::is_for;

use crate::built_in::BuiltIn;
use crate::groups::starts_with_name;
use crate::lookup::Verdicts;
use crate::policy::etag::ETag;
use crate::policy::schedule::{Last, Schedule};
use crate::response::{MAX_ETAG_LEN, Response};
use crate::rule_list::{FixedList, ListView};
use crate::syntax::content::WrongContent;
use in_force::InForce;
pub use reader::Reader;

/// The rules of one site for one crawler, in a buffer of `N` bytes, and when to fetch them again.
///
/// A rule takes two bytes, and those of its pattern that no other rule starts with.
/// Other crawlers' groups take none.
///
/// It never allows what the file disallows: where it can't keep or read everything, it disallows more, and
/// [`is_exact`](Self::is_exact) says so. It reads the `standard` dialect.
///
/// It does no I/O and has no clock: `now` is the time since any epoch. The time since boot will do while
/// the device stays awake. One that loses its RAM needs a clock that runs on, and [`save`](Self::save).
///
/// ```
/// use core::time::Duration;
/// use robots_stream::{FixedRules, Response};
///
/// let mut site = FixedRules::<2048>::new("sensorbot");
/// let now = Duration::ZERO;
/// if site.is_due(now) {
///     let mut reader = site.update(Response::new(200).header("ETag", "\"v1\""), now);
///     reader.feed(b"User-agent: *\nDisallow: /admin/");
///     reader.finish();
/// }
/// assert!(site.allows("/today") && site.due_at() == Duration::from_secs(24 * 3600));
///
/// site.update(Response::FAILED, now).finish();
/// assert!(site.is_unreachable() && !site.allows("/today"));
/// ```
pub struct FixedRules<const N: usize, B = ()> {
    name: &'static str,
    built_in: B,
    state: State,
    rules: FixedList<N>,
}

struct State {
    schedule: Schedule,
    file: File,
    delay: Option<Duration>,
    etag: ETag<MAX_ETAG_LEN>,
    wrong_content: Option<WrongContent>,
}

impl State {
    /// Whether the last file is one that was fetched, and is still in the buffer.
    fn holds_file(&self) -> bool {
        self.schedule.last == Last::File && self.file == File::Buffer
    }
}

/// Where the last file is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum File {
    BuiltIn,
    Buffer,
    /// The site has no last file, or a later body may have overwritten it in the buffer.
    Gone,
}

impl<const N: usize> FixedRules<N> {
    /// A site that has not been asked yet. It is due, and disallows everything.
    ///
    /// `agent` is the crawler's name, such as `sensorbot` or `sensorbot/1.0`, or `*`.
    ///
    /// # Panics
    ///
    /// If `agent` does not start with a name, as a whole `Mozilla/…` header does not. In a `const` or a
    /// `static`, that fails the build.
    pub const fn new(agent: &'static str) -> Self {
        Self::starting_with(agent, (), Last::Nothing, File::Gone)
    }

    /// A site that starts with the rules that `robots!` has built in for the same `agent`. They count as
    /// its last file. Nothing says how old they are, so it is due at once.
    ///
    /// # Panics
    ///
    /// As [`new`](Self::new), and if `rules` are another crawler's.
    pub const fn with_built_in(
        agent: &'static str,
        rules: Agent<'static>,
    ) -> FixedRules<N, Agent<'static>> {
        let site = FixedRules::starting_with(agent, rules, Last::File, File::BuiltIn);
        assert!(
            is_for(&rules, agent),
            "the built-in table is for another crawler; give its macro the same `agent`"
        );
        site
    }
}

impl<const N: usize, B: BuiltIn> FixedRules<N, B> {
    const fn starting_with(name: &'static str, built_in: B, last: Last, file: File) -> Self {
        assert!(
            starts_with_name(name),
            "`agent` is not a crawler's name; give one such as \"sensorbot\", and not a whole User-Agent header"
        );
        let state = State {
            schedule: Schedule::starting_with(last),
            file,
            delay: None,
            etag: ETag::NONE,
            wrong_content: None,
        };
        Self { name, built_in, state, rules: FixedList::new() }
    }

    /// Starts to read a robots.txt, as for a response with the status 200 and no clock. Everything is
    /// disallowed until [`Reader::finish`].
    pub fn reader(&mut self) -> Reader<'_> {
        self.update(Response::new(200), self.state.schedule.updated_at)
    }

    /// Takes the status and the headers of a response. Feed its body to the reader, and finish that.
    ///
    /// The policy is that of `CachedRobots` in robots-compile, with two differences. A good answer holds for
    /// 24 hours whatever its `max-age`, which spares the flash and the battery. And a new file is read
    /// over the last one, so after a body that breaks off, only another whole file opens the site.
    pub fn update(&mut self, response: Response, now: Duration) -> Reader<'_> {
        Reader::new(self.name, &mut self.state, &mut self.rules, response, now)
    }

    /// Whether the crawler may fetch `url`, which is read as by [`Agent::allows`].
    ///
    /// The work is at most the length of the URL times that of all patterns, which is under `16 * N`.
    #[must_use]
    pub fn allows(&self, url: impl AsRef<[u8]>) -> bool {
        let rules: &ListView = &self.rules;
        let in_force = match (self.state.schedule.in_force(), self.state.file) {
            (Last::File, File::BuiltIn) => InForce::built_in(&self.built_in),
            (Last::File, File::Buffer) => InForce::list(Verdicts::of(rules)),
            (Last::NoFile, _) => InForce::list(Verdicts::ALLOW_ALL),
            _ => InForce::list(Verdicts::DISALLOW_ALL),
        };
        in_force.allows(url.as_ref())
    }

    /// The longest valid `Crawl-delay` given for the crawler.
    pub fn crawl_delay(&self) -> Option<Duration> {
        match (self.state.schedule.in_force(), self.state.file) {
            (Last::File, File::BuiltIn) => self.built_in.agent()?.crawl_delay(),
            (Last::File, File::Buffer) => self.state.delay,
            _ => None,
        }
    }

    /// Whether it answers just as the site's file does. It is false while the site is unreachable, and
    /// if the rules did not fit, a line that counts has more than 180 bytes, or the file is UTF-16.
    pub fn is_exact(&self) -> bool {
        !self.is_unreachable() && (!self.state.holds_file() || self.rules.is_exact)
    }

    /// Whether everything is disallowed only because the site's rules are not known. A URL should then
    /// be postponed, not dropped.
    pub fn is_unreachable(&self) -> bool {
        matches!(
            (self.state.schedule.in_force(), self.state.file),
            (Last::Nothing, _) | (Last::File, File::Gone)
        )
    }

    /// Whether to fetch robots.txt and [`update`](Self::update) before the next page. It is also due if
    /// the clock has gone back.
    pub fn is_due(&self, now: Duration) -> bool {
        self.state.schedule.is_due(now)
    }

    /// The time from which it [is due](Self::is_due).
    pub fn due_at(&self) -> Duration {
        self.state.schedule.due_at
    }

    /// The `ETag` of the last file, for the `If-None-Match` header of the next fetch.
    ///
    /// It is there only while that file is held [exactly](Self::is_exact), so a 304 never renews rules
    /// that were lost or shortened. A tag of more than 64 bytes is not kept.
    pub fn etag(&self) -> Option<&str> {
        self.state.etag.as_str().filter(|_| self.state.holds_file() && self.rules.is_exact)
    }

    /// What the last body was, if it was not a robots.txt but HTML, gzip or the like.
    pub fn wrong_content(&self) -> Option<WrongContent> {
        self.state.wrong_content
    }
}

impl<const N: usize, B: BuiltIn> fmt::Debug for FixedRules<N, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FixedRules")
            .field("agent", &self.name)
            .field("is_exact", &self.is_exact())
            .field("due_at", &self.due_at())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize, B: BuiltIn> defmt::Format for FixedRules<N, B> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let is_exact = self.is_exact();
        let due_at = self.due_at();
        defmt::write!(
            f,
            "FixedRules {{ agent: {=str:?}, is_exact: {}, due_at: {}, .. }}",
            self.name,
            is_exact,
            due_at
        );
    }
}
