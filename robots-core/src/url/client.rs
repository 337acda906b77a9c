//! A link as a client requests it, by the WHATWG URL standard.
//!
//! A client trims a link, removes its tabs and line ends, reads `\` as `/`, takes `//host/a` for a
//! link to `/a`, and resolves `.` and `..`. Few links need any of that, so [`is_surely_unchanged`]
//! tells most of them apart before [`read`] copies one.

use super::escaping::Escaping;
use super::path::{Path, after_http_scheme};
use super::scan::may_be_rewritten;
use crate::target::MAX_REWRITTEN_LEN;

/// The buffer for a rewritten path. It has room for a leading `/` that the link lacks. A path that fills it
/// is too long.
pub type Buffer = heapless::Vec<u8, { MAX_REWRITTEN_LEN + 2 }>;

/// The path that a client requests for a link.
#[derive(Clone, Copy)]
pub enum Request<'b> {
    /// It is the path of the link as sent.
    Unchanged,
    /// It is this other path, which starts with `/`.
    Rewritten(&'b [u8]),
    /// It can't be told, because the link is relative or too long to rewrite.
    Unknown,
}

/// Whether `link` names no path of its own, as `a.pdf`, `?page=2` and `mailto:a` do.
pub fn is_relative(link: &[u8]) -> bool {
    !Bytes::of(link).skip_site()
}

/// Whether a client surely requests `as_sent`, the path of `link`. This is true of most links.
#[inline(always)]
pub fn is_surely_unchanged(link: &[u8], as_sent: Path<'_>) -> bool {
    let path = as_sent.raw();
    let has_plain_start = match link {
        [b'/', rest @ ..] => rest.first() != Some(&b'/'),
        // As sent, a `;` ends the host. For a client it may be part of a password.
        _ => starts_with_host(link) && !matches!(path, [b';' | b'\\', ..]),
    };
    has_plain_start && !may_be_rewritten(path)
}

#[inline]
fn starts_with_host(link: &[u8]) -> bool {
    after_http_scheme(link).and_then(<[u8]>::first).is_some_and(u8::is_ascii_alphanumeric)
}

/// The path that a client requests for `link`. `out` must be empty. The `google` dialect leaves
/// rewriting to its caller, as Google's parser does.
pub fn read<'b>(link: &[u8], escaping: Escaping, out: &'b mut Buffer) -> Request<'b> {
    if escaping == Escaping::Verbatim {
        return Request::Unchanged;
    }
    let mut bytes = Bytes::of(link);
    if !bytes.skip_site() {
        return Request::Unknown;
    }
    // An unchanged path may have any length, so this goes on when the buffer is full.
    loop {
        push(out, b'/');
        let dots = bytes.copy_segment(out);
        bytes.is_changed |= dots > 0;
        // `.` removes itself, and `..` the segment before it too. A full buffer stays full.
        let mut to_remove = if out.is_full() { 0 } else { dots };
        while to_remove > 0
            && let Some(byte) = out.pop()
        {
            to_remove -= usize::from(byte == b'/');
        }
        if bytes.byte != b'/' {
            if dots > 0 {
                push(out, b'/');
            }
            break;
        }
        bytes.advance();
    }
    while bytes.byte != END {
        push(out, bytes.byte);
        bytes.advance();
    }
    match (bytes.is_changed, out.is_full()) {
        (false, _) => Request::Unchanged,
        (true, false) => Request::Rewritten(out),
        (true, true) => Request::Unknown,
    }
}

fn push(path: &mut Buffer, byte: u8) {
    let _ = path.push(byte);
}

/// What follows the last byte of a link. The fragment is dropped, so its `#` ends the link too.
const END: u8 = b'#';

/// A position in a link, which is trimmed and read without its tabs and line ends. Before the
/// query, `\` is read as `/`.
struct Bytes<'l> {
    byte: u8,
    /// Whether a client has done anything so far that the reading as sent does not.
    is_changed: bool,
    is_in_query: bool,
    rest: &'l [u8],
}

impl<'l> Bytes<'l> {
    fn of(link: &'l [u8]) -> Self {
        let mut rest = link;
        while let [0..=b' ', inner @ ..] | [inner @ .., 0..=b' '] = rest {
            rest = inner;
        }
        Self { byte: END, is_in_query: false, is_changed: rest.len() < link.len(), rest }
    }

    /// Moves to the next byte, and returns it.
    #[inline(never)]
    fn advance(&mut self) -> u8 {
        loop {
            self.byte = self.rest.split_off_first().map_or(END, |&byte| byte);
            self.is_in_query |= self.byte == b'?';
            if self.byte == b'\\' && !self.is_in_query {
                self.byte = b'/';
                self.is_changed = true;
            }
            if !matches!(self.byte, b'\t' | b'\n' | b'\r') {
                return self.byte;
            }
            self.is_changed = true;
        }
    }

    /// Moves past any scheme and authority, and the `/` that starts the path. Returns false for a
    /// relative link.
    fn skip_site(&mut self) -> bool {
        // A path starts with one slash, and a URL has two after its scheme.
        let mut has_host = self.advance().is_ascii_alphabetic();
        if has_host {
            while is_in_scheme(self.advance()) {}
            if self.byte != b':' || self.advance() != b'/' {
                return false;
            }
            self.advance();
        }
        if self.byte != b'/' {
            return !has_host && self.byte == END;
        }
        self.advance();
        while self.byte == b'/' {
            has_host = true;
            self.is_changed = true;
            self.advance();
        }
        if has_host {
            while !self.ends_segment() {
                // As sent, a `;` ends the host.
                if self.byte == b';' {
                    self.is_changed = true;
                }
                self.advance();
            }
            if self.byte == b'/' {
                self.advance();
            }
        }
        true
    }

    /// Copies one segment. Returns one for `.`, two for `..`, and zero for any other.
    fn copy_segment(&mut self, out: &mut Buffer) -> usize {
        // `matched` counts the bytes of a `%2e` that has begun. Any other byte sets `dots` to 3, because a
        // segment with three dots is an ordinary one too.
        let mut dots = 0;
        let mut matched = 0;
        while !self.ends_segment() {
            let ends_dot = matches!((matched, self.byte), (0, b'.') | (2, b'e' | b'E'));
            if ends_dot {
                dots += 1;
                matched = 0;
            } else if matches!((matched, self.byte), (0, b'%') | (1, b'2')) {
                matched += 1;
            } else {
                dots = 3;
            }
            push(out, self.byte);
            self.advance();
        }
        if matched == 0 && dots < 3 { dots } else { 0 }
    }

    fn ends_segment(&self) -> bool {
        matches!(self.byte, b'/' | b'?' | END)
    }
}

const fn is_in_scheme(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')
}
