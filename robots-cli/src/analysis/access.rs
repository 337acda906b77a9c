//! How much of a site a crawler may fetch.

use std::collections::HashMap;

use super::overlap::{Contender, common_path};
use robots_build::internal::rule_set::{RuleSet, STEPS_PER_RULE, exemption};
use robots_build::internal::work::{OutOfWork, WORK_LIMIT, Work};
use robots_build::{Compiler, Error, Source};
use robots_compile::internal::resolve::{BlockId, Site};

/// How much of a site a crawler may fetch, apart from `/robots.txt` itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Every URL.
    All,
    /// Some URLs, but not all.
    Some,
    /// No URL.
    Nothing,
    /// The work limit was reached first.
    Undecided,
}

/// The access of each crawler.
pub fn of_each(
    compiler: &Compiler,
    sources: &[Source],
    names: &[&str],
) -> Result<Vec<Access>, Error> {
    let document = compiler.parse(sources)?;
    let site = &Site::new(&document, compiler.options());
    let mut known = HashMap::new();
    let mut work = Work(WORK_LIMIT);
    let access = |name: &&str| {
        let blocks = site.blocks_of(site.resolve(name).agent);
        *known
            .entry(blocks)
            .or_insert_with(|| of(site, blocks, &mut work).unwrap_or(Access::Undecided))
    };
    Ok(names.iter().map(access).collect())
}

fn of(site: &Site<'_>, blocks: &[BlockId], work: &mut Work) -> Result<Access, OutOfWork> {
    let rules = site.rules_of(blocks);
    work.spend(STEPS_PER_RULE * rules.len())?;
    let no_rivals = RuleSet::new(Vec::new());
    let mut happens = |allows: bool| {
        let rivals = rules.iter().copied().filter(|rule| rule.allows != allows);
        let rivals = RuleSet::new(rivals.chain(exemption(site.options.dialect)).collect());
        let own = rules.iter().copied().filter(|rule| rule.allows == allows).map(Some);
        for rule in allows.then_some(None).into_iter().chain(own) {
            let pair =
                [Contender { rule, rivals: &rivals }, Contender { rule: None, rivals: &no_rivals }];
            if common_path(pair, work)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    };
    Ok(match (happens(false)?, happens(true)?) {
        (false, _) => Access::All,
        (true, true) => Access::Some,
        (true, false) => Access::Nothing,
    })
}
