//! Draws findings and other marked lines with annotate-snippets.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Finding, Location};

/// How many findings a build shows.
const MAX_IN_SUMMARY: usize = 20;

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(self, Level::WARNING))
    }
}

fn plain(finding: &Finding, level: Level<'_>) -> String {
    Renderer::plain().render(&[describe(finding, level)])
}

/// A finding with its own level, and with ANSI colours.
pub fn styled(finding: &Finding) -> String {
    let level = match finding.level() {
        super::Level::Error => Level::ERROR,
        super::Level::Warning => Level::WARNING,
        super::Level::Note => Level::NOTE,
    };
    Renderer::styled().render(&[describe(finding, level)])
}

/// The first findings as warnings, for the log of a build that goes on.
pub fn summary(findings: &[Finding]) -> String {
    first_findings(findings, Level::WARNING)
}

/// The first findings as errors, for the log of a build that they fail.
pub fn summary_of_failure(findings: &[Finding]) -> String {
    first_findings(findings, Level::ERROR)
}

/// The text has no control character but the line feed.
fn first_findings(findings: &[Finding], level: Level<'_>) -> String {
    let shown = findings.iter().take(MAX_IN_SUMMARY);
    let mut parts = Vec::from_iter(shown.map(|finding| plain(finding, level.clone())));
    if let more @ 1.. = findings.len() - parts.len() {
        parts.push(format!("… and {more} more; `robots lint` lists them"));
    }
    parts.join("\n")
}

/// Lines under a heading, with ANSI colours. The first is marked as the one that matters.
pub fn marked_lines(heading: &str, lines: &[(&Location, &str)]) -> String {
    let title = Level::NOTE.no_name().primary_title(heading);
    Renderer::styled().render(&[with_lines(Group::with_title(title), lines.iter().copied())])
}

fn describe<'f>(finding: &'f Finding, level: Level<'f>) -> Group<'f> {
    let title = level.primary_title(finding.message()).id(finding.lint().name());
    let lines = [(finding.location(), "")].into_iter().chain(finding.related());
    with_lines(Group::with_title(title), lines).element(Level::HELP.message(finding.help()))
}

fn with_lines<'a>(
    mut group: Group<'a>,
    lines: impl Iterator<Item = (&'a Location, &'a str)>,
) -> Group<'a> {
    for (position, (location, label)) in lines.enumerate() {
        let kind = if position == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        let line = location.line() as usize;
        let column = location.column() as usize;
        let label = Some(label).filter(|label| !label.is_empty());
        let mark = kind.span(location.highlight.clone()).label(label);
        let snippet = Snippet::source(location.excerpt()).line_start(line).annotation(mark);
        // The renderer counts the column in the excerpt, which may be shortened or escaped.
        group = if location.excerpt()[..location.highlight.start].chars().count() + 1 == column {
            group.element(snippet.path(location.file()))
        } else {
            let origin = Origin::path(location.file()).line(line).char_column(column);
            group.element(origin).element(snippet)
        };
    }
    group
}
