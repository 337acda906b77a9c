//! The site of a page, and the address of its robots.txt.

use core::cmp::Ordering;
use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

/// The address of a site's robots.txt, ready to [display](fmt::Display).
///
/// Two are equal if they display the same, so it can be the key of a map. It borrows the page's URL:
/// for a key that outlives that, use `to_string()`.
#[derive(Clone, Copy)]
pub struct RobotsUrl<'a>(Origin<'a>);

/// The robots.txt that governs `page`, or `None` if `page` is not an absolute URL with a valid
/// host and port.
///
/// A robots.txt counts only at the root of its scheme, host and port. Those are displayed in
/// lower case and without credentials or a default port, so pages of one site give one address.
/// Give a host in its ASCII form, as `xn--bcher-kva.example`: no other spelling is converted to it.
/// For a `Url` of the url crate, which has that form, pass `url.as_str()`.
///
/// ```
/// # use robots_core as robots_dfa;
/// use robots_dfa::robots_url;
///
/// let url = robots_url("https://kim@Example.com:443/shop/?q=1").unwrap();
/// assert_eq!(url.to_string(), "https://example.com/robots.txt");
/// assert!(robots_url("/shop/").is_none());
/// ```
pub fn robots_url(page: &str) -> Option<RobotsUrl<'_>> {
    Origin::of(page.as_bytes()).map(RobotsUrl)
}

impl fmt::Display for RobotsUrl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        f.write_str("/robots.txt")
    }
}

impl fmt::Debug for RobotsUrl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RobotsUrl").field(&format_args!("{self}")).finish()
    }
}

impl RobotsUrl<'_> {
    fn spelling(&self) -> impl Iterator<Item = u8> {
        self.0.parts().into_iter().flatten().map(u8::to_ascii_lowercase)
    }
}

impl Ord for RobotsUrl<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.spelling().cmp(other.spelling())
    }
}

impl PartialOrd for RobotsUrl<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for RobotsUrl<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for RobotsUrl<'_> {}

impl Hash for RobotsUrl<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // `Hash` requires that one value's bytes are never a prefix of another's. A final zero ensures
        // that, because an origin can't contain one.
        self.spelling().chain([0]).for_each(|byte| state.write_u8(byte));
    }
}

/// The scheme, host and port of a URL, in the case that the URL has them.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The scheme, with the `://` after it.
    scheme: &'a [u8],
    host: &'a [u8],
    /// The digits without leading zeros. It is empty for the scheme's default port.
    port: &'a [u8],
}

impl<'a> Origin<'a> {
    /// The origin of an absolute URL.
    pub fn of(url: &'a [u8]) -> Option<Self> {
        let is_in_scheme = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let scheme_len = url.iter().take_while(is_in_scheme).count();
        let (scheme, rest) = url.split_at_checked(scheme_len.checked_add(3)?)?;
        if !matches!(scheme, [first, .., b':', b'/', b'/'] if first.is_ascii_alphabetic()) {
            return None;
        }
        // Browsers end the authority at a backslash too, so what follows it names no host.
        let authority = rest.split(|byte| matches!(byte, b'/' | b'?' | b'#' | b'\\')).next()?;
        let (host, port) = split_host(authority.rsplit(|&byte| byte == b'@').next()?)?;
        let port = match (port_digits(port)?, scheme) {
            (b"443", _) if scheme.eq_ignore_ascii_case(b"https://") => &[],
            (b"80", _) if scheme.eq_ignore_ascii_case(b"http://") => &[],
            (digits, _) => digits,
        };
        Some(Self { scheme, host, port })
    }

    /// Whether `spelling`, which is in lower case, is that of this origin.
    #[inline]
    pub fn is_spelt(&self, spelling: &[u8]) -> bool {
        let rest = self.parts().into_iter().try_fold(spelling, |rest, part| {
            let (start, rest) = rest.split_at_checked(part.len())?;
            (start == part || start.eq_ignore_ascii_case(part)).then_some(rest)
        });
        rest.is_some_and(<[u8]>::is_empty)
    }

    /// The host as the URL spells it, without its port.
    #[inline]
    pub fn host(&self) -> &'a [u8] {
        self.host
    }

    /// The pieces that spell the origin, once they are in lower case.
    #[inline]
    pub fn parts(&self) -> [&'a [u8]; 4] {
        [self.scheme, self.host, if self.port.is_empty() { b"" } else { b":" }, self.port]
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts().into_iter().map(|part| str::from_utf8(part).unwrap_or_default());
        parts.flat_map(str::chars).try_for_each(|it| f.write_char(it.to_ascii_lowercase()))
    }
}

/// A valid host, and what follows it.
fn split_host(text: &[u8]) -> Option<(&[u8], &[u8])> {
    static IS_IN_NAME: [bool; 256] = byte_table!(false, |byte| {
        byte > b' ' && !matches!(byte, b':' | b'[' | b']' | b'<' | b'>' | b'^' | b'|' | 0x7F)
    });
    let len = match text {
        [b'[', rest @ ..] => {
            let is_in_address = |byte: &&u8| byte.is_ascii_hexdigit() || b":.".contains(byte);
            let (address, after) =
                rest.split_at_checked(rest.iter().take_while(is_in_address).count())?;
            let has_colon = address.iter().any(|byte| matches!(byte, b':'));
            (has_colon && after.first() == Some(&b']')).then(|| address.len() + 2)?
        }
        _ => text.iter().take_while(|&&it| IS_IN_NAME.get(usize::from(it)) == Some(&true)).count(),
    };
    text.split_at_checked(len).filter(|_| len > 0)
}

/// The digits of the `:port` in `text` without their leading zeros, if it is a port or nothing.
fn port_digits(text: &[u8]) -> Option<&[u8]> {
    let mut digits = if text.is_empty() { text } else { text.strip_prefix(b":")? };
    digits.iter().try_fold(0u16, |port, &digit| {
        port.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u16)
    })?;
    while let [b'0', rest @ ..] = digits
        && !rest.is_empty()
    {
        digits = rest;
    }
    Some(digits)
}
