//! Which rule decided a URL.

use crate::agent::Agent;
use crate::format::Rank;
use crate::format::bytes::to_usize;
use crate::format::envelope::Section;
use crate::format::rule_text::RuleText;
use crate::matcher;
use crate::url::client::{self, Buffer, Request};

/// Finds the rule that decides a URL, in a table compiled with `explain`.
///
/// ```
/// # use robots_core as robots_dfa;
/// # let table = include_bytes!("../doctests/robots.rdfa");
/// # let site = robots_dfa::Robots::from_bytes(table)?;
/// let explainer = site.agent("FooBot").explainer().unwrap();
/// let rule = explainer.rule_for("/private/7").unwrap();
/// assert_eq!((rule.allows(), rule.line(), rule.text()), (false, 10, "Disallow: /private/"));
/// assert!(explainer.rule_for("/shop").is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub(crate) agent: Agent<'a>,
    rules: &'a [u8],
}

impl<'a> Agent<'a> {
    /// Tells which rule decides a URL, or `None` if the table was compiled without `explain`.
    pub fn explainer(&self) -> Option<Explainer<'a>> {
        let table = self.view.table;
        let is_kept = !table.section(Section::Rules).is_empty();
        is_kept.then_some(Explainer { agent: *self, rules: table.at(Section::Rules, 0)? })
    }
}

impl<'a> Explainer<'a> {
    /// The rule that decides [`Agent::allows`], or `None` if no rule applies.
    ///
    /// It is the rule that disallows the URL as sent, or else the one that disallows it as a client
    /// requests it, or else the one that allows it as sent.
    pub fn rule_for(&self, url: impl AsRef<[u8]>) -> Option<Rule<'a>> {
        let url = url.as_ref();
        let view = &self.agent.view;
        let as_sent = matcher::winner(view, self.agent.path_of(url));
        if !as_sent.allows() {
            return self.rule_of(as_sent);
        }
        match client::read(url, view.place.escaping, &mut Buffer::new()) {
            Request::Unchanged => self.rule_of(as_sent),
            Request::Rewritten(path) => {
                let requested = matcher::winner(view, self.agent.path_of(path));
                self.rule_of(if requested.allows() { as_sent } else { requested })
            }
            Request::Unknown => None,
        }
    }

    pub(crate) fn rule_of(&self, rank: Rank) -> Option<Rule<'a>> {
        let RuleText { file, line, text } =
            RuleText::read(self.rules, to_usize(rank.rule_index()?)?)?;
        Some(Rule { allows: rank.allows(), file, line, text })
    }
}

impl core::fmt::Debug for Explainer<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Explainer").field("agent", &self.agent).finish_non_exhaustive()
    }
}

/// An `Allow` or `Disallow` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(::defmt::Format))]
pub struct Rule<'a> {
    allows: bool,
    file: usize,
    line: u32,
    text: &'a str,
}

impl<'a> Rule<'a> {
    /// Whether it is an `Allow`.
    pub const fn allows(&self) -> bool {
        self.allows
    }

    /// Which of the files compiled together it is in, counted from zero. The `block` option counts as
    /// a file before the others.
    pub const fn file(&self) -> usize {
        self.file
    }

    /// Its line in that file, counted from one.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// The line without its comment. Control characters but the tab, and bytes that are not
    /// UTF-8, are percent-encoded.
    pub const fn text(&self) -> &'a str {
        self.text
    }
}
