//! Counts the work of building DFAs.
//!
//! regex-automata can limit its memory, but that depends on the size of a pointer and says little
//! about time. So the work is priced here, from the patterns alone. A step is about what it costs to
//! move one state of the NFA over one byte, and the other prices were measured against that.

use alloc::collections::BTreeMap;

use super::Miss;
use super::alternatives::Alternative;
use crate::parse::pattern::{STAR, leading_literal};
use crate::prelude::*;

/// The steps to rank and sort the patterns, for each of their bytes.
const READING: u64 = 2;
/// The steps to build the NFA, for each byte of the patterns.
const BUILDING: u64 = 20;
/// What even the smallest DFA costs.
const SETTING_UP: u64 = 20_000;
/// The steps to find, store and minimise one transition. Moving the NFA's states is charged apart.
const CELL: u64 = 40;

/// The steps that are left.
pub struct Steps(pub u64);

impl Steps {
    /// Runs `work` with half of the steps, so that an agent that explodes leaves some for the rest.
    pub fn lend_half<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut half = Self(self.0 / 2);
        self.0 -= half.0;
        let result = work(&mut half);
        self.0 += half.0;
        result
    }

    pub fn read(&mut self, pattern_bytes: usize) -> Result<(), Miss> {
        self.spend(READING * pattern_bytes as u64)
    }

    pub fn set_up(&mut self, pattern_bytes: usize) -> Result<(), Miss> {
        self.spend(SETTING_UP + BUILDING * pattern_bytes as u64)
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Miss> {
        self.0 = self.0.checked_sub(steps).ok_or(Miss::TooMuchWork)?;
        Ok(())
    }
}

/// The most that it can cost to determinise some alternatives.
pub struct Prices {
    /// The steps for the text before each first star. A byte there belongs to only one state of the DFA,
    /// so it is charged once.
    pub at_start: u64,
    /// The steps for each state of the DFA.
    pub each_state: u64,
}

impl Prices {
    pub fn of(alternatives: &[Alternative<'_>], classes: u8) -> Self {
        let mut leading_bytes = 0;
        let mut width_by_start = BTreeMap::<_, usize>::new();
        for alternative in alternatives {
            let start = leading_literal(alternative.stem);
            if alternative.stem.is_empty() {
                leading_bytes +=
                    alternative.endings.iter().map(|ending| ending.len()).sum::<usize>();
                continue;
            }
            leading_bytes += start.len();
            let between_stars = alternative.stem.split(|&token| token == STAR).skip(1);
            let in_stem: usize = between_stars.map(|literal| width(&[literal])).sum();
            *width_by_start.entry(start).or_default() += in_stem + width(&alternative.endings);
        }
        // Two alternatives can both be past their first star only if the text before one star is a
        // prefix of the text before the other. In sorted order, a stack holds each text's prefixes.
        let mut nested = Vec::<(&[u8], usize)>::new();
        let mut widest = 0;
        for (start, width) in width_by_start {
            while nested.pop_if(|(outer, _)| !start.starts_with(outer)).is_some() {}
            let together = width + nested.last().map_or(0, |&(_, outer)| outer);
            nested.push((start, together));
            widest = widest.max(together);
        }
        let cells = u64::from(classes) + 1;
        Self { at_start: cells * leading_bytes as u64, each_state: cells * (CELL + widest as u64) }
    }
}

/// The most states of the NFA that a star and the `literals` after it can be in at once: the
/// star's own, and one for each place in a literal at which a literal could start again.
fn width(literals: &[&[u8]]) -> usize {
    let mut is_first = [false; 256];
    literals.iter().filter_map(|it| it.first()).for_each(|&it| is_first[usize::from(it)] = true);
    let restarts =
        |literal: &&[u8]| literal.iter().filter(|&&it| is_first[usize::from(it)]).count();
    1 + literals.iter().map(restarts).max().unwrap_or(0)
}
