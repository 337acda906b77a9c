//! Finds the path in a URL.

use super::cursor::{Cursor, is_plain};
use super::escaping::Escaping;
use crate::target::WIDE;
use crate::words::{first_byte_equal, leading_zero_bytes, splat};

/// A URL from its path on. The leading `/` may be missing or be a `\`, and a fragment may follow.
#[derive(Clone, Copy)]
pub struct Path<'u> {
    text: &'u [u8],
    escaping: Escaping,
}

impl<'u> Path<'u> {
    /// Takes a path as it is, and drops the scheme and authority from anything else.
    #[inline]
    pub fn of(url: &'u [u8], escaping: impl Into<Escaping>) -> Self {
        let escaping = escaping.into();
        let text = if url.first() == Some(&b'/') { url } else { after_site(url, escaping) };
        Self { text, escaping }
    }

    /// As [`of`](Self::of), but after `scheme://` a `;` does not end the authority. A server reads
    /// `http://user;x@host/a` as `/a`.
    #[inline]
    pub(crate) fn on_a_server(url: &'u [u8], escaping: Escaping) -> Self {
        let mut text = Self::of(url, escaping).text;
        let site = url.get(..url.len() - text.len()).unwrap_or_default();
        if text.first() == Some(&b';') && site.contains(&b'/') {
            while let [b';', rest @ ..] = text {
                text = from_delimiter(rest, b'\\');
            }
        }
        Self { text, escaping }
    }

    /// The inverse of [`raw`](Self::raw).
    #[inline]
    pub(crate) fn new(text: &'u [u8], escaping: Escaping) -> Self {
        Self { text, escaping }
    }

    /// The text as it was given.
    #[inline]
    pub(crate) fn raw(self) -> &'u [u8] {
        self.text
    }

    /// The position before the leading `/`.
    #[inline]
    pub fn start(self) -> Cursor<'u> {
        Cursor { queued: b'/'.into(), ..self.after_slash() }
    }

    /// The text as it was given, if that is its canonical form too.
    #[inline]
    pub fn if_canonical(self) -> Option<&'u [u8]> {
        let is_canonical = self.text.first() == Some(&b'/') && is_plain(self.text, self.escaping);
        is_canonical.then_some(self.text)
    }

    /// How the path's escapes are read.
    #[inline]
    pub(crate) fn escaping(self) -> Escaping {
        self.escaping
    }

    /// The position after the leading `/`.
    #[inline]
    pub(crate) fn after_slash(self) -> Cursor<'u> {
        let ([b'/' | b'\\', rest @ ..] | rest) = self.text;
        Cursor::new(rest, self.escaping)
    }

    /// Whether this is `/robots.txt`, in any spelling that has that canonical form.
    #[inline]
    pub fn is_robots_txt(self) -> bool {
        #[cold]
        fn is_all_of(path: &[u8]) -> bool {
            let mut cursor = Path::new(path, Escaping::Canonical).start();
            cursor.eat(b"/robots.txt") && cursor.next().is_none()
        }
        matches!(self.text, [_, b'r', b'o' | b'%', ..] | [_, b'%', ..]) && is_all_of(self.text)
    }
}

/// What follows `https://` or `http://`, with which nearly every URL starts.
#[inline(always)]
pub fn after_http_scheme(url: &[u8]) -> Option<&[u8]> {
    // Where code is built for size, `strip_prefix` would call `memcmp`, which takes far longer.
    match url {
        [b'h', b't', b't', b'p', b's', b':', b'/', b'/', rest @ ..]
        | [b'h', b't', b't', b'p', b':', b'/', b'/', rest @ ..] => Some(rest),
        _ => None,
    }
}

fn after_site(url: &[u8], escaping: Escaping) -> &[u8] {
    // Browsers end the host at a backslash, and Google's parser does not.
    let other_slash = if escaping == Escaping::Verbatim { b'/' } else { b'\\' };
    let authority = after_http_scheme(url).unwrap_or_else(|| after_any_scheme(url, other_slash));
    from_delimiter(authority, other_slash)
}

/// What follows `scheme://`, or all of `url` if it does not start like that.
#[cold]
fn after_any_scheme(url: &[u8], other_slash: u8) -> &[u8] {
    let end = url.iter().position(|&byte| is_delimiter(byte, other_slash));
    match end.and_then(|end| url.split_at_checked(end)) {
        Some(([.., b':'], [b'/', b'/', authority @ ..])) => authority,
        _ => url,
    }
}

#[inline]
fn is_delimiter(byte: u8, other_slash: u8) -> bool {
    matches!(byte, b'/' | b'?' | b';' | b'#') || byte == other_slash
}

/// `text` from its first delimiter on.
#[inline]
fn from_delimiter(mut text: &[u8], other_slash: u8) -> &[u8] {
    while WIDE && let Some((chunk, rest)) = text.split_first_chunk() {
        let word = u64::from_le_bytes(*chunk);
        // `;` and `?` differ in one bit, so setting that bit lets one test find both.
        let found = first_byte_equal(word, b'/')
            | first_byte_equal(word, other_slash)
            | first_byte_equal(word, b'#')
            | first_byte_equal(word | splat(b';' ^ b'?'), b'?');
        if found != 0 {
            return text.get(leading_zero_bytes(found)..).unwrap_or_default();
        }
        text = rest;
    }
    // Every delimiter is below the lower-case letters, so one comparison passes most bytes of a host.
    while let [byte, rest @ ..] = text
        && (*byte >= b'a' || !is_delimiter(*byte, other_slash))
    {
        text = rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use robots_testkit::random::placed;

    use super::*;

    #[test]
    fn a_host_ends_at_its_first_delimiter() {
        let starts = [("/", "/"), ("?", "/?"), (";", "/;"), ("#", "/"), ("\\", "/")];
        // Google's parser reads a backslash as part of the host.
        for (escaping, starts) in
            [(Escaping::Canonical, &starts[..]), (Escaping::Verbatim, &starts[..4])]
        {
            for &(delimiter, start) in starts {
                for (at, host) in placed(delimiter.as_bytes(), 17) {
                    let url = [b"https://", &host[..], b"/end"].concat();
                    let rest = if delimiter == "#" { &[] } else { &url[8 + at + 1..] };
                    let path = Vec::from_iter(Path::of(&url, escaping).start());
                    assert_eq!(path, [start.as_bytes(), rest].concat(), "{}", url.escape_ascii());
                }
            }
        }
    }
}
