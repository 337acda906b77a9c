//! What a `User-agent` line names, and whether that name is safe to look for in a header.

use alloc::borrow::Cow;
use core::cmp::Ordering;

use robots_core::Dialect;
use robots_core::internal::index::Reach;
use robots_core::internal::{cut_name, is_header, is_name_byte, name_run, plain_hyphens};

use crate::crawlers::families;
use crate::parse::line::is_default_agent;
use crate::prelude::*;

const BROWSER_WORDS: &str = "mozilla compatible msie trident gecko khtml like applewebkit safari \
    chrome chromium crios firefox fxios edge edg opera opr version mobile windows win64 wow64 x64 \
    x11 linux ubuntu android macintosh intel mac iphone ipad cpu os";

/// The name under which the default group is filed. No crawler's name has a `*`.
pub const DEFAULT: &str = "*";

/// A name that compares without regard to case.
#[derive(Clone)]
pub struct Caseless<'n>(pub Cow<'n, str>);

impl Ord for Caseless<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let lower = |byte: u8| byte.to_ascii_lowercase();
        let ours = self.0.bytes().map(lower);
        let theirs = other.0.bytes().map(lower);
        self.0.len().cmp(&other.0.len()).then_with(|| ours.cmp(theirs))
    }
}

impl PartialOrd for Caseless<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Caseless<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for Caseless<'_> {}

/// The name that a `User-agent` value gives, if it gives one.
pub fn in_file(value: &[u8], dialect: Dialect) -> Option<Cow<'_, str>> {
    if is_default_agent(value, dialect) {
        return Some(DEFAULT.into());
    }
    if dialect == Dialect::Google {
        let is_kept = |byte: &&u8| byte.is_ascii_alphabetic() || matches!(byte, b'_' | b'-');
        return Some(value.iter().take_while(is_kept).map(|&byte| char::from(byte)).collect());
    }
    Some(cut(value)).filter(|name| !name.is_empty())
}

/// The name that a caller means by `given`, or `None` if that is a whole header.
pub fn as_given(given: &str, dialect: Dialect) -> Option<Cow<'_, str>> {
    if dialect == Dialect::Google || given == DEFAULT {
        return Some(given.into());
    }
    Some(cut(given.as_bytes())).filter(|name| !is_header(name.as_bytes()))
}

/// `value` with the hyphens that a keyboard gives.
pub fn as_typed(value: &[u8]) -> Cow<'_, [u8]> {
    if value.is_ascii() { value.into() } else { plain_hyphens(value).collect() }
}

/// The name that starts `text` in the `standard` dialect, with its spaces collapsed.
pub fn cut(text: &[u8]) -> Cow<'_, str> {
    if text.iter().all(|&byte| is_name_byte(byte)) {
        return String::from_utf8_lossy(text);
    }
    let typed = as_typed(text);
    let name = String::from_utf8_lossy(cut_name(&typed));
    Vec::from_iter(name.split_ascii_whitespace()).join(" ").into()
}

/// Whether `name` is what the author of `value` meant, and not a part that punctuation has cut off.
pub fn is_clean(name: &str, value: &[u8], dialect: Dialect) -> bool {
    let value = &*as_typed(value);
    let run = name_run(value);
    let is_cut_inside_word =
        !run.ends_with(b" ") && value.get(run.len()).is_some_and(|next| !b"\t/(*,;".contains(next));
    let is_cut_differently = dialect == Dialect::Google
        && in_file(value, Dialect::Standard).is_none_or(|standard| standard != name);
    !is_cut_inside_word && !is_cut_differently
}

pub fn is_browser_name(name: &str) -> bool {
    name.split(' ')
        .all(|word| BROWSER_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// Where in a header a name of the file counts as found.
pub fn reach(name: &str, is_clean: bool) -> Reach {
    if !is_clean || is_browser_name(name) {
        return Reach::Never;
    }
    let name = name.to_ascii_lowercase();
    let after_first = name.get(1..).unwrap_or_default();
    let is_distinctive = ["bot", "spider", "crawler", "-user", "-agent"]
        .iter()
        .any(|mark| after_first.contains(mark))
        || name.strip_prefix("google").is_some_and(|more| !more.is_empty())
        || families::is_member(&name);
    if is_distinctive { Reach::Distinctive } else { Reach::Plain }
}
