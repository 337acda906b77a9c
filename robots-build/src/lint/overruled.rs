//! Rules that another file cancels, which reading either file alone does not show.

use std::collections::{BTreeMap, HashSet};

use super::Lint;
use super::report::{Report, and_more};
use super::whole_site::matches_all;
use crate::analysis::dead::general_paths;
use crate::analysis::rule_set::RuleSet;
use crate::analysis::work::{OutOfWork, WORK_LIMIT, Work};
use crate::parse::LineId;
use crate::resolve::{NamedAgent, Rule, Site};
use crate::text::quoted;

super::kinds::declare! {
    /// An opposite rule in another file beats a rule on every URL that it matches.
    ///
    /// Groups with the same name are merged across files, and `Allow` wins a tie. The `block` option counts
    /// as a file. This lint does not report an exception such as `Allow: /press/`.
    ///
    /// ```robots
    /// # file: ai.txt
    /// User-agent: GPTBot
    /// Disallow: /
    /// # file: robots.txt
    /// User-agent: GPTBot
    /// Allow: /
    /// ```
    OverruledRule = "overruled-rule": Error in Builds;
}

pub fn check(site: &Site<'_>, report: &mut Report<'_>) {
    let mut agents_by_blocks = BTreeMap::<_, Vec<_>>::new();
    site.agents.iter().for_each(|it| agents_by_blocks.entry(&it.blocks).or_default().push(it));
    let mut work = Work(WORK_LIMIT);
    let mut reported = HashSet::new();
    for agents in agents_by_blocks.into_values() {
        let Ok(pairs) = overruled(site, agents[0], &mut work) else {
            return report.add_limit(&site.document[agents[0].first_line], "overruled rules");
        };
        for (loser, winner) in pairs.into_iter().filter(|&pair| reported.insert(pair)) {
            let agents = format!("{}{}", quoted(&agents[0].name), and_more(agents.len(), "agent"));
            let (line, message, related) = if site.document.is_in_block(&site.document[loser]) {
                (winner, format!("for {agents}, this rule cancels `block`"), vec![])
            } else {
                let message = format!("for {agents}, a rule of another file cancels this one");
                (loser, message, vec![(winner, "this wins wherever the rule matches")])
            };
            let line = &site.document[line];
            let help = "groups with the same name are merged, and `Allow` wins a tie; keep the rule that is meant";
            let is_for_all = matches_all(&site.document[site.document[winner].fields.value]);
            let caution = if is_for_all { "; the one that wins is for the whole site" } else { "" };
            let help = &format!("{help}{caution}");
            report.add_related(
                Lint::OverruledRule,
                (line, line.fields.content),
                &message,
                help,
                &related,
            );
        }
    }
}

/// The line of each rule of `agent` that another file cancels, and the line that does so.
fn overruled(
    site: &Site<'_>,
    agent: &NamedAgent,
    work: &mut Work,
) -> Result<Vec<(LineId, LineId)>, OutOfWork> {
    let rules = site.rules_of(&agent.blocks);
    let file_of = |rule: &Rule<'_>| site.document[rule.line].file;
    work.spend(rules.len())?;
    if rules.iter().all(|rule| file_of(rule) == file_of(rules[0])) {
        return Ok(Vec::new());
    }
    let set = RuleSet::of(site, &agent.blocks, work)?;
    let mut pairs = Vec::new();
    for rule in rules {
        let mut winners = Vec::new();
        for path in general_paths(&rule.pattern.tokens) {
            winners.push(
                set.winner(&path, work)?
                    .filter(|it| it.allows != rule.allows && file_of(it) != file_of(rule)),
            );
        }
        if let Some(winners) = winners.into_iter().collect::<Option<Vec<_>>>() {
            pairs.push((rule.line, winners[0].line));
        }
    }
    Ok(pairs)
}
