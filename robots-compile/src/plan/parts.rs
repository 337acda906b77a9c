//! Splits the patterns after one `*` into searches that fit the matcher's fixed stack.
//!
//! A literal that another `*` follows, such as `a` in `/*a*b`, is a continuation. A running search
//! pushes its sibling onto the stack, and one more search for each continuation that it finds. Each
//! of those runs with only the room that remains. Room for two is always enough, because a pattern
//! can be a chain of searches with one literal each.

use super::Tail;
use crate::parse::pattern::{STAR, leading_literal};
use crate::prelude::*;

/// The patterns of one search.
pub struct Part<'e, 'p> {
    pub tails: &'e mut [Tail<'p>],
    pub is_whole_path: bool,
    /// The room on the stack that each of its continuations can count on.
    pub room_below: usize,
}

/// Splits the sorted `tails` into `parts`, so that at most `room` searches wait at once. With
/// `is_followed`, the caller adds more parts afterwards, so the last of these has a sibling too.
pub fn split<'e, 'p>(
    mut tails: &'e mut [Tail<'p>],
    (room, is_whole_path, is_followed): (usize, bool, bool),
    parts: &mut Vec<Part<'e, 'p>>,
) {
    // Each continuation is a range of `tails`. A simple one never leaves more than one search waiting.
    let mut simple = Vec::new();
    let mut branching = Vec::new();
    let mut start = 0;
    while start < tails.len() {
        let Some(prefix) = through_star(tails[start].tokens) else {
            start += 1;
            continue;
        };
        let members = tails[start..].iter().take_while(|tail| tail.tokens.starts_with(prefix));
        let range = start..start + members.count();
        start = range.end;
        let has_no_star = |tail: &Tail<'_>| through_star(&tail.tokens[prefix.len()..]).is_none();
        if range.len() == 1 || tails[range.clone()].iter().all(has_no_star) {
            simple.push(range);
        } else if room > 2 {
            branching.push(range);
        } else {
            simple.extend(range.map(|tail| tail..tail + 1));
        }
    }

    if simple.is_empty() && branching.is_empty() {
        let room_below = room - usize::from(is_followed);
        return parts.push(Part { tails, is_whole_path, room_below });
    }

    // Patterns with no further star need no room, and stay in the first part.
    let mut numbered = Vec::from_iter(tails.iter().map(|&tail| (0, tail)));
    let mut continuations = vec![0usize];
    // A branching continuation needs room of its own, so its part may fill only half of the stack.
    let most_branching = (room - 1) / 2;
    let most_simple = (room - 1).max(1);
    let mut most = if branching.is_empty() { most_simple } else { most_branching };
    let ranges = branching.into_iter().map(|range| (range, most_branching));
    for (range, its_most) in ranges.chain(simple.into_iter().map(|range| (range, most_simple))) {
        if continuations.last() == Some(&most) {
            continuations.push(0);
            most = its_most;
        }
        let part = continuations.len() - 1;
        continuations[part] += 1;
        numbered[range].iter_mut().for_each(|(number, _)| *number = part);
    }

    numbered.sort_by_key(|&(number, _)| number);
    let last = continuations.len() - 1;
    for members in numbered.chunk_by(|a, b| a.0 == b.0) {
        let own = tails.split_off_mut(..members.len()).expect("every tail is in one part");
        own.iter_mut().zip(members).for_each(|(slot, &(_, tail))| *slot = tail);
        let sibling = usize::from(members[0].0 < last || is_followed);
        let room_below = room - sibling - continuations[members[0].0].saturating_sub(1);
        parts.push(Part { tails: own, is_whole_path, room_below });
    }
}

/// The start of `tokens` up to and including the first star, if there is a star.
fn through_star(tokens: &[u8]) -> Option<&[u8]> {
    tokens.get(..=leading_literal(tokens).len()).filter(|prefix| prefix.ends_with(&[STAR]))
}
