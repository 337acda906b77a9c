//! The address of the robots.txt that governs a page.

use core::fmt::{self, Write};

/// The address of a site's robots.txt, ready to [display](fmt::Display).
#[derive(Clone, Copy, Debug)]
pub struct RobotsUrl<'a> {
    scheme: &'a str,
    host_and_port: &'a str,
}

/// The robots.txt that governs `page`, or `None` if `page` is not an absolute URL with a host.
///
/// A robots.txt counts only at the root of its scheme, host and port. Those are displayed in
/// lower case and without credentials or a default port, so pages of one site give one address.
///
/// ```
/// use robots_core::robots_url;
///
/// let url = robots_url("https://kim@Example.com:443/shop/?q=1").unwrap();
/// assert_eq!(url.to_string(), "https://example.com/robots.txt");
/// assert!(robots_url("/shop/").is_none());
/// ```
pub fn robots_url(page: &str) -> Option<RobotsUrl<'_>> {
    let (scheme, rest) = page.split_at_checked(page.bytes().position(|byte| byte == b':')?)?;
    let rest = rest.strip_prefix("://")?;
    // Browsers end the authority at a backslash too, so what follows it names no host.
    let end = rest.bytes().position(|byte| matches!(byte, b'/' | b'?' | b'#' | b'\\'));
    let authority = rest.get(..end.unwrap_or(rest.len()))?;
    let host_start = authority.bytes().rposition(|byte| byte == b'@').map_or(0, |at| at + 1);
    let host_and_port = authority.get(host_start..)?;

    let default_port = match scheme {
        _ if scheme.eq_ignore_ascii_case("https") => ":443",
        _ if scheme.eq_ignore_ascii_case("http") => ":80",
        _ => ":",
    };
    let host_and_port = (host_and_port.strip_suffix(default_port))
        .or_else(|| host_and_port.strip_suffix(":"))
        .unwrap_or(host_and_port);

    let is_valid = matches!(scheme.as_bytes(), [first, ..] if first.is_ascii_alphabetic())
        && scheme.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'+' | b'-' | b'.'))
        && !matches!(host_and_port.as_bytes(), [] | [b':', ..])
        && host_and_port.bytes().all(|byte| byte > b' ' && byte != 0x7F);
    is_valid.then_some(RobotsUrl { scheme, host_and_port })
}

impl fmt::Display for RobotsUrl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [self.scheme, "://", self.host_and_port, "/robots.txt"]
            .iter()
            .flat_map(|part| part.chars())
            .try_for_each(|character| f.write_char(character.to_ascii_lowercase()))
    }
}
