//! The status of a response, and the headers that bear on its rules.

use crate::syntax::delay::number;

/// A `Retry-After` that is a date counts as this many seconds, unless the caller works the date out. A device
/// links no calendar.
pub const WAIT_FOR_A_DATE: u32 = 60 * 60;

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
            self.retry_after = items(value).filter_map(wait).fold(self.retry_after, u32::max);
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
/// The comma of a date splits it too, and leaves the day of the week as an item of its own.
pub fn items(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}

/// The seconds of one `Retry-After`, rounded up. It is `None` unless that is a number or a date.
fn wait(item: &[u8]) -> Option<u32> {
    // Each of HTTP's three forms of a date ends in a time, and then in `GMT` or the year.
    if let [.., b' ', _, _, b':', _, _, b':', _, _, b' ', b'G', b'M', b'T']
    | [.., b' ', _, _, b':', _, _, b':', _, _, b' ', b'0'..=b'9', _, _, _] = item
    {
        return Some(WAIT_FOR_A_DATE);
    }
    let mut parts = item.splitn(2, |&byte| byte == b'.');
    let whole = number(parts.next()?.iter())?;
    let fraction = number(parts.next().unwrap_or_default().iter())?;
    Some(whole.saturating_add(fraction.min(1)))
}

fn max_age(directive: &[u8]) -> Option<u32> {
    // With a value, `no-cache` is only about the fields that it names.
    if directive.eq_ignore_ascii_case(b"no-cache") || directive.eq_ignore_ascii_case(b"no-store") {
        return Some(0);
    }
    let (name, value) = directive.split_first_chunk::<8>()?;
    let ([b'"', digits @ .., b'"'] | digits) = value;
    number(digits.iter()).filter(|_| name.eq_ignore_ascii_case(b"max-age="))
}
