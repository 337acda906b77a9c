//! Tells a user who asked for DFAs which agents did not get one, and why.

use alloc::collections::BTreeMap;
use core::cmp::Reverse;

use super::TablePlan;
use super::dfa::Miss;
use crate::notice::Notice;
use crate::parse::pattern::STAR;
use crate::prelude::*;
use crate::resolve::{Rule, Site, TableNames};
use crate::text::{quoted, some_of, visible};

/// How many sets of rules get a notice of their own.
const MAX_NOTICES: usize = 5;

pub fn notices(site: &Site<'_>, names: &TableNames, plan: &TablePlan<'_>) -> Vec<Notice> {
    let mut missed = BTreeMap::new();
    for (known, start) in names.all().zip(&plan.rules.start_of_agent) {
        if let Err(miss) = plan.rules.starts[start.0].dfa {
            let name = if known.name.is_empty() { "*" } else { &known.name };
            missed
                .entry(start.0)
                .or_insert((miss, known.resolution.agent, Vec::new()))
                .2
                .push(name);
        }
    }
    let notice = |(miss, agent, names): &(Miss, _, Vec<&str>)| Notice::NoDfa {
        agents: names.iter().copied().map(String::from).collect(),
        cause: match miss {
            Miss::TooLarge => "would have more than 64 KiB",
            Miss::TooMuchWork => "takes more steps to build than the limit",
            Miss::TableIsFull => "does not fit beside those of the other agents",
        },
        rules: costliest(site, site.rules_of(site.blocks_of(*agent))),
    };
    let mut notices = Vec::from_iter(missed.values().take(MAX_NOTICES).map(notice));
    if let groups @ 1.. = missed.len() - notices.len() {
        notices.push(Notice::MoreWithoutDfa { groups });
    }
    notices
}

/// Lists the rules that are most to blame. Each star but the last can double the states, and each byte
/// adds one. So the rules with the most stars come first, and among those the longest.
fn costliest(site: &Site<'_>, mut rules: Vec<&Rule<'_>>) -> String {
    let stars = |rule: &Rule<'_>| rule.pattern.tokens.iter().filter(|&&it| it == STAR).count();
    rules.sort_by_cached_key(|rule| Reverse((stars(rule), rule.pattern.tokens.len())));
    let kind = rules.first().map_or(0, |rule| stars(rule).min(2));
    rules.retain(|rule| stars(rule) >= kind);
    some_of(rules.iter().map(|rule| {
        let line = &site.document[rule.line];
        let text = quoted(&site.document[line.fields.content]);
        match site.document.files[line.file as usize].name {
            "" => format!("{text} (line {})", line.number),
            file => format!("{text} ({}:{})", visible(file), line.number),
        }
    }))
}
