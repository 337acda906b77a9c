//! From a path to a verdict. Start at [`allows`].
//!
//! A prefilter answers for most paths. The others go to the [`dfa`], which is one loop, or else to the
//! tries. There the verdict is that of the highest rank among the rules that match. A [`walk`] makes
//! one [`descent`] of each trie, and runs a [`search`] at each `*` on the way.
//!
//! Those three read the path as a [`text::Text`], of which there are two kinds. Every target can read
//! an [`escaped`] one. Targets with cheap 64-bit words also have a quicker [`front`] that reads a [`plain`] one.

mod descent;
pub mod dfa;
mod escaped;
mod front;
mod link;
mod plain;
mod progress;
mod search;
mod text;
mod walk;

pub use link::{Rules, allows_link};

use crate::format::Rank;
use crate::format::place::View;
use crate::target::WIDE;
use crate::url::escaping::Escaping;
use crate::url::path::Path;

/// Whether the agent of `view` may fetch `path`. A malformed table disallows.
#[inline(always)]
pub fn allows(view: &View<'_>, path: Path<'_>) -> bool {
    if let Some(prefilter) = view.prefilter()
        && let Some(verdict) = prefilter.verdict(path.raw())
    {
        verdict
    } else if let Some(bytes) = view.dfa() {
        dfa::allows(bytes, path)
    } else {
        winner(view, path).allows()
    }
}

/// The rank of the rule that decides `path`, by the tries of `view`.
#[inline]
pub fn winner(view: &View<'_>, path: Path<'_>) -> Rank {
    if view.has_tries() { by_tries::<WIDE>(view, path.raw(), path.escaping()) } else { Rank::NONE }
}

/// As [`winner`], for a path that is escaped in another way than the patterns of the table. A pattern may then
/// have a byte that the path's form rewrites, which [`front::best_rank`] takes to be impossible.
pub fn winner_in_another_form(view: &View<'_>, path: Path<'_>) -> Rank {
    if !view.has_tries() {
        Rank::NONE
    } else if WIDE {
        front::with_escapes(view, path)
    } else {
        walk::best_rank(view, path.start())
    }
}

/// A `Path` is too large to be passed in registers, so this call, which is not inlined, takes its two
/// fields. Passing it through memory would slow even the lookups that never get here.
fn by_tries<const IS_WIDE: bool>(view: &View<'_>, raw: &[u8], escaping: Escaping) -> Rank {
    let path = Path::new(raw, escaping);
    if path.is_robots_txt() && view.place.exempts_itself {
        Rank::NONE
    } else if IS_WIDE {
        front::best_rank(view, path)
    } else {
        walk::best_rank(view, path.start())
    }
}

/// The code for tries, if an agent's verdicts need it.
///
/// A program links only the functions that it names. A constant agent with a DFA has no pointer here, so it
/// names no code for tries, even in an array or a struct that the optimiser can't see into.
#[derive(Clone, Copy)]
pub struct TrieMatcher(Option<ByTries>);

type ByTries = fn(&View<'_>, &[u8], Escaping) -> Rank;

impl TrieMatcher {
    pub const NONE: Self = Self(None);

    #[inline]
    pub const fn of(view: &View<'_>) -> Self {
        if view.has_tries() && view.dfa().is_none() {
            Self(Some(by_tries::<false>))
        } else {
            Self::NONE
        }
    }
}

/// [`allows`], as a target without cheap 64-bit words does it for an agent.
#[inline]
pub fn allows_narrow(view: &View<'_>, tries: &TrieMatcher, path: Path<'_>) -> bool {
    match view.dfa() {
        Some(bytes) => dfa::allows_narrow(bytes, path),
        None => tries.0.is_none_or(|by_tries| by_tries(view, path.raw(), path.escaping()).allows()),
    }
}

impl Rules for View<'_> {
    #[inline(always)]
    fn allows_path(&self, path: Path<'_>) -> bool {
        allows(self, path)
    }
}
