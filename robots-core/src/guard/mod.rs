//! Decides the requests to a site by its own robots.txt.

mod refusal;

use core::fmt::{self, Write};

use crate::agent::Agent;
use crate::dialect::Dialect;
use crate::error::LoadError;
use crate::format::Rank;
use crate::format::envelope::{CHECKSUM_LEN, GUARD, SIGNAL_VARIES, Table, UNLISTED, USAGE};
use crate::format::guard::GuardSection;
use crate::format::place::View;
use crate::identify;
use crate::matcher;
use crate::robots::Robots;
use crate::url::cursor::hex_digit;
use crate::url::escaping::Escaping;
use crate::url::path::Path;
use crate::url::respell::{self, Respelt};
use crate::usage::Usage;
pub use refusal::Refusal;

/// The name under which the `unlisted` option refuses.
pub const UNLISTED_NAME: &str = "unlisted";

/// Enforces a site's robots.txt against the crawlers that say who they are. It borrows its table
/// and is free to copy.
///
/// Any client can forge its User-Agent header, so this is not access control.
///
/// ```
/// # use robots_core as robots_dfa;
/// use robots_dfa::{Decision, Guard};
///
/// # let table = include_bytes!("../../doctests/guard.rdfa");
/// let guard = Guard::from_bytes(table)?;
/// let Decision::Refuse(refusal) = guard.decide("bingbot/2.0", "/x/../private/a") else { panic!() };
/// let line = "bingbot at /x/../private/a: example.com.txt:10: Disallow: /private/";
/// assert_eq!(refusal.to_string(), line);
/// assert!(matches!(guard.decide("curl/8.4.0", "/private/a"), Decision::Pass(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(::defmt::Format))]
pub struct Guard<'a> {
    robots: Robots<'a>,
}

/// What to do with a request.
#[derive(Clone, Copy, Debug)]
#[must_use]
#[cfg_attr(feature = "defmt", derive(::defmt::Format))]
pub enum Decision<'a, 'u> {
    /// It asks for `/robots.txt`: answer a GET or a HEAD with this text.
    Serve(&'a [u8]),
    /// A crawler asks for what it may not fetch.
    Refuse(Refusal<'a, 'u>),
    /// Let it through. The preferences are for the response's `Content-Signal` header.
    Pass(Usage),
}

impl<'a> Guard<'a> {
    /// `None` unless the table was compiled for a guard.
    #[inline]
    pub(crate) const fn new(robots: Robots<'a>) -> Option<Self> {
        let table = Table(robots.table());
        if table.has(GUARD) && table.has(USAGE) { Some(Self { robots }) } else { None }
    }

    /// Loads a guard's table in place, after checking its length and checksum.
    ///
    /// # Errors
    ///
    /// As [`Robots::from_bytes`], and if the table was not compiled for a guard.
    pub fn from_bytes(table: &'a [u8]) -> Result<Self, LoadError> {
        Self::new(Robots::from_bytes(table)?).ok_or(LoadError::NotAGuard)
    }

    /// Decides a request by its User-Agent header, which may be empty, and its URL or path.
    ///
    /// A crawler that is not exempt is refused if its rules disallow the URL as it was sent, or as a
    /// server reads it: with `%2F` and `%5C` as `/`, without doubled slashes, and with `.` and `..`
    /// resolved. Such a path is copied to the stack, and is refused if it is longer than 16 KiB, or
    /// 256 bytes on a microcontroller. Anyone may fetch a URL that is `open` in both readings.
    #[inline]
    pub fn decide<'u>(
        &self,
        user_agent_header: impl AsRef<[u8]>,
        url: &'u (impl AsRef<[u8]> + ?Sized),
    ) -> Decision<'a, 'u> {
        self.decide_bytes(user_agent_header.as_ref(), url.as_ref())
    }

    /// Whether a response that passes `url` with this `Content-Signal` needs `Vary: User-Agent`, because
    /// other clients may get another signal.
    pub fn signal_varies(&self, url: impl AsRef<[u8]>, usage: Usage) -> bool {
        let default = self.robots.default_agent();
        default.view.table.has(SIGNAL_VARIES)
            || usage != default.usage_of(default.path_of(url.as_ref()))
    }

