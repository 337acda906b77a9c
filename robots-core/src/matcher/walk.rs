//! The whole lookup in an agent's tries, which gives the right answer for any table on any target.

use super::descent::{Descent, Star};
use super::progress::Progress;
use super::search;
use super::text::Text;
use crate::format::Rank;
use crate::format::place::View;

/// The highest rank that matches the path at `start`.
#[inline(never)]
pub fn best_rank<T: Text>(view: &View<'_>, start: T) -> Rank {
    debug_assert!(view.has_tries());
    let mut progress = Progress::new(start, Rank::NONE, view.tries_section().len());
    let mut trie = view.first_trie();
    let mut later = view.later_tries();
    loop {
        let mut descent = Descent::from_root(trie, start);
        while let Some(Star { search, at, .. }) = descent.next_star(&mut progress.best) {
            if search::run(&mut progress, search, at, None).is_none() {
                return Rank::MALFORMED;
            }
        }
        match later.size().map(|offset| view.tries_section().get(offset..)) {
            Some(Some(next)) => trie = next,
            Some(None) => return Rank::MALFORMED,
            None => return progress.best,
        }
    }
}
