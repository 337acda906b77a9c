//! Lints for an AI preference or a licence that a crawler never sees, because the line is in another
//! crawler's group.

use robots_core::Preference;
use robots_core::internal::usage::LABELS;

use super::Lint;
use super::groups::has_blank_line;
use super::report::{Report, and_more};
use crate::crawlers;
use crate::parse::key::Key;
use crate::parse::line::is_default_agent;
use crate::parse::{Line, LineId};
use crate::resolve::usage::{Claim, POLICY_AGENT};
use crate::resolve::{AgentId, Site, names};
use crate::text::quoted;

super::kinds::declare! {
    /// A `License` line at the end of the file holds only for the last group.
    ///
    /// Above the first group, it would hold for every crawler.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /cart
    ///
    /// User-agent: FooBot
    /// Disallow: /
    ///
    /// License: https://example.com/license.xml
    /// ```
    TrailingLicense = "trailing-license": Warning in Request;

    /// A `no` does not reach crawlers that it is plainly meant for.
    ///
    /// A line holds only for the crawlers of its own group, so here GPTBot never sees it. The same goes for
    /// a line at the end of the file, which belongs to the last group. Above the first group, a line holds
    /// for every crawler.
    ///
    /// ```robots
    /// User-agent: *
    /// Content-Signal: ai-train=no
    /// Disallow: /cart
    ///
    /// User-agent: GPTBot
    /// Disallow: /cart
    /// ```
    UnreachedPreference = "unreached-preference": Warning in Request;

    /// The file opts out of an operator's AI training, and also says yes to it.
    ///
    /// Google-Extended or Applebot-Extended is blocked, while Googlebot or Applebot is told that training
    /// is allowed.
    ///
    /// ```robots
    /// User-agent: *
    /// Content-Signal: ai-train=yes
    /// Allow: /
    ///
    /// User-agent: Google-Extended
    /// Disallow: /
    /// ```
    ContradictedOptOut = "contradicted-opt-out": Warning in Request;
}

/// For each use of content, the kinds of crawler that fetch for that use.
const KINDS_BY_USE: [&[&str]; 3] = [&["ai-training"], &["ai-search", "ai-user"], &["search"]];
/// The names under which operators take an opt-out from training, each with the crawler that fetches.
const OPT_OUTS: [(&str, &str); 2] =
    [("Google-Extended", "Googlebot"), ("Applebot-Extended", "Applebot")];

/// `site` must have been resolved with the `usage` option.
pub fn check(site: &Site<'_>, report: &mut Report<'_>) {
    for number in 0..LABELS.len() {
        // The group of `__usage_ai-training` states a preference for every crawler.
        if number > 0 || site.find(POLICY_AGENT).is_none() {
            check_own_groups(site, number, report);
            check_trailing_line(site, number, report);
        }
    }
    for (name, fetcher) in OPT_OUTS {
        if let Some(agent) = site.find(name).filter(|&agent| site.shuts_out(Some(agent)))
            && let Some(yes) = answers_for(site, site.resolve(fetcher).agent, 0)
                .into_iter()
                .find(|it| it.preference == Preference::Yes)
        {
            let line = &site.document[yes.line];
            let related = [(site[agent].first_line, "this opts out")];
            let message =
                format!("this says yes to AI training, which the group for {name} refuses");
            let help = "say no here, or remove that group, which opens the whole site to training";
            report.add_related(
                Lint::ContradictedOptOut,
                (line, line.fields.value),
                &message,
                help,
                &related,
            );
        }
    }
}

