//! Finds URLs that one set of rules disallows and another allows.
//!
//! On such a URL a `Disallow` wins in the first set, and an `Allow` or no rule in the second. Were
//! both rules in both sets, each would have to beat the other. So one of them has changed, and only
//! those pairs are searched.

use std::collections::HashSet;

use robots_core::Agent;
use robots_core::internal::rule_as_sent;

use super::{Flip, Flips, MAX_EXAMPLES, RuleText};
use crate::analysis::examples::urls_for;
use crate::analysis::overlap::{Contender, common_path};
use robots_build::internal::rule_set::{RuleSet, STEPS_PER_RULE, exemption};
use robots_build::internal::work::{OutOfWork, Work};
use robots_compile::internal::parse::File;
use robots_compile::internal::parse::pattern::Pattern;
use robots_compile::internal::resolve::Rule;
use robots_compile::internal::text::visible;

/// What one agent gets from one of the files.
pub struct Side<'s> {
    pub rules: Vec<&'s Rule<'s>>,
    /// The same rules, compiled with `explain`.
    pub agent: Agent<'s>,
    pub files: &'s [File<'s>],
}

impl<'s> Side<'s> {
    fn distinct(&self, allows: bool) -> Vec<&'s Rule<'s>> {
        let mut seen = HashSet::new();
        let rules = self.rules.iter().copied().filter(|rule| rule.allows == allows);
        rules.filter(|rule| seen.insert(&rule.pattern)).collect()
    }

    fn patterns(&self) -> HashSet<(&'s Pattern<'s>, bool)> {
        self.rules.iter().map(|rule| (&rule.pattern, rule.allows)).collect()
    }

    fn rule_for(&self, url: &[u8]) -> Option<RuleText> {
        let rule = rule_as_sent(self.agent, url)?;
        let file = (self.files.len() > 1).then(|| visible(self.files[rule.file()].name));
        Some(RuleText { file, line: rule.line(), text: rule.text().to_owned() })
    }
}

/// An example for each changed rule that flips a URL to `allows`, up to [`MAX_EXAMPLES`].
pub fn find(old: &Side<'_>, new: &Side<'_>, allows: bool, work: &mut Work) -> Flips {
    let (strict, lenient) = if allows { (old, new) } else { (new, old) };
    let mut flips = Flips::default();
    let mut has_unconfirmed = false;
    let searched = each_general_flip(strict, lenient, work, |path| {
        let is_flip =
            |url: &Vec<u8>| !strict.agent.allows_as_sent(url) && lenient.agent.allows_as_sent(url);
        match urls_for(path, old.agent.dialect()).find(is_flip) {
            None => has_unconfirmed = true,
            Some(url) if flips.examples.iter().any(|flip| flip.url == url) => {}
            Some(_) if flips.examples.len() == MAX_EXAMPLES => flips.has_more = true,
            Some(url) => {
                flips.examples.push(Flip { old: old.rule_for(&url), new: new.rule_for(&url), url });
            }
        }
        !flips.has_more
    });
    flips.is_undecided = searched.is_err() || has_unconfirmed;
    flips
}

/// Calls `found`, while it returns true, with paths that `strict` disallows and `lenient` allows.
fn each_general_flip<'s>(
    strict: &Side<'s>,
    lenient: &Side<'s>,
    work: &mut Work,
    mut found: impl FnMut(&[u8]) -> bool,
) -> Result<(), OutOfWork> {
    work.spend(STEPS_PER_RULE * (strict.rules.len() + lenient.rules.len()))?;
    let in_strict = strict.patterns();
    let in_lenient = lenient.patterns();
    let exemption = exemption(strict.agent.dialect());
    let strict_allows = RuleSet::new(strict.distinct(true).into_iter().chain(exemption).collect());
    let lenient_disallows = RuleSet::new(lenient.distinct(false));

    let disallows = strict.distinct(false);
    let allows: Vec<_> =
        [None].into_iter().chain(lenient.distinct(true).into_iter().map(Some)).collect();
    let mut search = |pairs: &mut dyn Iterator<Item = (&'s Rule<'s>, Option<&'s Rule<'s>>)>| {
        for (disallow, allow) in pairs {
            let pair = [
                Contender { rule: Some(disallow), rivals: &strict_allows },
                Contender { rule: allow, rivals: &lenient_disallows },
            ];
            if let Some(path) = common_path(pair, work)? {
                return Ok(found(&path));
            }
        }
        Ok(true)
    };

    let (kept, dropped): (Vec<&Rule>, Vec<&Rule>) =
        disallows.iter().partition(|rule| in_lenient.contains(&(&rule.pattern, false)));
    for disallow in dropped {
        if !search(&mut allows.iter().map(|&allow| (disallow, allow)))? {
            return Ok(());
        }
    }
    let added = allows.iter().flatten().filter(|rule| !in_strict.contains(&(&rule.pattern, true)));
    for &allow in added {
        if !search(&mut kept.iter().map(|&disallow| (disallow, Some(allow))))? {
            return Ok(());
        }
    }
    Ok(())
}
