//! Finds the path in a URL.

use super::cursor::Cursor;
use crate::format::bytes::{first_lane_equal, splat};
use crate::{Dialect, WIDE};

/// A URL from its path on. The leading `/` may be missing, and a fragment may follow.
#[derive(Clone, Copy)]
pub struct Path<'u> {
    text: &'u [u8],
    dialect: Dialect,
}

impl<'u> Path<'u> {
    /// Takes a path as it is, and drops the scheme and authority from anything else.
    #[inline]
    pub fn of(url: &'u [u8], dialect: Dialect) -> Self {
        let text = if url.first() == Some(&b'/') { url } else { after_site(url) };
        Self { text, dialect }
    }

    /// The inverse of [`raw`](Self::raw).
    #[inline]
    pub(crate) fn new(text: &'u [u8], dialect: Dialect) -> Self {
        Self { text, dialect }
    }

    /// The text as it was given.
    #[inline]
    pub(crate) fn raw(self) -> &'u [u8] {
        self.text
    }

    /// The position before the leading `/`.
    #[inline]
    pub fn start(self) -> Cursor<'u> {
        let queued = if self.text.first() == Some(&b'/') { 0 } else { b'/'.into() };
        Cursor { queued, ..Cursor::new(self.text, self.dialect) }
    }

    /// A position in this path, from the parts of a cursor.
    #[inline]
    pub(crate) fn cursor(self, rest: &'u [u8], queued: u16) -> Cursor<'u> {
        Cursor { rest, queued, dialect: self.dialect }
    }

    /// The position after the leading `/`, where tries start.
    #[inline]
    pub(crate) fn after_slash(self) -> Cursor<'u> {
        let ([b'/', rest @ ..] | rest) = self.text;
        Cursor::new(rest, self.dialect)
    }

    /// Whether this is `/robots.txt`, in a dialect that always allows it.
    #[inline]
    pub fn is_exempt(self) -> bool {
        #[cold]
        fn is_robots_txt(path: &[u8]) -> bool {
            let mut cursor = Cursor::new(path, Dialect::Standard);
            cursor.eat(b"/robots.txt") && cursor.next().is_none()
        }
        matches!(self.text, [_, b'r', b'o' | b'%', ..] | [_, b'%', ..])
            && self.dialect == Dialect::Standard
            && is_robots_txt(self.text)
    }
}

fn after_site(url: &[u8]) -> &[u8] {
    if WIDE && let Some(authority) = url.strip_prefix(b"https://") {
        return from_delimiter(authority);
    }
    let rest = from_delimiter(url);
    let before = url.get(..url.len() - rest.len());
    match (before, rest) {
        (Some([.., b':']), [b'/', b'/', authority @ ..]) => from_delimiter(authority),
        _ => rest,
    }
}

/// `text` from its first `/`, `?`, `;` or `#`.
#[inline]
fn from_delimiter(mut text: &[u8]) -> &[u8] {
    while WIDE && let Some((chunk, rest)) = text.split_first_chunk() {
        let word = u64::from_le_bytes(*chunk);
        // `;` and `?` differ in one bit.
        let found = first_lane_equal(word, b'/')
            | first_lane_equal(word, b'#')
            | first_lane_equal(word | splat(b';' ^ b'?'), b'?');
        if found != 0 {
            return text.get(found.trailing_zeros() as usize / 8..).unwrap_or_default();
        }
        text = rest;
    }
    while let [byte, rest @ ..] = text
        && !matches!(byte, b'/' | b'?' | b';' | b'#')
    {
        text = rest;
    }
    text
}
