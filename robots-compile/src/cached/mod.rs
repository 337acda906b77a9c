//! One site's rules as a crawler holds them, from one fetch of its robots.txt to the next.

#![warn(missing_docs)]

mod date;
mod fetch;
mod stored;

use core::fmt;
use core::time::Duration;

use robots_core::Agent;
use robots_core::internal::envelope::checksum;
use robots_stream::internal::answer::{Answer, Body};
use robots_stream::internal::schedule::{Last, Schedule};

use crate::compiled::Compiled;
use crate::compiler::Compiler;
use crate::error::Error;
use crate::notice::Notice;
use crate::options::Options;
use crate::parse::content::WrongContent;
use crate::parse::{Document, Input};
use crate::prelude::*;
use crate::resolve::names::{self, DEFAULT};
pub use fetch::Fetch;

/// RFC 9309 lets a crawler ignore what follows this much of a file.
const LEAST_SAFE_LIMIT: usize = 500 << 10;

/// The rules of one site for one crawler, whatever its server answered, and when to ask again.
///
/// It applies sections 2.3 to 2.5 of RFC 9309. It does no I/O and has no clock: `now` is the time
/// since any epoch that the caller keeps to. Keep one for each [`robots_url`](crate::robots_url).
///
/// ```
/// use std::time::Duration;
/// use robots_compile::{CachedRobots, Compiler, Fetch};
///
/// let compiler = Compiler::new().agent("FooBot");
/// let now = Duration::from_secs(1_000);
/// let mut site = CachedRobots::new();
/// if site.is_due(now) {
///     site.update(&compiler, Fetch::new(200, "User-agent: *\nDisallow: /cart"), now);
/// }
/// assert!(site.allows("/shop") && !site.allows("/cart") && !site.is_due(now));
///
/// site.update(&compiler, Fetch::FAILED, now);
/// assert!(site.is_unreachable() && !site.allows("/shop"));
/// ```
///
/// Rules that it knows give way only to a whole new file, a 404 or a 410. They outlast a bot wall or an
/// error page for 30 days. Any failure disallows everything, and is tried again after a minute, doubling
/// up to an hour. [The manual](https://docs.rs/robots-dfa/latest/robots_dfa/manual/#fetching) has the
/// whole table.
#[derive(Clone, Default)]
pub struct CachedRobots {
    schedule: Schedule,
    /// This is `Some` exactly when the schedule's last answer was a file.
    file: Option<File>,
    wrong_content: Option<WrongContent>,
    notices: Box<[Notice]>,
}

#[derive(Clone)]
struct File {
    rules: Compiled,
    etag: Option<Box<str>>,
    is_cut: bool,
    /// Whether the crawler's options have changed since it was compiled.
    is_outdated: bool,
    /// Which crawler the rules are for. The stored form of format 3 does not say.
    crawler: Option<CrawlerId>,
}

/// A checksum of the options that decide what a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CrawlerId(u32);

impl CrawlerId {
    fn of(options: &Options) -> Self {
        let given = options.agent.as_deref().unwrap_or(DEFAULT);
        let mut text = names::as_given(given, options.dialect).unwrap_or(given.into()).into_owned();
        for list in [&options.aliases, &options.block, &options.crawlers, &options.records] {
            text += &format!("\n{}", list.join(","));
        }
        // Stored checksums were made without `exempt`, so an empty one must add nothing.
        text.extend(options.exempt.words.iter().flat_map(|word| ["\n", word]));
        let switches = [options.families, options.explain(), options.usage(), options.sitemaps()];
        let switches = switches.map(u8::from).into_iter().chain([options.dialect as u8]);
        Self(checksum(&Vec::from_iter(text.to_ascii_lowercase().bytes().chain(switches))))
    }
}

impl CachedRobots {
    /// A site that has not been asked yet. It is due, and disallows everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to fetch robots.txt and [`update`](Self::update) before the next page. It is also due
    /// if the clock has gone back. The rules stay as they are until then.
    pub fn is_due(&self, now: Duration) -> bool {
        self.schedule.is_due(now)
    }

    /// The time from which it [is due](Self::is_due), for a scheduler.
    pub fn due_at(&self) -> Duration {
        self.schedule.due_at
    }

    /// The `now` of the last [`update`](Self::update).
    pub fn updated_at(&self) -> Duration {
        self.schedule.updated_at
    }

    /// Takes what came of a fetch. A compiler that names no agent gives the rules of `*`. Rules that
    /// were compiled for another crawler are forgotten first, and those that were only compiled with
    /// other options stay until a new file comes.
    ///
    /// It never fails. A compiler with an invalid option makes the fetch count as a failure, so that
    /// nothing is crawled, and [`notices`](Self::notices) has the reason.
    pub fn update(&mut self, compiler: &Compiler, fetch: Fetch<'_>, now: Duration) {
        self.keep_if_for(compiler);
        self.notices = Box::default();
        let answer = self.read(compiler, &fetch).unwrap_or_else(|error| {
            self.notices = Box::new([Notice::Failed(error)]);
            Answer::Failure
        });
        let unsettled = self.schedule.begin(&fetch.dated_head(), now);
        self.schedule.settle(unsettled, answer);
        if self.schedule.last != Last::File {
            self.file = None;
        }
    }

    /// Whether the crawler may fetch `url`. See [`Agent::allows`].
    #[inline]
    #[must_use]
    pub fn allows(&self, url: impl AsRef<[u8]>) -> bool {
        self.agent().allows(url)
    }

