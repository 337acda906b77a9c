//! Finds the rules that win on no path, for no agent.
//!
//! A rule can win at all exactly when it wins on one of its most general paths, in which each `*`
//! and an open end stand for text that no pattern has.

use std::collections::BTreeSet;

use robots_core::Dialect;

use super::rule_set::{FREE, ROBOTS_TXT, RuleSet};
use super::work::{OutOfWork, WORK_LIMIT, Work};
use crate::parse::LineId;
use crate::parse::pattern::{END, STAR};
use crate::resolve::{BlockId, Rule, Site};

/// How many of the rules that beat a dead one are named.
const MAX_NAMED: usize = 5;

pub struct DeadRule<'s> {
    pub rule: &'s Rule<'s>,
    /// The rules that beat it. The list is empty if the rule matches only `/robots.txt`.
    pub beaten_by: Vec<&'s Rule<'s>>,
}

/// The dead rules among the `wanted` lines, and the line at which the work limit was reached, if it was.
pub fn find<'s>(
    site: &'s Site<'_>,
    wanted: impl Fn(LineId) -> bool,
) -> (Vec<DeadRule<'s>>, Option<LineId>) {
    // For each block, the distinct lists of blocks that agents obey it in.
    let mut lists_with = vec![Vec::new(); site.blocks.len()];
    for list in BTreeSet::from_iter(site.agents.iter().map(|agent| &agent.blocks[..])) {
        list.iter().for_each(|block| lists_with[block.0].push(list));
    }
    let sets = site.blocks.iter().map(|block| RuleSet::new(block.rules.iter().collect())).collect();
    let mut judge = Judge { sets, dialect: site.options.dialect, work: Work(WORK_LIMIT) };

    let mut dead = Vec::new();
    for (block, lists) in lists_with.iter().enumerate().filter(|(_, lists)| !lists.is_empty()) {
        // In the `google` dialect, `Allow: /d/index.html` also makes a rule for `/d/$`. A line is dead only
        // if both of its rules are.
        let lines = site.blocks[block].rules.chunk_by(|a, b| a.line == b.line);
        for rules in lines.filter(|rules| wanted(rules[0].line)) {
            match judge.beaters_of_line(rules, BlockId(block), lists) {
                Ok(beaters) => {
                    dead.extend(beaters.map(|beaten_by| DeadRule { rule: &rules[0], beaten_by }));
                }
                Err(OutOfWork) => return (dead, Some(rules[0].line)),
            }
        }
    }
    (dead, None)
}

struct Judge<'s> {
    sets: Vec<RuleSet<'s>>,
    dialect: Dialect,
    work: Work,
}

impl<'s> Judge<'s> {
    /// The rules that beat the `rules` of one line, or `None` if one of those wins on some path.
    fn beaters_of_line(
        &mut self,
        rules: &[Rule],
        own: BlockId,
        lists: &[&[BlockId]],
    ) -> Result<Option<Vec<&'s Rule<'s>>>, OutOfWork> {
        let mut beaters = Vec::new();
        for rule in rules {
            if self.dialect == Dialect::Standard && rule.pattern.tokens == ROBOTS_TXT {
                continue;
            }
            for path in general_paths(&rule.pattern.tokens) {
                // A rule that is beaten inside its own block is beaten for every agent.
                if let Some(beater) = self.beater(rule, &path, [own])? {
                    beaters.push(beater);
                    continue;
                }
                for list in lists {
                    let others = list.iter().copied().filter(|&block| block != own);
                    match self.beater(rule, &path, others)? {
                        Some(beater) => beaters.push(beater),
                        None => return Ok(None),
                    }
                }
            }
        }
        beaters.sort_unstable_by_key(|beater| beater.line);
        beaters.dedup_by_key(|beater| beater.line);
        beaters.truncate(MAX_NAMED);
        Ok(Some(beaters))
    }

    /// The winner on `path` among `blocks`, if it beats `rule`.
    fn beater(
        &mut self,
        rule: &Rule,
        path: &[u8],
        blocks: impl IntoIterator<Item = BlockId>,
    ) -> Result<Option<&'s Rule<'s>>, OutOfWork> {
        let mut best: Option<&Rule> = None;
        for block in blocks {
            let winner = self.sets[block.0].winner(path, &mut self.work)?;
            best = winner.filter(|it| it.priority() > best.unwrap_or(rule).priority()).or(best);
        }
        Ok(best)
    }
}

/// The paths that stand for all that `tokens` match.
pub fn general_paths(tokens: &[u8]) -> Vec<Vec<u8>> {
    let mut path: Vec<u8> = tokens.iter().map(|&t| if t == STAR { FREE } else { t }).collect();
    if path.pop_if(|last| *last == END).is_none() {
        path.push(FREE);
    }
    // A leading star stands for the path's own slash and more, or else for nothing.
    match &path[..] {
        [FREE, rest @ ..] if rest.starts_with(b"/") => {
            vec![[b"/", &path[..]].concat(), rest.to_vec()]
        }
        [FREE, ..] => vec![[b"/", &path[..]].concat()],
        _ => vec![path],
    }
}
