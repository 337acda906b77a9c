//! What a device passes on of a response, before its body.

use core::fmt;

use crate::policy::etag::ETag;
use crate::policy::head::Head;

/// A longer `ETag` is not kept, so its file is fetched anew each time.
pub const MAX_ETAG_LEN: usize = 64;

/// The status and the headers of a response to `GET /robots.txt`.
///
/// ```
/// use core::time::Duration;
/// use robots_stream::{FixedRules, Response};
///
/// let headers = [("Retry-After", "7200"), ("Server", "nginx")];
/// let response = headers.iter().fold(Response::new(429), |it, (name, value)| it.header(name, value));
///
/// let mut site = FixedRules::<256>::new("sensorbot");
/// site.update(response, Duration::ZERO).finish();
/// assert!(site.is_unreachable() && site.due_at() == Duration::from_secs(7200));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Response {
    pub(crate) head: Head,
    pub(crate) etag: ETag<MAX_ETAG_LEN>,
}

impl Response {
    /// No response came.
    pub const FAILED: Self = Self::new(0);

    /// The last response, after at least five redirects have been followed.
    pub const fn new(status: u16) -> Self {
        Self { head: Head::new(status), etag: ETag::NONE }
    }

    /// Takes a header of the response. Give it all of them: it reads `ETag`, `Retry-After`, and those
    /// about the body's length and bot walls. It ignores `max-age`, so a good answer always holds for 24 hours.
    pub fn header(mut self, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Self {
        self.head.read_header(name.as_ref(), value.as_ref());
        self.etag.read_header(name.as_ref(), value.as_ref());
        self
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Response")
            .field("head", &self.head)
            .field("etag", &self.etag.as_str())
            .finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Response {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Response {{ head: {}, etag: {} }}", self.head, self.etag.as_str());
    }
}
