//! Has regex-automata determinise the NFA, and turns its reports of matches into verdicts.
//!
//! Its lazy DFA computes a transition only when asked, so the work can be counted and stopped
//! between any two states. It reports a match one byte late, and then forgets it. A state of ours is
//! therefore one of its states together with the verdict of the last match.

use alloc::collections::BTreeMap;

use regex_automata::Anchored;
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::util::start;

use super::classes::Classes;
use super::followers::{ClassSet, Context, Followers};
use super::steps::{Prices, Steps};
use super::{Draft, Miss, SINKS, alternatives, nfa};
use crate::plan::Tail;
use crate::prelude::*;

/// A state of the lazy DFA, and whether the last match, if there was one, allows.
type Pair = (LazyStateID, bool);

/// Only a cache that fills up makes the lazy DFA fail, and steps run out long before that.
const UNFAILING: &str = "the cache has no limit";

pub fn determinise(
    tails: &[Tail<'_>],
    classes: &Classes,
    steps: &mut Steps,
) -> Result<Draft, Miss> {
    let alternatives = alternatives::of(tails);
    let prices = Prices::of(&alternatives, classes.count);
    steps.spend(prices.at_start)?;
    let nfa = nfa::of(&alternatives, classes).map_err(|_| Miss::TooLarge)?;
    let config = DFA::config().cache_capacity(usize::MAX);
    let dfa = DFA::builder().configure(config).build_from_nfa(nfa).map_err(|_| Miss::TooLarge)?;
    let mut states =
        States { cache: dfa.create_cache(), dfa, found: Vec::new(), numbers: BTreeMap::new() };

    let anchored = start::Config::new().anchored(Anchored::Yes);
    let before_slash = states.dfa.start_state(&mut states.cache, &anchored).expect(UNFAILING);
    let slash = classes.of_byte(b'/');
    let after_slash = states.next((before_slash, true), slash);
    let mut draft = Draft {
        start: states.number(after_slash, [0, slash]),
        rows: (0..SINKS).map(|sink| vec![sink; classes.count.into()]).collect(),
        allows: vec![true, false],
    };
    let followers = Followers::of(tails, classes);
    let mut fallback_rows = BTreeMap::new();
    // Numbering a new pair appends it, so this visits every state that a path can reach.
    while let Some(&(pair, context)) = states.found.get(draft.rows.len() - SINKS) {
        steps.spend(prices.each_state)?;
        // A byte that no pattern has ends every literal, and leads to a state in which only stars
        // are left. That state works like a failure link in Aho-Corasick: its row is copied, and only
        // the classes that continue a literal are computed anew.
        let fallback = states.next(pair, 0);
        let row = fallback_rows.entry(fallback).or_insert_with(|| {
            let usual = states.next(fallback, 0);
            let row = vec![states.number(usual, [0, 0]); classes.count.into()];
            states.fill_in(row, fallback, 0, followers.of_stars)
        });
        let continuing = followers.after(context);
        draft.rows.push(states.fill_in(row.clone(), pair, context[1], continuing));
        let may_end_a_rule = continuing >> classes.end() & 1 != 0;
        draft.allows.push(if may_end_a_rule {
            states.allows_at_end(pair, classes.end())
        } else {
            fallback.1
        });
    }
    Ok(draft)
}

struct States {
    dfa: DFA,
    cache: Cache,
    /// The states after the sinks, in the order in which they were found.
    found: Vec<(Pair, Context)>,
    numbers: BTreeMap<Pair, usize>,
}

impl States {
    /// Writes the transitions of `pair` over `classes` into `row`. `last` is the class that led to `pair`.
    fn fill_in(
        &mut self,
        mut row: Vec<usize>,
        pair: Pair,
        last: u8,
        mut classes: ClassSet,
    ) -> Vec<usize> {
        while let class = classes.trailing_zeros() as u8
            && let Some(cell) = row.get_mut(usize::from(class))
        {
            let next = self.next(pair, class);
            *cell = self.number(next, [last, class]);
            classes &= classes - 1;
        }
        row
    }

    fn next(&mut self, (state, allows): Pair, class: u8) -> Pair {
        let next = self.dfa.next_state(&mut self.cache, state, class).expect(UNFAILING);
        (next, self.verdict(next, allows))
    }

    /// A match is reported one step late, so a rule with `$` needs the end symbol and then one more step.
    fn allows_at_end(&mut self, pair: Pair, end: u8) -> bool {
        let (state, allows) = self.next(pair, end);
        let last = self.dfa.next_eoi_state(&mut self.cache, state).expect(UNFAILING);
        self.verdict(last, allows)
    }

    fn verdict(&self, state: LazyStateID, so_far: bool) -> bool {
        if state.is_match() {
            self.dfa.match_pattern(&self.cache, state, 0) == nfa::ALLOW
        } else {
            so_far
        }
    }

    fn number(&mut self, pair @ (state, allows): Pair, context: Context) -> usize {
        if state.is_dead() {
            return usize::from(!allows);
        }
        *self.numbers.entry(pair).or_insert_with(|| {
            self.found.push((pair, context));
            SINKS + self.found.len() - 1
        })
    }
}