/// Finds a `License` at the end of a file with several groups, where it looks as if it held for all.
pub fn check_license(lines: &[Line], report: &mut Report<'_>) {
    let document = report.document;
    let is_license = |line: &&Line| document[line.fields.key].eq_ignore_ascii_case(b"License");
    let is_agent = |line: &Line| line.fields.kind == Key::UserAgent;
    let end = lines
        .iter()
        .rposition(|it| it.fields.kind.is_rule() || is_agent(it))
        .map_or(0, |at| at + 1);
    // With several `License` lines, the author has placed each in its group on purpose.
    if let Some(line) = lines[end..].iter().find(is_license)
        && !lines[..end].iter().any(|line| is_license(&line))
        && let Some(last) = lines.iter().rposition(is_agent)
    {
        let run = lines[..last].iter().rposition(|it| !is_agent(it)).map_or(0, |at| at + 1);
        let is_default = |it: &Line| is_default_agent(&document[it.fields.value], document.dialect);
        if lines[..run].iter().any(is_agent) || !lines[run..=last].iter().any(is_default) {
            let message = "only the crawlers of the last group get this licence";
            let help = "move the line above the first group, where it holds for every crawler";
            let related = [(lines[last].id, "the line belongs to this group")];
            report.add_related(
                Lint::TrailingLicense,
                (line, line.fields.content),
                message,
                help,
                &related,
            );
        }
    }
}

/// Each yes and no that `agent` is given for the use with this number.
fn answers_for<'s>(site: &'s Site<'_>, agent: Option<AgentId>, number: usize) -> Vec<Claim<'s>> {
    let claims = site.statement_blocks(agent).into_iter().flat_map(|block| site.claims_in(block));
    claims
        .filter(|it| {
            usize::from(it.track.use_number()) == number && it.preference != Preference::Unknown
        })
        .collect()
}

/// Reports a `no` in the group of `*` that crawlers with a group of their own never see.
fn check_own_groups(site: &Site<'_>, number: usize, report: &mut Report<'_>) {
    let for_default = answers_for(site, site.find(names::DEFAULT), number);
    let Some(no) = for_default.iter().find(|it| it.preference == Preference::No) else {
        return;
    };
    let users = crawlers::all().filter(|it| KINDS_BY_USE[number].contains(&it.kind));
    let named = users.flat_map(|it| it.spellings()).filter_map(|it| site.find(it.name));
    let mut missed =
        Vec::from_iter(named.filter(|&it| {
            !site.shuts_out(Some(it)) && answers_for(site, Some(it), number).is_empty()
        }));
    missed.sort_unstable();
    if let Some(&first) = missed.first() {
        let name = quoted(site[first].name.as_bytes());
        let who =
            format!("{name}{}, which has a group of its own", and_more(missed.len(), "crawler"));
        add(site, (no.line, site[first].first_line), number, &who, report);
    }
}

/// Reports a line at the end of a file, after a blank line. It looks as if it held for every crawler,
/// but belongs to the last group alone.
fn check_trailing_line(site: &Site<'_>, number: usize, report: &mut Report<'_>) {
    let document = site.document;
    let default = site.find(names::DEFAULT);
    if !answers_for(site, default, number).is_empty() {
        return;
    }
    for file in &document.files {
        let lines = document.lines_of(file);
        let Some(last_rule) = lines
            .iter()
            .rposition(|it| it.fields.kind.is_rule() || it.fields.kind == Key::UserAgent)
        else {
            continue;
        };
        let set_off =
            lines[last_rule..].windows(2).find(|pair| has_blank_line(document, &pair[0], &pair[1]));
        let last_agent = lines.iter().rfind(|line| line.fields.kind == Key::UserAgent);
        if let Some(([_, from], last_agent)) = set_off.zip(last_agent)
            && let Some(agent) = site.name_in(last_agent).and_then(|name| site.find(&name))
            && let Some(no) = answers_for(site, Some(agent), number)
                .iter()
                .find(|it| it.line >= from.id && it.preference == Preference::No)
        {
            add(
                site,
                (no.line, last_agent.id),
                number,
                "any crawler but those of the last group",
                report,
            );
        }
    }
}

fn add(
    site: &Site<'_>,
    (no, group): (LineId, LineId),
    number: usize,
    who: &str,
    report: &mut Report<'_>,
) {
    let line = &site.document[no];
    let message = format!("this no to `{}` does not reach {who}", LABELS[number]);
    let help = "move the line above the first group, where it holds for every crawler";
    let related = [(group, "a line holds only for the agents of its own group")];
    report.add_related(
        Lint::UnreachedPreference,
        (line, line.fields.value),
        &message,
        help,
        &related,
    );
}
