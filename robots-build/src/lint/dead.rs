//! Reports the rules that can never win, and how to take each out without changing anything else.

use std::collections::HashSet;

use robots_compile::internal::options::Options;
use robots_core::Dialect;

use super::Lint;
use super::fix::Fix;
use super::report::Report;
use crate::analysis::dead::{self, DeadRule};
use crate::parse::key::Key;
use crate::parse::{Document, Input, Line, LineId};
use crate::resolve::{Rule, Site};

super::kinds::declare! {
    /// Opposite rules beat a rule on every URL that it matches.
    ///
    /// The finding names the rules with the opposite verdict that beat it. The check is exact.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /shop/
    /// Allow: /*shop/
    /// ```
    DeadRule = "dead-rule": Warning in Request;

    /// A rule adds nothing to the others.
    ///
    /// Wherever it matches, another rule with the same verdict wins.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /a/
    /// Disallow: /a/*
    /// ```
    RedundantRule = "redundant-rule": Note in Request;

    /// A rule is given twice.
    ///
    /// The second one changes nothing for any crawler.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /cart
    /// Disallow: /cart
    /// ```
    DuplicateRule = "duplicate-rule": Note in Request;
}

pub fn check(site: &Site<'_>, report: &mut Report<'_>) {
    let document = site.document;
    let (dead_rules, gave_up_at) = dead::find(site, |_| true);
    let lines = HashSet::from_iter(dead_rules.iter().map(|dead| dead.rule.line));
    let group_ends = group_ends(document, &lines);
    let live_elsewhere =
        if lines.is_empty() { HashSet::new() } else { live_in_other_dialect(site, &lines) };

    let is_plain = |rule: &Rule| {
        !document[document[rule.line].fields.value].iter().any(|it| b"*$".contains(it))
    };
    for DeadRule { rule, beaten_by } in dead_rules {
        let line = &document[rule.line];
        let is_same = |other: &&Rule| other.allows == rule.allows && other.pattern == rule.pattern;
        let is_overruled = beaten_by.iter().any(|other| other.allows != rule.allows);
        let (lint, message, label) = if beaten_by.is_empty() {
            (Lint::RedundantRule, "this rule never wins: `/robots.txt` is always allowed", "")
        } else if beaten_by.iter().all(is_same) {
            (Lint::DuplicateRule, "this rule is a duplicate", "first given here")
        } else if is_overruled {
            (Lint::DeadRule, "this rule never wins", "this wins instead")
        } else {
            (
                Lint::RedundantRule,
                "this rule adds nothing",
                "this wins instead, with the same verdict",
            )
        };
        let (advice, fix) = match group_ends.contains(&line.id) {
            true => (
                "replace it with an empty `Disallow:`, so that its group still ends here",
                Fix::replace(lint, line.fields.content, "Disallow:"),
            ),
            false => ("remove it", Fix::remove(lint, document, line)),
        };
        let help = if live_elsewhere.contains(&(line.file, line.number)) {
            let reader = if document.dialect == Dialect::Google { "RFC 9309" } else { "Google" };
            format!("check before you take it out: as {reader} reads the file, it can win")
        } else if is_overruled {
            // The author may have meant this rule to win, so `--fix` leaves it.
            format!("the longest pattern wins, and `Allow` wins a tie; if that is meant, {advice}")
        } else if is_plain(rule)
            && !beaten_by.is_empty()
            && !beaten_by.iter().any(|it| is_plain(it))
        {
            // Some readers, such as Python's urllib.robotparser, know no wildcards.
            for same in beaten_by.iter().filter(|it| it.pattern.tokens == rule.pattern.tokens) {
                report.fixes.push(Fix::remove(lint, document, &document[same.line]));
            }
            "keep it for readers that know no wildcards, and drop the other if it says no more"
                .to_owned()
        } else {
            report.fixes.push(fix);
            advice.to_owned()
        };
        let related: Vec<_> = beaten_by.iter().map(|other| (other.line, label)).collect();
        report.add_related(lint, (line, line.fields.content), message, &help, &related);
    }
    if let Some(line) = gave_up_at {
        report.add_limit(&document[line], "dead rules");
    }
}

/// The `dead` lines that must become an empty `Disallow:` and can't be removed. Only a rule ends a
/// group, so a group whose rules are all dead keeps its first, or it would merge with the next group.
fn group_ends(document: &Document, dead: &HashSet<LineId>) -> HashSet<LineId> {
    let is_agent = |line: &Line| line.fields.kind == Key::UserAgent;
    let stretches =
        document.files.iter().flat_map(|it| document.lines_of(it).rsplit(is_agent).skip(1));
    let first_if_all_dead = |lines: &[Line]| {
        let mut rules = lines.iter().filter(|line| line.fields.kind.is_rule()).map(|line| line.id);
        rules.clone().all(|rule| dead.contains(&rule)).then(|| rules.next())?
    };
    stretches.filter_map(first_if_all_dead).collect()
}

/// The files and line numbers of those `lines` that can win in the other dialect. Crawlers of both
/// kinds read a site, whichever dialect its owner lints in.
fn live_in_other_dialect(site: &Site<'_>, lines: &HashSet<LineId>) -> HashSet<(u32, u32)> {
    let dialect =
        if site.options.dialect == Dialect::Google { Dialect::Standard } else { Dialect::Google };
    let files = site
        .document
        .files
        .iter()
        .map(|it| Input { name: it.name, bytes: &site.document[it.text] });
    let document = Document::parse(&Vec::from_iter(files), dialect);
    let options = Options { dialect, ..site.options.clone() };
    let other = Site::new(&document, &options);
    let place = |line: &Line| (line.file, line.number);
    let places = HashSet::<_>::from_iter(lines.iter().map(|&line| place(&site.document[line])));
    let is_wanted = |line| places.contains(&place(&document[line]));
    let dead =
        HashSet::<_>::from_iter(dead::find(&other, is_wanted).0.iter().map(|it| it.rule.line));
    let all = other.blocks.iter().flat_map(|block| &block.rules).map(|rule| rule.line);
    all.filter(|&it| is_wanted(it) && !dead.contains(&it)).map(|it| place(&document[it])).collect()
}
