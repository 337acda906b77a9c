//! A crawler that has its own group ignores the rules for `*`, which authors often forget.

use std::collections::BTreeMap;

use super::Lint;
use super::report::{Report, and_more};
use super::whole_site::WholeSiteRules;
use crate::analysis::dead::general_paths;
use crate::analysis::rule_set::RuleSet;
use crate::analysis::work::{OutOfWork, WORK_LIMIT, Work};
use crate::crawlers::{self, families::Follows};
use crate::parse::LineId;
use crate::resolve::usage::POLICY_AGENT;
use crate::resolve::{NamedAgent, Rule, Site, names};
use crate::text::quoted;

super::kinds::declare! {
    /// A named crawler may fetch what `*` may not, probably by accident.
    ///
    /// A crawler with a group of its own ignores `*`, so here bingbot may fetch `/cart`. It is reported for
    /// a group that has a delay or another record but no rule. It is also reported for a known search or AI
    /// crawler whose rules leave out some of those for `*`. A group with only an empty `Disallow:` is taken
    /// to allow everything on purpose.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /cart
    ///
    /// User-agent: bingbot
    /// Crawl-delay: 5
    /// ```
    LiftedBlocks = "lifted-blocks": Warning in Request;
}

/// A `Disallow` of `*`, and a path on which it wins.
type BlockedPath<'s> = (&'s Rule<'s>, Vec<u8>);

pub fn check(site: &Site<'_>, report: &mut Report<'_>) {
    let Some(default) = site.find(names::DEFAULT) else {
        return;
    };
    if find(site, &site[default], report).is_err() {
        report.add_limit(&site.document[site[default].first_line], "lifted blocks");
    }
}

fn find(site: &Site<'_>, default: &NamedAgent, report: &mut Report<'_>) -> Result<(), OutOfWork> {
    // These fetch what an ad or a person points them to, so sites let them in on purpose.
    let welcome = crawlers::all().filter(|it| ["ads", "preview"].contains(&it.kind));
    let welcome = Vec::from_iter(welcome.flat_map(|it| it.spellings()));
    let is_welcome = |name: &str| {
        welcome.iter().any(|it| it.name.eq_ignore_ascii_case(name))
            || matches!(site.follows(name), Some(Follows::Nobody))
            || name.eq_ignore_ascii_case(POLICY_AGENT)
    };
    // A group with rules is checked only for search and AI crawlers. Most others that get rules of their
    // own are a site's own tools, or fetch only media.
    let listed = crawlers::all().filter(|it| it.kind == "search" || it.kind.starts_with("ai-"));
    let indexers = Vec::from_iter(
        listed.map(|it| it.name().to_ascii_lowercase()).chain(["yandex".to_owned()]),
    );
    let is_indexer = |name: String| {
        indexers.contains(&name)
            && !["image", "video", "news", "media"].iter().any(|it| name.contains(it))
    };
    let mut agents_by_rules = BTreeMap::<_, Vec<_>>::new();
    for agent in site.agents.iter().filter(|it| it.blocks != default.blocks) {
        let is_doubtful =
            has_only_records(site, agent) || is_indexer(agent.name.to_ascii_lowercase());
        if is_doubtful && !is_welcome(&agent.name) {
            agents_by_rules.entry((&agent.blocks, agent.delay.is_some())).or_default().push(agent);
        }
    }
    if agents_by_rules.is_empty() {
        return Ok(());
    }

    let mut work = Work(WORK_LIMIT);
    let set = RuleSet::of(site, &default.blocks, &mut work)?;
    let mut blocks = Vec::new();
    for rule in site.rules_of(&default.blocks).into_iter().filter(|rule| !rule.allows) {
        let path = general_paths(&rule.pattern.tokens).swap_remove(0);
        if set.winner(&path, &mut work)?.is_some_and(|winner| winner.line == rule.line) {
            blocks.push((rule, path));
        }
    }
    for agents in agents_by_rules.into_values() {
        if let ids @ [first, others @ ..] = &lifted(site, agents[0], &blocks, &mut work)?[..] {
            let line = &site.document[agents[0].first_line];
            let name = quoted(agents[0].name.as_bytes());
            let what = if others.is_empty() {
                "a rule".to_owned()
            } else {
                format!("{} rules", others.len() + 1)
            };
            let message = format!(
                "{name}{} may fetch what {what} of `*` would block: a named crawler ignores `*`",
                and_more(agents.len(), "agent")
            );
            let help = "repeat those rules in its group, or write an `Allow` for each path if that is meant";
            let rules = ids.iter().map(|&id| &site.document[id]);
            let caution = WholeSiteRules::of_lines(site.document, rules).caution();
            let help = &format!("{help}{caution}");
            let related = [(*first, "this does not apply to it")];
            report.add_related(
                Lint::LiftedBlocks,
                (line, line.fields.value),
                &message,
                help,
                &related,
            );
        }
    }
    Ok(())
}

/// The lines of the `blocks` that `agent` does not have, unless the author seems to have meant that.
fn lifted(
    site: &Site<'_>,
    agent: &NamedAgent,
    blocks: &[BlockedPath<'_>],
    work: &mut Work,
) -> Result<Vec<LineId>, OutOfWork> {
    // A site that is closed to `*` names crawlers in order to let them in.
    let is_closed = blocks.iter().any(|(rule, _)| *rule.pattern.tokens == *b"/");
    if !has_only_records(site, agent) && (is_closed || has_no_rules(site, agent)) {
        return Ok(Vec::new());
    }
    let set = RuleSet::of(site, &agent.blocks, work)?;
    let mut lines = Vec::new();
    for (rule, path) in blocks {
        // An `Allow` of anything less than the whole site shows that the author thought of the path.
        if set.winner(path, work)?.is_none_or(|it| it.allows && *it.pattern.tokens == *b"/") {
            lines.push(rule.line);
        }
    }
    Ok(lines)
}

fn has_no_rules(site: &Site<'_>, agent: &NamedAgent) -> bool {
    agent.blocks.iter().all(|&block| site[block].rules.is_empty())
}

/// Whether the group of `agent` seems to exist only for a delay or another record. An empty `Disallow:`
/// alone is the usual way to allow everything on purpose, but after a delay it more likely just ends
/// the group.
fn has_only_records(site: &Site<'_>, agent: &NamedAgent) -> bool {
    (agent.blocks.is_empty() || agent.delay.is_some()) && has_no_rules(site, agent)
}
