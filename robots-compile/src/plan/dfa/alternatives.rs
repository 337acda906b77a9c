//! Groups patterns into the alternatives of the NFA. Patterns that share their stars also share the
//! states for those, so the NFA is in few states at once and is quick to determinise.

use alloc::collections::BTreeMap;
use core::cmp::Reverse;

use robots_core::internal::Rank;

use crate::parse::pattern::STAR;
use crate::plan::Tail;
use crate::prelude::*;

/// The patterns of one rank that are the same up to their last star, such as `/*?*a=` and `/*?*b=`.
pub struct Alternative<'p> {
    pub rank: Rank,
    /// Their common start, up to and including that star. It is empty for patterns with no star.
    pub stem: &'p [u8],
    /// What follows the stem in each, sorted.
    pub endings: Vec<&'p [u8]>,
}

/// The alternatives of `tails`, from the highest rank down.
///
/// A match drops every alternative that comes after it. Within a rank, those with fewer stars come
/// first, because they match soonest, and the DFA then needs no more states for the others.
pub fn of<'p>(tails: &[Tail<'p>]) -> Vec<Alternative<'p>> {
    let mut endings_by_alternative = BTreeMap::<_, Vec<_>>::new();
    for &Tail { tokens, rank } in tails {
        let stem_len = tokens.iter().rposition(|&token| token == STAR).map_or(0, |star| star + 1);
        let (stem, ending) = tokens.split_at(stem_len);
        let stars = stem.iter().filter(|&&token| token == STAR).count();
        endings_by_alternative.entry((Reverse(rank), stars, stem)).or_default().push(ending);
    }
    let alternative = |((Reverse(rank), _, stem), endings): (_, Vec<_>)| {
        debug_assert!(endings.is_sorted() && !endings.contains(&&[][..]));
        Alternative { rank, stem, endings }
    };
    endings_by_alternative.into_iter().map(alternative).collect()
}
