//! What came of asking a site for its robots.txt.

use core::fmt;

use robots_stream::internal::etag::ETag;
use robots_stream::internal::head::{Head, WAIT_FOR_A_DATE, items};

use super::date;

/// A longer `ETag` is not kept, so its file is fetched anew each time.
pub const MAX_ETAG_LEN: usize = 255;

/// What came of asking a site for its robots.txt, for [`CachedRobots::update`](super::CachedRobots::update).
///
/// ```
/// use std::time::Duration;
/// use robots_compile::{CachedRobots, Compiler, Fetch};
///
/// let headers = [("ETag", "\"v1\""), ("Cache-Control", "max-age=600")];
/// let fetch = Fetch::new(200, "User-agent: *\nDisallow: /cart");
/// let fetch = headers.iter().fold(fetch, |fetch, (name, value)| fetch.header(name, value));
///
/// let mut site = CachedRobots::new();
/// site.update(&Compiler::new(), fetch, Duration::ZERO);
/// assert_eq!((site.etag(), site.due_at().as_secs()), (Some("\"v1\""), 600));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Fetch<'b> {
    pub(super) head: Head,
    /// The response's `Date`, and the latest `Retry-After` that is a date.
    sent_at: Option<u64>,
    retry_at: Option<u64>,
    pub(super) etag: ETag<MAX_ETAG_LEN>,
    pub(super) body: &'b [u8],
}

impl<'b> Fetch<'b> {
    /// No whole response came: the connection failed, or the body broke off.
    pub const FAILED: Self =
        Self { head: Head::new(0), sent_at: None, retry_at: None, etag: ETag::NONE, body: &[] };

    /// The last response, after at least five redirects have been followed.
    ///
    /// Give the body as bytes, unpacked. Read at least one byte more than the compiler's
    /// `source_limit`, so that a body which was cut short is not taken for a whole one.
    pub fn new(status: u16, body: &'b (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { head: Head::new(status), body: body.as_ref(), ..Self::FAILED }
    }

    /// Takes a header of the response. Give it all of them: it reads those about caching, the body's
    /// length and bot walls.
    pub fn header(mut self, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Self {
        let name = name.as_ref();
        let value = value.as_ref();
        if name.eq_ignore_ascii_case(b"date") {
            self.sent_at = items(value).find_map(date::seconds);
        } else if name.eq_ignore_ascii_case(b"retry-after") {
            for item in items(value) {
                match date::seconds(item) {
                    Some(date) => self.retry_at = self.retry_at.max(Some(date)),
                    None => self.head.read_header(name, item),
                }
            }
        } else {
            self.head.read_header(name, value);
            self.head.read_cache_control(name, value);
            self.etag.read_header(name, value);
        }
        self
    }

    /// The head, with a date in `Retry-After` counted from the response's `Date`. The caller's clock may
    /// have any epoch, so it can't serve for that.
    pub(super) fn dated_head(&self) -> Head {
        let wait = match (self.retry_at, self.sent_at) {
            (None, _) => 0,
            (Some(_), None) => WAIT_FOR_A_DATE,
            (Some(end), Some(start)) => {
                u32::try_from(end.saturating_sub(start)).unwrap_or(u32::MAX)
            }
        };
        let mut head = self.head;
        head.retry_after = head.retry_after.max(wait);
        head
    }

    /// Says that the site may have a last file which could not be loaded. The npm package needs this.
    #[doc(hidden)]
    pub fn with_lost_file(mut self, may_have_file: bool) -> Self {
        self.head.may_have_file = may_have_file;
        self
    }
}

impl fmt::Debug for Fetch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fetch")
            .field("head", &self.dated_head())
            .field("body_len", &self.body.len())
            .field("etag", &self.etag.as_str())
            .finish()
    }
}

/// The lines of `body` that end within its first `limit` bytes. Half a rule could allow or disallow too much.
pub fn whole_lines(body: &[u8], limit: usize) -> &[u8] {
    let line_ends: [&[u8]; 2] = match body {
        [0xFF, 0xFE, ..] => [b"\n\0", b"\r\0"],
        [0xFE, 0xFF, ..] => [b"\0\n", b"\0\r"],
        _ => [b"\n", b"\r"],
    };
    let unit = line_ends[0].len();
    let last = body[..limit].chunks_exact(unit).rposition(|it| line_ends.contains(&it));
    // One line that fills the limit has no rule that can be read, but may show what the body is.
    match last {
        Some(last) => &body[..(last + 1) * unit],
        None => &body[..limit.min(SIGNATURE_LEN)],
    }
}

/// This many bytes are enough to recognise HTML or gzip, and too few to hold a `User-agent` line.
const SIGNATURE_LEN: usize = 5;