    /// The rules that are in force, with their `Crawl-delay` and sitemaps.
    #[inline]
    pub fn agent(&self) -> Agent<'_> {
        match &self.file {
            _ if !self.schedule.obeys_last => Agent::DISALLOW_ALL,
            Some(file) => file.rules.first_agent(),
            None => Agent::ALLOW_ALL,
        }
    }

    /// Whether everything is disallowed only because the site's rules are not known. A URL should
    /// then be postponed, not dropped. It is false once a long outage has brought the last rules back.
    pub fn is_unreachable(&self) -> bool {
        !self.schedule.obeys_last
    }

    /// The `ETag` of the last file, for the `If-None-Match` header of the next fetch. A file that was cut,
    /// or compiled with other options, has none, so that it is fetched anew.
    pub fn etag(&self) -> Option<&str> {
        self.file.as_ref()?.etag.as_deref()
    }

    /// Whether the last file was longer than the `source_limit`. With a limit of at least 500 KiB, its
    /// lines within the limit hold. With a smaller one, everything is disallowed.
    pub fn is_cut(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_cut)
    }

    /// Whether it holds a last file, in force or not. The npm package needs this.
    #[doc(hidden)]
    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// What the last body was, if it was not a robots.txt but HTML, gzip or the like.
    pub fn wrong_content(&self) -> Option<WrongContent> {
        self.wrong_content
    }

    /// What the last update has to report: a body that was cut or came in part, or an option that is invalid or has no
    /// effect. [`to_bytes`](Self::to_bytes) leaves them out.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Starts afresh if the last file was compiled for another crawler than that of `compiler`, and
    /// makes it due if only other options have changed.
    fn keep_if_for(&mut self, compiler: &Compiler) {
        let Some(file) = &mut self.file else {
            return;
        };
        let crawler = CrawlerId::of(&compiler.options);
        if file.crawler == Some(crawler) {
            return;
        }
        if !is_for(&file.rules, compiler) {
            *self = Self::new();
        } else if file.crawler.is_some()
            || file.rules.first_agent().dialect() != compiler.options.dialect
        {
            file.crawler = Some(crawler);
            file.is_outdated = true;
            file.etag = None;
            self.schedule.due_at = self.schedule.updated_at;
        }
    }

    /// Judges a response, and keeps its body as the last file if that is a whole robots.txt.
    fn read(&mut self, compiler: &Compiler, fetch: &Fetch<'_>) -> Result<Answer, Error> {
        let can_renew = self.file.as_ref().is_some_and(|file| !file.is_outdated);
        if let Some(answer) = Answer::of_head(&fetch.head, can_renew) {
            // Compiling an empty file checks the options. Otherwise an invalid one would go unseen while
            // sites answer with 404.
            return compile(compiler, b"").map(|_| answer);
        }
        let limit = compiler.options.source_limit;
        let received = fetch.body.len();
        let missing = fetch.head.missing_after(received);
        let is_cut = received > limit || (received == limit && missing > 0);
        let text = if is_cut { fetch::whole_lines(fetch.body, limit) } else { fetch.body };
        let mut rules = compile(compiler, text)?;
        let is_unread = is_cut && limit < LEAST_SAFE_LIMIT;
        // A cut body may have its rules in the part that was not read. So it counts as wrong content only
        // where that can't open the site: if it is compressed, or is HTML while there is a last file to
        // keep.
        self.wrong_content = rules.wrong_content().filter(|content| match content {
            WrongContent::Compressed => true,
            WrongContent::Html => !is_unread || self.file.is_some(),
            _ => !is_unread,
        });
        let body = Body {
            is_partial: !is_cut && missing > 0,
            has_group: fetch.head.status == 202 && has_group(text, compiler),
            wrong_content: self.wrong_content,
        };
        let cut = is_cut.then_some(Notice::Cut { limit });
        let partial = body.is_partial.then_some(Notice::PartialBody { missing: missing as usize });
        self.notices = rules.notices().iter().cloned().chain(cut).chain(partial).collect();

        let answer = Answer::of_body(&fetch.head, &body);
        if answer == Answer::File {
            if is_unread {
                let closed = compiler.clone().families(false).source_limit(LEAST_SAFE_LIMIT);
                rules = compile(&closed, b"User-agent: *\nDisallow: /")?;
            }
            // A 304 must not confirm a file that was not read to its end, since the limit may be raised.
            let etag = fetch.etag.as_str().filter(|_| !is_cut).map(Box::from);
            let crawler = Some(CrawlerId::of(&compiler.options));
            self.file = Some(File { rules, etag, is_cut, is_outdated: false, crawler });
        }
        Ok(answer)
    }
}

/// Whether `rules` are for the crawler that `compiler` names, perhaps in a whole User-Agent header.
fn is_for(rules: &Compiled, compiler: &Compiler) -> bool {
    let name = rules.first_agent().name().unwrap_or_default();
    let probe = compiler.clone().source_limit(LEAST_SAFE_LIMIT);
    compile(&probe, format!("User-agent: {name}").as_bytes())
        .is_ok_and(|it| it.first_agent().name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

/// Whether the body has a `User-agent` line. This parses the body again, so it is called only after a 202.
fn has_group(bytes: &[u8], compiler: &Compiler) -> bool {
    let document = Document::blocking(None, &[Input { name: "", bytes }], compiler.options.dialect);
    document.files.iter().any(|file| document.has_group(file))
}

fn compile(compiler: &Compiler, body: &[u8]) -> Result<Compiled, Error> {
    let for_default = compiler.options.agent.is_none().then(|| compiler.clone().agent(DEFAULT));
    for_default.as_ref().unwrap_or(compiler).compile(body)
}

impl fmt::Debug for CachedRobots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CachedRobots")
            .field("agent", &self.agent())
            .field("due_at", &self.due_at())
            .field("failures", &self.schedule.failures)
            .field("etag", &self.etag())
            .field("wrong_content", &self.wrong_content)
            .finish_non_exhaustive()
    }
}
