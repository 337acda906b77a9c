//! The plan of a whole table.

use robots_core::internal::Rank;

use super::prefilter::{self, Prefilter};
use super::rules::{RulePlan, plan_rules};
use super::usage::{UsagePlan, plan_usage};
use super::{Budget, Plan, Tail, TrieId, sort_tails};
use crate::parse::pattern::Pattern;
use crate::prelude::*;
use crate::resolve::{AgentId, Site, TableNames};

pub struct TablePlan<'s> {
    /// For each name in the table, the agent of the file whose rules it gets.
    pub agents: Vec<Option<AgentId>>,
    pub tries: Plan<'s>,
    pub rules: RulePlan<'s>,
    pub usage: Option<UsagePlan>,
    pub name_prefilter: Option<Prefilter>,
    /// The trie of a guard's open paths.
    pub open: Option<TrieId>,
}

impl<'s> TablePlan<'s> {
    pub fn new(site: &'s Site<'s>, names: &TableNames, open: &'s [Pattern<'s>]) -> Self {
        let agents = names.agents();
        let mut tries = Plan::default();
        let mut budget = Budget::new(site.options);
        let rules = plan_rules(site, &agents, &mut tries, &mut budget);
        let usage = site.options.usage().then(|| plan_usage(site, &agents, &mut tries, &budget));
        let name_prefilter = prefilter::of_names(names, &mut budget);
        let open = (!open.is_empty()).then(|| {
            let tail =
                |it: &'s Pattern<'s>| Tail { tokens: &it.tokens, rank: Rank::FIRST_DISALLOW };
            let mut tails = open.iter().map(tail).collect();
            sort_tails(&mut tails);
            tries.add_trie(&tails, &budget)
        });
        Self { agents, tries, rules, usage, name_prefilter, open }
    }
}
