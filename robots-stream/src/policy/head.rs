//! The status of a response, and the headers that bear on its rules.

use crate::syntax::delay::number;

/// A device may have no calendar, so a `Retry-After` that is a date counts as this many seconds.
const WAIT_FOR_A_DATE: u32 = 60 * 60;

/// Cloudflare and AWS WAF add these to a response that they give in the site's place.
const CHALLENGE_HEADERS: [&str; 2] = ["cf-mitigated", "x-amzn-waf-action"];

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Head {
    pub status: u16,
    /// The `max-age` of `Cache-Control`, in seconds.
    pub max_age: Option<u32>,
    /// The longest `Retry-After`, in seconds.
    pub retry_after: u32,
    pub has_challenge: bool,
    /// Whether the caller may have a last file that it could not load.
    pub may_have_file: bool,
    content_length: u32,
    is_encoded: bool,
}

impl Head {
    pub const fn new(status: u16) -> Self {
        Self {
            status,
            max_age: None,
            retry_after: 0,
            has_challenge: false,
            may_have_file: false,
            content_length: 0,
            is_encoded: false,
        }
    }

    /// Takes any header but `Cache-Control`.
    pub fn read_header(&mut self, name: &[u8], value: &[u8]) {
        let is_named = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        let value = value.trim_ascii();
        if is_named("retry-after") {
            // The comma in a date splits it too. Each of its parts then counts as a date.
            let waits = items(value).map(|item| number(item.iter()).unwrap_or(WAIT_FOR_A_DATE));
            self.retry_after = waits.fold(self.retry_after, u32::max);
        } else if is_named("content-length") {
            let lengths = items(value).filter_map(|item| number(item.iter()));
            self.content_length = lengths.fold(self.content_length, u32::max);
        } else if is_named("content-encoding") {
            self.is_encoded |= !value.is_empty() && !value.eq_ignore_ascii_case(b"identity");
        } else {
            self.has_challenge |= CHALLENGE_HEADERS.into_iter().any(is_named);
        }
    }

    /// Takes the header if it is `Cache-Control`. A device does not call this, and so keeps every good answer
    /// for 24 hours: big hosts send `max-age=0` by default, and each fetch costs a write to flash.
    pub fn read_cache_control(&mut self, name: &[u8], value: &[u8]) {
        if name.eq_ignore_ascii_case(b"cache-control") {
            self.max_age = items(value).filter_map(max_age).chain(self.max_age).min();
        }
    }

    /// How many bytes of the body are still to come after `received`, as far as the headers tell. The
    /// length of an encoded body is that of the bytes before the client unpacked them.
    pub fn missing_after(&self, received: usize) -> u32 {
        let received = u32::try_from(received).unwrap_or(u32::MAX);
        if self.is_encoded { 0 } else { self.content_length.saturating_sub(received) }
    }
}

/// A header that is sent twice may arrive as one, with a comma between its values.
fn items(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}

fn max_age(directive: &[u8]) -> Option<u32> {
    let (name, value) = directive.split_first_chunk::<8>()?;
    let ([b'"', digits @ .., b'"'] | digits) = value;
    number(digits.iter()).filter(|_| name.eq_ignore_ascii_case(b"max-age="))
}
