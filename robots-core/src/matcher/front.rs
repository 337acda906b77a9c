//! Quicker ways to the answer of a [`walk`], for targets with cheap 64-bit words. Without this file, lookups would be
//! slower and no verdict would change.
//!
//! Few paths have escapes, so a path is first read as it stands, a word at a time. And most paths
//! meet no `*`, so one descent, with none of the state that searches need, often decides.

use super::descent::{Descent, Star};
use super::plain::Plain;
use super::progress::Progress;
use super::text::Text;
use super::{search, walk};
use crate::format::Rank;
use crate::format::place::View;
use crate::format::prefilter::Prefilter;
use crate::target::MAX_REWRITTEN_LEN;
use crate::url::cursor::{is_plain, is_rewritten};
use crate::url::escaping::Escaping;
use crate::url::path::Path;
use crate::words::{first_byte_equal, leading_zero_bytes, padded_word};

/// The highest rank that matches `path`, which must have the table's own escaping.
#[inline(always)]
pub fn best_rank(view: &View<'_>, path: Path<'_>) -> Rank {
    let raw = path.raw();
    let escaping = path.escaping();
    if raw.first() == Some(&b'/') {
        let first = FirstDescent::new(view, Plain(raw));
        if first.decides(view) {
            if was_plain(raw, raw.len() - first.descent.text.0.len(), escaping) {
                return first.best;
            }
        } else if is_plain(raw, escaping) {
            return finish_walk(view, Plain(raw), first).unwrap_or(Rank::MALFORMED);
        }
    }
    with_escapes(view, path)
}

/// A descent of an agent's first trie, as far as its first star.
struct FirstDescent<'t, T> {
    best: Rank,
    descent: Descent<'t, T>,
    star: Option<Star<'t, T>>,
}

impl<'t, T: Text> FirstDescent<'t, T> {
    #[inline(always)]
    fn new(view: &View<'t>, start: T) -> Self {
        let mut descent = Descent::from_root(view.first_trie(), start);
        let mut best = Rank::NONE;
        let star = descent.next_star(&mut best);
        Self { best, descent, star }
    }

    /// Whether no search and no other trie is left to run.
    #[inline]
    fn decides(&self, view: &View<'_>) -> bool {
        self.star.is_none() && !view.place.has_more_tries
    }
}

/// Does the rest of a [`walk`] after its first descent.
///
/// The search at a trie's root reads the whole path. So it runs last, when a rule that has already
/// matched may make it needless, and it skips text with the prefilter's filter.
#[inline(never)]
fn finish_walk<'t, 'u>(
    view: &View<'t>,
    start: Plain<'u>,
    FirstDescent { best, mut descent, mut star }: FirstDescent<'t, Plain<'u>>,
) -> Option<Rank> {
    let mut progress = Progress::new(start, best, view.tries_section().len());
    let mut later = view.later_tries();
    loop {
        let at_root = star.take_if(|star| star.at.0.len() + 1 == start.0.len());
        while let Some(star) = star.take().or_else(|| descent.next_star(&mut progress.best)) {
            search::run(&mut progress, star.search, star.at, None)?;
        }
        if let Some(star) = at_root {
            let filter = view.prefilter().and_then(Prefilter::filter);
            search::run(&mut progress, star.search, star.at, filter)?;
        }
        let Some(offset) = later.size() else { return Some(progress.best) };
        descent = Descent::from_root(view.tries_section().get(offset..)?, start);
        star = descent.next_star(&mut progress.best);
    }
}

/// Whether the first `len` bytes of `raw`, which a descent has read, are canonical.
///
/// All but the last of them have matched a pattern, and the only byte of a pattern that the
/// canonical form can rewrite is `%`. So only the last byte needs the full test.
#[inline]
fn was_plain(raw: &[u8], len: usize, escaping: Escaping) -> bool {
    debug_assert!((1..=raw.len()).contains(&len));
    if raw.get(len.wrapping_sub(1)).is_some_and(|&last| is_rewritten(last, escaping)) {
        return false;
    }
    // Many descents end at the byte after the slash, and `google` rewrites no `%`.
    if len <= 2 || escaping == Escaping::Verbatim {
        return true;
    }
    for start in (0..len).step_by(8) {
        let found = first_byte_equal(padded_word(raw.get(start..).unwrap_or_default()), b'%');
        if found != 0 {
            return start + leading_zero_bytes(found) >= len;
        }
    }
    true
}

/// The highest rank that matches `path`, whatever its escaping.
#[cold]
#[inline(never)]
pub fn with_escapes(view: &View<'_>, path: Path<'_>) -> Rank {
    let first = FirstDescent::new(view, path.start());
    if first.decides(view) { first.best } else { walk_a_copy(view, path) }
}

/// A table may hold thousands of searches, so the escapes are resolved once for all of them. It
/// stays out of line, so that only these lookups pay for the buffer.
#[inline(never)]
fn walk_a_copy(view: &View<'_>, path: Path<'_>) -> Rank {
    let mut canonical = heapless::Vec::<u8, MAX_REWRITTEN_LEN>::new();
    match path.start().try_for_each(|byte| canonical.push(byte)) {
        Ok(()) => {
            let start = Plain(&canonical);
            finish_walk(view, start, FirstDescent::new(view, start)).unwrap_or(Rank::MALFORMED)
        }
        Err(_) => walk::best_rank(view, path.start()),
    }
}
