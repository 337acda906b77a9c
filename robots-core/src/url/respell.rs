//! A path as a server reads it.
//!
//! Before the first `?`, `%2F` and `%5C` count as `/`, each run of `/` is merged, and `.` and `..`
//! are resolved. The segments that remain keep their raw spelling, so the result is never longer
//! than the path, and the matcher brings it to canonical form as it does any other.

use super::cursor::{Cursor, is_plain};
use super::escaping::Escaping;
use super::path::Path;
use crate::target::MAX_REWRITTEN_LEN;

/// The buffer for a respelt path. It has room for a leading `/` that the path lacks.
pub type Respelt = heapless::Vec<u8, { MAX_REWRITTEN_LEN + 1 }>;

/// Whether a server surely reads `path` just as it is. This is quick, and true of most paths.
#[inline]
pub fn is_clean(path: &[u8]) -> bool {
    // This looks for `//` and `/.`. The bytes `.` and `/` differ only in the lowest bit, so one test finds
    // both.
    let pairs = path.iter().zip(path.get(1..).unwrap_or_default());
    let has_odd_pair = pairs.fold(false, |any, (&a, &b)| any | ((a == b'/') & (b | 1 == b'/')));
    !has_odd_pair && is_plain(path, Escaping::Canonical)
}

/// Whether a server reads `path` as anything but its canonical form.
pub fn needs_respelling(path: Path<'_>) -> bool {
    segments(path).any(|segment| match segment.end {
        End::Slash { is_escaped } => is_escaped || dots(segment.text).is_some(),
        End::Query(_) => dots(segment.text).is_some_and(|count| count > 0),
    })
}

/// Writes `path` as a server reads it into the empty `out`; `None` if it is too long.
pub fn respell(path: Path<'_>, out: &mut Respelt) -> Option<()> {
    if path.raw().len() > MAX_REWRITTEN_LEN {
        return None;
    }
    for Segment { text, end } in segments(path) {
        let dots = dots(text);
        if dots == Some(2) {
            while out.pop().is_some_and(|byte| byte != b'/') {}
        }
        let name = if dots.is_some() { &[] } else { text };
        let query = match end {
            End::Slash { .. } if name.is_empty() => continue,
            End::Slash { .. } => &[],
            End::Query(query) => query,
        };
        b"/".iter().chain(name).chain(query).try_for_each(|&byte| out.push(byte)).ok()?;
    }
    Some(())
}

struct Segment<'u> {
    text: &'u [u8],
    end: End<'u>,
}

enum End<'u> {
    Slash {
        is_escaped: bool,
    },
    /// This is the last segment. The text is the query after it, which may be empty.
    Query(&'u [u8]),
}

fn segments(path: Path<'_>) -> impl Iterator<Item = Segment<'_>> {
    let mut unread = Some(path.after_slash().rest);
    core::iter::from_fn(move || {
        let start = unread.take()?;
        let mut cursor = Cursor::new(start, Escaping::Canonical);
        loop {
            let before = cursor.rest;
            let end = match cursor.next() {
                None | Some(b'?') => End::Query(before),
                Some(b'/') => End::Slash { is_escaped: false },
                Some(b'%') if eat_slash_digits(&mut cursor) => End::Slash { is_escaped: true },
                Some(_) => continue,
            };
            unread = matches!(end, End::Slash { .. }).then_some(cursor.rest);
            return Some(Segment {
                text: start.get(..start.len().wrapping_sub(before.len()))?,
                end,
            });
        }
    })
}

/// Moves past the digits of `%2F` or `%5C`, if they come next.
fn eat_slash_digits(cursor: &mut Cursor<'_>) -> bool {
    let mut after = *cursor;
    let is_slash = matches!(after.next().zip(after.next()), Some((b'2', b'F') | (b'5', b'C')));
    if is_slash {
        *cursor = after;
    }
    is_slash
}

/// How many dots `segment` has, if it is empty, `.` or `..`.
fn dots(segment: &[u8]) -> Option<usize> {
    let mut canonical = Cursor::new(segment, Escaping::Canonical);
    canonical.try_fold(0, |count, byte| (byte == b'.' && count < 2).then(|| count + 1))
}
