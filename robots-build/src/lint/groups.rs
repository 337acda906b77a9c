//! Rules that reach other crawlers than their author thinks.

use std::borrow::Cow;
use std::collections::HashSet;

use super::report::{Report, and_more};
use super::whole_site::WholeSiteRules;
use super::{Level, Lint, keys};
use crate::crawlers;
use crate::parse::key::Key;
use crate::parse::{Document, Line};
use crate::resolve::usage::POLICY_AGENT;
use crate::resolve::{Site, names};
use crate::text::quoted;

super::kinds::declare! {
    /// Rules stand above the first `User-agent` line.
    ///
    /// Crawlers drop a rule or a delay that belongs to no group.
    ///
    /// ```robots
    /// Disallow: /admin/
    /// User-agent: *
    /// Disallow: /cart
    /// ```
    RuleOutsideGroup = "rule-outside-group": Error in Builds;

    /// Agents share rules because no rule stands between them.
    ///
    /// Only a rule ends a group, so here bingbot is blocked too. A blank line does not end one. It is
    /// only a warning where the next group is that of `*`, whose rules a crawler would get anyway.
    ///
    /// ```robots
    /// User-agent: bingbot
    /// Crawl-delay: 5
    ///
    /// User-agent: BadBot
    /// Disallow: /
    /// ```
    MergedGroups = "merged-groups": Error in Builds;

    /// A name is made of words that browsers send.
    ///
    /// Here the name is read as `Mozilla`, so FooBot ignores the group.
    ///
    /// ```robots
    /// User-agent: Mozilla/5.0 (compatible; FooBot/1.0)
    /// Disallow: /
    /// ```
    BrowserName = "browser-name": Warning in Request;

    /// A crawler shares a group with `__usage_ai-training`, and so is blocked by its rules.
    ///
    /// The rules are about AI training, but here they also keep every crawler from fetching.
    ///
    /// ```robots
    /// User-agent: *
    /// User-agent: __usage_ai-training
    /// Disallow: /
    /// ```
    SharedUsageGroup = "shared-usage-group": Error in Builds;
}

pub fn check_lines(lines: &[Line], report: &mut Report<'_>) {
    let is_agent = |line: &Line| line.fields.kind == Key::UserAgent;
    let (above, mut rest) = lines.split_at(lines.iter().position(is_agent).unwrap_or(lines.len()));
    check_above_first_group(above, report);
    while !rest.is_empty() {
        let rules = rest.iter().position(|line| line.fields.kind.is_rule()).unwrap_or(rest.len());
        let end = rules + rest[rules..].iter().take_while(|line| !is_agent(line)).count();
        if rest[rules..end].iter().any(|line| line.fields.kind.is_rule() && has_value(line)) {
            check_merged(&rest[..=rules], report);
        }
        if rest[rules..end].iter().any(|line| line.fields.kind == Key::Disallow && has_value(line))
        {
            check_policy_group(&rest[..rules], report);
        }
        rest = &rest[end..];
    }
}

fn has_value(line: &Line) -> bool {
    !line.fields.value.range().is_empty()
}

fn check_above_first_group(lines: &[Line], report: &mut Report<'_>) {
    let document = report.document;
    // The lines after a misspelt `User-agent` get their group once that is corrected.
    let ungrouped = lines.iter().take_while(|line| !keys::is_broken_agent(document, line));
    let needs_group =
        |line: &&Line| line.fields.kind.is_rule() || line.fields.kind == Key::CrawlDelay;
    let lost: Vec<_> = ungrouped.filter(needs_group).filter(|line| has_value(line)).collect();
    if let Some(line) = lost.first() {
        let more = and_more(lost.len(), "line");
        let message = format!("this line is above the first `User-agent`, so it is dropped{more}");
        let caution = WholeSiteRules::of_lines(document, lines).caution();
        let help = match lost.iter().any(|line| line.fields.kind.is_rule()) {
            true => format!("put `User-agent: *` above it, or move it into a group{caution}"),
            // Only a rule ends a group, so a `User-agent: *` here would get the rules of the next one.
            false => "move it into a group".to_owned(),
        };
        report.add(Lint::RuleOutsideGroup, line, line.fields.content, &message, &help);
    }
}

