//! Merges the states that give the same verdict whatever the rest of the path is.
//!
//! This is Hopcroft's algorithm. The states start in two sets, by their verdict. A set is split
//! whenever some class of bytes leads only a part of it into another set. Of the two halves, only
//! the smaller has to be looked at as a target again, so a state is visited at most log n times.
//!
//! It also finds where a lookup can stop: a state from which no path can change the verdict falls
//! into the set of a sink.

use core::mem;
use core::ops::Range;

use super::Draft;
use crate::prelude::*;

pub fn minimise(draft: &Draft) -> Draft {
    let states = draft.rows.len();
    let mut incoming = vec![Vec::new(); states];
    for (source, row) in draft.rows.iter().enumerate() {
        for (class, &target) in row.iter().enumerate() {
            incoming[target].push((class as u8, source as u32));
        }
    }

    let mut sets = Sets::one_of(states);
    sets.split(&Vec::from_iter((0..states).filter(|&state| draft.allows[state])));
    let mut sources_by_class = vec![Vec::new(); draft.rows[0].len()];
    while let Some(target) = sets.unvisited.pop() {
        for &state in &sets.members[sets.ranges[target].clone()] {
            for &(class, source) in &incoming[state] {
                sources_by_class[usize::from(class)].push(source as usize);
            }
        }
        for sources in sources_by_class.iter_mut().filter(|sources| !sources.is_empty()) {
            sets.split(sources);
            sources.clear();
        }
    }
    renumber(draft, &sets)
}

/// One state for each set: the sinks, then the rest in the order of a breadth-first walk. That
/// order depends only on what the DFA means, so equal meanings give equal bytes.
fn renumber(draft: &Draft, sets: &Sets) -> Draft {
    let mut kept = Vec::new();
    let mut number_of_set = vec![None; sets.ranges.len()];
    let mut number = |state: usize, kept: &mut Vec<usize>| {
        *number_of_set[sets.set_of[state]].get_or_insert_with(|| {
            kept.push(state);
            kept.len() - 1
        })
    };
    let [allow, disallow, start] = [0, 1, draft.start].map(|state| number(state, &mut kept));
    debug_assert_eq!([allow, disallow], [0, 1], "the sinks differ, so they keep their numbers");
    let mut rows = Vec::new();
    while let Some(&state) = kept.get(rows.len()) {
        rows.push(draft.rows[state].iter().map(|&next| number(next, &mut kept)).collect());
    }
    Draft { start, rows, allows: kept.iter().map(|&state| draft.allows[state]).collect() }
}

/// A partition of the states, in which each set is a range of `members`.
struct Sets {
    members: Vec<usize>,
    /// Where each state is in `members`.
    position_of: Vec<usize>,
    set_of: Vec<usize>,
    ranges: Vec<Range<usize>>,
    /// During a split, how many states have moved to the front of each set.
    moved: Vec<usize>,
    /// The sets that have yet to be looked at as a target.
    unvisited: Vec<usize>,
}

impl Sets {
    fn one_of(states: usize) -> Self {
        Self {
            members: (0..states).collect(),
            position_of: (0..states).collect(),
            set_of: vec![0; states],
            ranges: Vec::from_iter(core::iter::once(0..states)),
            moved: vec![0; states],
            unvisited: Vec::new(),
        }
    }

    /// Splits every set that has both some of the distinct `states` and others.
    fn split(&mut self, states: &[usize]) {
        for &state in states {
            let set = self.set_of[state];
            let from = self.position_of[state];
            let to = self.ranges[set].start + self.moved[set];
            self.members.swap(from, to);
            self.position_of[self.members[from]] = from;
            self.position_of[state] = to;
            self.moved[set] += 1;
        }
        for &state in states {
            let set = self.set_of[state];
            let Range { start, end } = self.ranges[set].clone();
            let moved = mem::take(&mut self.moved[set]);
            if moved == 0 || start + moved == end {
                continue;
            }
            let mut smaller = start..start + moved;
            let mut larger = start + moved..end;
            if smaller.len() > larger.len() {
                mem::swap(&mut smaller, &mut larger);
            }
            let new = self.ranges.len();
            self.members[smaller.clone()].iter().for_each(|&state| self.set_of[state] = new);
            self.ranges[set] = larger;
            self.ranges.push(smaller);
            self.unvisited.push(new);
        }
    }
}
