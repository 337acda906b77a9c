//! Writes an agent's rules as one NFA of regex-automata.
//!
//! The NFA is one alternation, from the highest rank down, with each `*` as a lazy loop over any
//! byte. Under leftmost-first semantics, a match drops every alternative that comes after it. So once
//! a rule has matched, the rules that it beats stop adding states, and the last match in a path is
//! that of the winning rule.

use regex_automata::PatternID;
use regex_automata::nfa::thompson::{BuildError, Builder, NFA, Transition};
use regex_automata::util::primitives::StateID;
use robots_core::internal::common_len;

use super::alternatives::Alternative;
use super::classes::Classes;
use crate::parse::pattern::{END, STAR};
use crate::prelude::*;

/// The pattern that every `Allow` reports. Every `Disallow` reports the only other one.
pub const ALLOW: PatternID = PatternID::ZERO;

type Built<T = StateID> = Result<T, Box<BuildError>>;

/// Adds the states of a pattern from its end to its start, because a state is created with its successor.
struct Writer<'c> {
    builder: Builder,
    classes: &'c Classes,
}

pub fn of(alternatives: &[Alternative<'_>], classes: &Classes) -> Built<NFA> {
    let mut writer = Writer { builder: Builder::new(), classes };
    let allow = writer.pattern()?;
    let disallow = writer.pattern()?;
    let mut starts = Vec::new();
    for Alternative { rank, stem, endings } in alternatives {
        let endings = writer.trie(endings, 0, if rank.allows() { allow } else { disallow })?;
        starts.push(writer.sequence(stem, endings)?);
    }
    let start = writer.builder.add_union(starts)?;
    Ok(writer.builder.build(start, start)?)
}

impl Writer<'_> {
    fn pattern(&mut self) -> Built {
        self.builder.start_pattern()?;
        let state = self.builder.add_match()?;
        self.builder.finish_pattern(state)?;
        Ok(state)
    }

    /// Matches any of the sorted `endings`, whose first `depth` tokens have matched already.
    fn trie(&mut self, endings: &[&[u8]], depth: usize, matched: StateID) -> Built {
        let first = endings[0];
        let last = endings[endings.len() - 1];
        let fork = depth + common_len(&first[depth..], &last[depth..]);
        // If one ending stops here, the longer ones have the same rank and can add nothing.
        let mut next = matched;
        if first.len() > fork {
            let mut transitions = Vec::new();
            for group in endings.chunk_by(|a, b| a[fork] == b[fork]) {
                let rest = self.trie(group, fork + 1, matched)?;
                transitions.push(self.transition(group[0][fork], rest));
            }
            debug_assert!(transitions.is_sorted_by_key(|it| it.start), "classes sort as tokens do");
            next = self.builder.add_sparse(transitions)?;
        }
        self.sequence(&first[depth..fork], next)
    }

    fn sequence(&mut self, tokens: &[u8], mut next: StateID) -> Built {
        for &token in tokens.iter().rev() {
            next = match token {
                STAR => self.star(next)?,
                _ => self.builder.add_range(self.transition(token, next))?,
            };
        }
        Ok(next)
    }

    /// Adds a lazy loop. It prefers `next` to another turn, so a match also drops the star that led to it.
    fn star(&mut self, next: StateID) -> Built {
        let star = self.builder.add_union(vec![next])?;
        let any_byte = Transition { start: 0, end: self.classes.count - 1, next: star };
        let any_byte = self.builder.add_range(any_byte)?;
        self.builder.patch(star, any_byte)?;
        Ok(star)
    }

    fn transition(&self, token: u8, next: StateID) -> Transition {
        let class = if token == END { self.classes.end() } else { self.classes.of_byte(token) };
        Transition { start: class, end: class, next }
    }
}