    /// The rules that it enforces.
    pub const fn robots(&self) -> Robots<'a> {
        self.robots
    }

    /// The robots.txt that it serves: its files, joined.
    pub fn text(&self) -> &'a [u8] {
        self.section().map_or(&[], |section| section.text)
    }

    /// The value of an `ETag` header for the [`text`](Self::text), with its quotes.
    pub fn etag(&self) -> impl fmt::Display + use<> {
        ETag::of(self.robots.table())
    }

    /// Whether a request for `/robots.txt` with this `If-None-Match` header can be answered with 304.
    pub fn is_unchanged(&self, if_none_match: impl AsRef<[u8]>) -> bool {
        let own = ETag::of(self.robots.table()).0;
        let mut tags = if_none_match.as_ref().split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
        tags.any(|tag| tag == b"*" || tag.strip_prefix(b"W/").unwrap_or(tag) == own)
    }

    /// Whether the crawler of this name passes whatever the files say: it is exempt, or the `enforce`
    /// option leaves it out.
    pub fn exempts(&self, name: &str) -> bool {
        self.section().is_some_and(|section| section.exempts(name.as_bytes()))
    }

    fn decide_bytes<'u>(&self, header: &[u8], url: &'u [u8]) -> Decision<'a, 'u> {
        let path = self.robots.default_agent().path_of(url);
        if path.is_robots_txt() {
            return Decision::Serve(self.text());
        }
        let crawler = self.robots.identify(header);
        let agent = crawler.unwrap_or_else(|| self.robots.default_agent());
        let is_held = crawler.is_some()
            || (agent.view.table.has(UNLISTED) && identify::looks_like_a_robot(header));
        let is_allowed = is_held.then(|| matcher::allows(&agent.view, path));
        let broken = match is_allowed {
            None => None,
            Some(false) => Some(matcher::winner(&agent.view, path)),
            Some(true) => broken_on_the_server(&agent, url, path),
        };
        if let Some(refusal) = broken.and_then(|rank| self.refusal(&agent, rank, url)) {
            Decision::Refuse(refusal)
        } else if path.raw().starts_with(b"/robots.txt?") {
            Decision::Serve(self.text())
        } else {
            let is_allowed = || is_allowed.unwrap_or_else(|| matcher::allows(&agent.view, path));
            Decision::Pass(agent.usage_if(path, is_allowed))
        }
    }

    /// `None` if the crawler is exempt or the URL is open. Few requests break a rule, so both are
    /// asked only here.
    fn refusal<'u>(&self, agent: &Agent<'a>, rank: Rank, url: &'u [u8]) -> Option<Refusal<'a, 'u>> {
        let section = self.section()?;
        let name = agent.name();
        let path = agent.path_of(url);
        if name.is_some_and(|name| section.exempts(name.as_bytes()))
            || section.open.is_some_and(|offset| is_open(&agent.view.only(offset), url))
        {
            return None;
        }
        let rule = agent.explainer().and_then(|explainer| explainer.rule_of(rank));
        let cause = rule.and_then(|rule| Some((section.file(rule.file())?, rule)));
        let crawler = name.unwrap_or(UNLISTED_NAME);
        let usage = agent.usage_if(path, || false);
        Some(Refusal { crawler, cause, path, usage })
    }

    fn section(&self) -> Option<GuardSection<'a>> {
        GuardSection::read(Table(self.robots.table()))
    }
}

/// The rank of the rule that disallows `url` as a server reads it. It is [`Rank::NONE`] for a path
/// that is too long to tell.
#[inline]
fn broken_on_the_server(agent: &Agent<'_>, url: &[u8], as_sent: Path<'_>) -> Option<Rank> {
    let path = Path::on_a_server(url, Dialect::Standard.into());
    // The `standard` dialect has judged the canonical form already, and `google` has not.
    if path.raw().len() == as_sent.raw().len()
        && (respell::is_clean(path.raw())
            || (agent.dialect() == Dialect::Standard && !respell::needs_respelling(path)))
    {
        return None;
    }
    match winners_on_the_server(&agent.view, url) {
        Some(ranks) => ranks.into_iter().find(|rank| !rank.allows()),
        None => Some(Rank::NONE),
    }
}

/// Whether the trie of `open` matches `url` both as it was sent and as a server reads it, so that
/// `/ads.txt/../private` is not open.
fn is_open(open: &View<'_>, url: &[u8]) -> bool {
    matcher::winner(open, Path::of(url, open.place.escaping)) == Rank::FIRST_DISALLOW
        && winners_on_the_server(open, url).is_some_and(|it| it.contains(&Rank::FIRST_DISALLOW))
}

/// The ranks that decide `url` as a server reads it, or `None` if the path is too long to tell.
#[inline]
fn winners_on_the_server(view: &View<'_>, url: &[u8]) -> Option<[Rank; 2]> {
    // It stays out of line, so that only these requests pay for the buffer.
    #[cold]
    #[inline(never)]
    fn once_respelt(view: &View<'_>, path: Path<'_>) -> Option<[Rank; 2]> {
        let mut respelt = Respelt::new();
        respell::respell(path, &mut respelt)?;
        Some(in_each_form(view, Path::new(&respelt, path.escaping())))
    }
    let path = Path::on_a_server(url, view.table.canonical_escaping());
    if !respell::is_clean(path.raw()) && respell::needs_respelling(path) {
        once_respelt(view, path)
    } else {
        Some(in_each_form(view, path))
    }
}

/// The ranks for `path` in canonical form, and with bytes such as `|` as they were sent. Only in the `google`
/// dialect can they differ, because only its patterns keep those bytes as they are written.
fn in_each_form(view: &View<'_>, path: Path<'_>) -> [Rank; 2] {
    if view.place.escaping != Escaping::Verbatim {
        return [matcher::winner(view, path); 2];
    }
    let forms = [path, Path::new(path.raw(), Escaping::AsciiAsSent)];
    forms.map(|path| matcher::winner_in_another_form(view, path))
}

/// A table's checksum in hex, between quotes. It changes whenever the text to serve does.
struct ETag([u8; 2 * CHECKSUM_LEN + 2]);

impl ETag {
    fn of(table: &[u8]) -> Self {
        let checksum = table.last_chunk::<CHECKSUM_LEN>().copied().unwrap_or_default();
        let [[a, b], [c, d], [e, f], [g, h]] = checksum.map(|it| [it >> 4, it & 15].map(hex_digit));
        Self([b'"', a, b, c, d, e, f, g, h, b'"'])
    }
}

impl fmt::Display for ETag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}