/// Reports the agents that get a later agent's rules by accident. `head` is the start of a group, up
/// to and including its first rule.
fn check_merged(head: &[Line], report: &mut Report<'_>) {
    let document = report.document;
    let name = |line: &Line| {
        let name = names::in_file(&document[line.fields.value], document.dialect);
        name.filter(|_| line.fields.kind == Key::UserAgent).map(|name| name.to_ascii_lowercase())
    };
    let is_record = |line: &Line| !matches!(line.fields.kind, Key::UserAgent | Key::Unreadable);
    // The rules were written for the last run of `User-agent` lines.
    let last_agent = head.iter().rposition(|line| line.fields.kind == Key::UserAgent).unwrap_or(0);
    let record = head[..last_agent].iter().rposition(is_record);
    let Some(record) = record.max(paragraph_break(document, &head[..last_agent + 2])) else {
        return;
    };
    let meant: HashSet<_> = head[record..].iter().filter_map(name).collect();
    let is_unmeant = |line: &&Line| name(line).is_some_and(|name| !meant.contains(&name));
    let unmeant: Vec<_> = head[..record].iter().filter(is_unmeant).collect();
    if let Some(line) = unmeant.first() {
        let message = format!(
            "{}{} gets the rules of the next group, because only a rule ends a group",
            quoted(&document[line.fields.value]),
            and_more(unmeant.len(), "agent"),
        );
        let (level, help) = if meant.contains(names::DEFAULT) {
            (Level::Warning, "if it is to obey the rules of `*`, repeat them under its own lines")
        } else {
            (
                Level::Error,
                "give it rules of its own; an empty `Disallow:` opens the whole site to it",
            )
        };
        let related = [(head[last_agent].id, "it shares this agent's rules")];
        report.add_at_level(
            (Lint::MergedGroups, level),
            (line, line.fields.value),
            &message,
            help,
            &related,
        );
    }
}

/// Finds a blank line among `User-agent` lines that the author took for the end of a group, and returns
/// the position of the line after it. `head` has those `User-agent` lines and one line more.
///
/// Block lists put blank lines between names that are meant to share the rules. So a blank line counts
/// only if it has `*` on one side, or a search crawler before it and none after it.
fn paragraph_break(document: &Document, head: &[Line]) -> Option<usize> {
    let follows_blank = |at: usize| has_blank_line(document, &head[at - 1], &head[at]);
    // If one also stands before the rule, the file is double-spaced and its blank lines mean nothing.
    let start =
        (1..head.len()).rev().find(|&at| follows_blank(at)).filter(|&at| at + 1 < head.len())?;
    let names = |lines: &[Line]| {
        let agents = lines.iter().filter(|line| line.fields.kind == Key::UserAgent);
        Vec::from_iter(
            agents
                .filter_map(|line| names::in_file(&document[line.fields.value], document.dialect)),
        )
    };
    let before = names(&head[..start]);
    let after = names(&head[start..]);
    let has_default = |names: &[Cow<'_, str>]| names.iter().any(|name| name == names::DEFAULT);
    let searches = |names: &[Cow<'_, str>]| {
        crawlers::all()
            .any(|it| it.kind == "search" && names.iter().any(|name| it.is_meant_by(name)))
    };
    let is_short = |names: &[Cow<'_, str>]| names.len() <= 2;
    let is_a_group =
        has_default(&before) != has_default(&after) && (has_default(&before) || is_short(&before));
    (is_a_group || (is_short(&before) && searches(&before) && !searches(&after))).then_some(start)
}

/// Whether a line with nothing on it stands between two lines.
pub fn has_blank_line(document: &Document, before: &Line, after: &Line) -> bool {
    let between = &document.text[before.whole.end as usize..after.whole.start as usize];
    let comments = between.split(|byte| b"\r\n".contains(byte)).filter(|it| it.contains(&b'#'));
    (after.number - before.number - 1) as usize > comments.count()
}

/// Reports a crawler that shares a group with `__usage_ai-training`. `head` has the lines before the
/// first rule of a group that disallows something.
fn check_policy_group(head: &[Line], report: &mut Report<'_>) {
    let document = report.document;
    let is_policy = |line: &&Line| {
        let name = names::in_file(&document[line.fields.value], document.dialect);
        name.is_some_and(|name| name.eq_ignore_ascii_case(POLICY_AGENT))
    };
    let mut agents = head.iter().filter(|line| line.fields.kind == Key::UserAgent);
    if let Some(line) = agents.clone().find(is_policy)
        && let Some(other) = agents.find(|line| !is_policy(line))
    {
        let message =
            "these rules speak of AI training, but keep the group's other names from fetching";
        let help = "give `__usage_ai-training` a group of its own; the others then need rules of theirs, or the whole site is open to them";
        let related = [(other.id, "this crawler may not fetch what the group disallows")];
        report.add_related(
            Lint::SharedUsageGroup,
            (line, line.fields.value),
            message,
            help,
            &related,
        );
    }
}

pub fn check_agents(site: &Site<'_>, report: &mut Report<'_>) {
    for agent in site.agents.iter().filter(|agent| names::is_browser_name(&agent.name)) {
        let line = &site.document[agent.first_line];
        let name = quoted(agent.name.as_bytes());
        let message = format!("the name is read as {name}, which browsers send, not a crawler");
        let help = "give the crawler's own name, as in `User-agent: FooBot`";
        report.add_renaming(Lint::BrowserName, line, &message, help);
    }
}
