//! Turns priorities into the small numbers that a table holds.

use robots_core::internal::Rank;

use crate::prelude::*;
use crate::resolve::Rule;

/// The ranks of some rules, any of which may have to be compared with any other.
#[derive(Default)]
pub struct Ranks<'s> {
    /// Each rank with the lowest priority that gets it, in ascending order.
    steps: Vec<(u64, Rank)>,
    /// With `explain`, the rules by their index in the table.
    pub kept: Vec<&'s Rule<'s>>,
}

impl<'s> Ranks<'s> {
    /// Gives out as few ranks as possible: rules that are neighbours in priority and have the same
    /// verdict share one. An `Allow` that beats no `Disallow` changes nothing, and gets `Rank::NONE`.
    pub fn for_verdicts(rules: &[&Rule<'_>]) -> Self {
        if rules.iter().all(|rule| !rule.allows) {
            return Self::default();
        }
        let step = |rule: &&Rule<'_>| (priority(rule), Rank((!rule.allows).into()));
        let mut steps = Vec::from_iter(rules.iter().map(step));
        steps.sort_unstable_by_key(|&(priority, _)| priority);
        steps.dedup_by_key(|&mut (_, verdict)| verdict);
        let first = steps[0].1.0;
        steps.iter_mut().zip(first..).for_each(|((_, rank), number)| *rank = Rank(number));
        Self { steps, kept: Vec::new() }
    }

    /// Gives each rule a rank of its own, from which the matcher can tell the rule's index.
    pub fn for_explaining(mut rules: Vec<&'s Rule<'s>>) -> Self {
        rules.sort_unstable_by_key(|rule| priority(rule));
        let step =
            |(rule, index): (&&Rule<'_>, u32)| (priority(rule), Rank::of_rule(index, rule.allows));
        Self { steps: rules.iter().zip(0..).map(step).collect(), kept: rules }
    }

    /// The rank of `rule`. If all rules disallow, `steps` is empty and they share the first rank.
    pub fn of(&self, rule: &Rule<'_>) -> Rank {
        let priority = priority(rule);
        let lower = &self.steps[..self.steps.partition_point(|&(lowest, _)| lowest <= priority)];
        lower.last().map_or(Rank::FIRST_DISALLOW, |&(_, rank)| rank)
    }
}

/// [`Rule::priority`] in one word. A source is too short for a length to reach the top bit.
fn priority(rule: &Rule<'_>) -> u64 {
    u64::from(rule.pattern.length << 1 | u32::from(rule.allows)) << 32 | u64::from(!rule.line.0)
}
