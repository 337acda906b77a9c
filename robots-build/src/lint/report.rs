//! Collects findings, up to a limit.

use std::cell::OnceCell;
use std::collections::HashMap;

use robots_core::Dialect;

use super::audience::Audience;
use super::fix::Fix;
use super::whole_site::{Groups, WholeSiteRules};
use super::{Finding, Level, Lint, Location, Scope};
use crate::analysis::work::WORK_LIMIT;
use crate::parse::key::Key;
use crate::parse::{Document, Input, Line, LineId, Span};

super::kinds::declare! {
    /// A lint stopped at its limit, so there may be more findings.
    ///
    /// For example, `missing-key` stops after 10,000 findings on a list of bare URLs.
    LintLimit = "lint-limit": Warning in Builds;
}

/// The most findings that one lint reports.
const MAX_FINDINGS: usize = 10_000;

pub struct Report<'d> {
    pub document: &'d Document<'d>,
    /// Unlike findings, these have no limit, so that one pass fixes a whole file.
    pub fixes: Vec<Fix>,
    /// If there is one, findings that do not affect it are left out.
    pub audience: Option<Audience>,
    scope: Scope,
    findings: Vec<(LineId, Finding)>,
    counts: HashMap<Lint, usize>,
    /// Many findings may point at one line, and finding its column takes reading it.
    related_lines: HashMap<LineId, Location>,
    groups: OnceCell<Groups>,
}

impl<'d> Report<'d> {
    pub fn new(document: &'d Document<'d>, scope: Scope) -> Self {
        Self {
            document,
            fixes: Vec::new(),
            audience: None,
            scope,
            findings: Vec::new(),
            counts: HashMap::new(),
            related_lines: HashMap::new(),
            groups: OnceCell::new(),
        }
    }

    /// Whether `lint` is on, and below its limit.
    pub fn wants(&self, lint: Lint) -> bool {
        self.scope.has(lint, self.document.dialect)
            && self.counts.get(&lint).is_none_or(|&count| count <= MAX_FINDINGS)
    }

    /// Reports `span`, which lies in `line`.
    pub fn add(&mut self, lint: Lint, line: &Line, span: Span, message: &str, help: &str) {
        self.add_related(lint, (line, span), message, help, &[]);
    }

    /// As [`add`](Self::add), for a `help` that turns `line` into `edited`, which may be several lines. It gets
    /// a caution if that bears on the whole site.
    pub fn add_rewrite(
        &mut self,
        lint: Lint,
        (line, span): (&Line, Span),
        message: &str,
        (help, edited): (&str, &[u8]),
    ) {
        // Finding the caution takes a parse, which a finding that is dropped does not need.
        if self.wants(lint) {
            let caution = self.caution_for(line, edited);
            self.add(lint, line, span, message, &format!("{help}{caution}"));
        }
    }

    /// As [`add_rewrite`](Self::add_rewrite), for a `help` that amounts to writing `text` in the place of `span`.
    pub fn add_edit(
        &mut self,
        lint: Lint,
        (line, span): (&Line, Span),
        message: &str,
        (help, text): (&str, impl AsRef<[u8]>),
    ) {
        let before = &self.document[Span { end: span.start, ..line.whole }];
        let after = &self.document[Span { start: span.end, ..line.whole }];
        let edited = [before, text.as_ref(), after].concat();
        self.add_rewrite(lint, (line, span), message, (help, &edited));
    }

    fn caution_for(&self, line: &Line, edited: &[u8]) -> &'static str {
        let edited = Document::parse(&[Input { name: "", bytes: edited }], Dialect::Standard);
        let has = |is_it: fn(Key) -> bool| edited.lines.iter().any(|it| is_it(it.fields.kind));
        let groups = || self.groups.get_or_init(|| Groups::of(self.document));
        match WholeSiteRules::of_lines(&edited, &edited.lines).caution() {
            "" if has(|kind| kind == Key::UserAgent) => groups().caution_for_agent(line),
            "" if has(Key::is_rule) => groups().caution_for_rule(line),
            caution => caution,
        }
    }

    /// As [`add`](Self::add), for a `help` that has the user name another crawler in `line`.
    pub fn add_renaming(&mut self, lint: Lint, line: &Line, message: &str, help: &str) {
        self.add_edit(lint, (line, line.fields.value), message, (help, "name"));
    }

    pub fn add_related(
        &mut self,
        lint: Lint,
        (line, span): (&Line, Span),
        message: &str,
        help: &str,
        related: &[(LineId, &'static str)],
    ) {
        self.add_at_level((lint, lint.level()), (line, span), message, help, related);
    }

    pub fn add_at_level(
        &mut self,
        (lint, level): (Lint, Level),
        (line, span): (&Line, Span),
        message: &str,
        help: &str,
        related: &[(LineId, &'static str)],
    ) {
        // The user did not write the text of `block`, and can't edit it.
        if !self.wants(lint) || self.document.is_in_block(line) {
            return;
        }
        if self.audience.as_ref().is_some_and(|audience| !audience.is_affected(lint, line)) {
            return;
        }
        let count = self.counts.entry(lint).or_default();
        *count += 1;
        if *count > MAX_FINDINGS {
            let message = format!("`{lint}` stops here, after {MAX_FINDINGS} findings");
            return self.add(Lint::LintLimit, line, span, &message, "fix those and lint again");
        }
        let document = self.document;
        let locate = |&(id, label): &(LineId, _)| {
            let of_line = || Location::of_line(document, &document[id]);
            (self.related_lines.entry(id).or_insert_with(of_line).clone(), label)
        };
        let finding = Finding {
            lint,
            level,
            message: message.to_owned(),
            help: help.to_owned(),
            location: Location::new(document, line, span),
            related: related.iter().map(locate).collect(),
        };
        self.findings.push((line.id, finding));
    }

    /// Reports that the search for `what` ran out of work at `line`.
    pub fn add_limit(&mut self, line: &Line, what: &str) {
        let message = format!("the search for {what} stops here, after {WORK_LIMIT} steps");
        let help = "lint a part of the file to check the rest";
        self.add(Lint::LintLimit, line, line.fields.content, &message, help);
    }

    pub fn finish(mut self) -> Vec<Finding> {
        self.findings.sort_by_key(|(line, finding)| (*line, finding.location.column()));
        self.findings.into_iter().map(|(_, finding)| finding).collect()
    }
}

/// For a finding that stands for `total` lines of its kind.
pub fn and_more(total: usize, noun: &str) -> String {
    match total {
        0 | 1 => String::new(),
        2 => format!(" (and 1 more {noun})"),
        _ => format!(" (and {} more {noun}s)", total - 1),
    }
}
