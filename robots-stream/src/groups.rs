//! Picks one crawler's rules and delay from the lines of a file, in one pass.
//!
//! A crawler obeys its own groups, or else those of its family's leader, or else those of `*`. A closer
//! group may come later in the file, and then replaces all that was kept.

use core::time::Duration;

use robots_core::Dialect;
use robots_core::internal::{cut_name, is_header, name_run, same_words};

use crate::families::{self, Follows};
use crate::rule_list::ListView;
use crate::syntax::delay;
use crate::syntax::key::{Key, classify};
use crate::syntax::line::{Parts, gap_between_two_words, is_default_agent, trim};
use crate::syntax::pattern::can_match;

/// How well a `User-agent` line fits the crawler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    Default,
    Leader,
    Own,
}

pub struct Rule<'l> {
    pub allows: bool,
    pub value: &'l [u8],
}

pub struct GroupReader {
    name: &'static [u8],
    follows: Option<Follows>,
    best: Fit,
    /// Whether the open group has a `User-agent` line of the best fit, so that its rules are the crawler's.
    owns_group: bool,
    /// Whether a rule has ended the `User-agent` lines of the open group.
    has_rule: bool,
    /// Whether the last run of consecutive `User-agent` lines has one of the best fit. A `Crawl-delay`
    /// belongs to that run, and not to the whole group.
    owns_run: bool,
    /// Whether any other line has followed that run.
    has_run_ended: bool,
    pub delay: Option<Duration>,
    /// Whether a line could not be read that may have started or ended a group. The reader then does not
    /// know whose rules the later lines are.
    pub is_lost: bool,
}

impl GroupReader {
    pub fn new(given: &'static str) -> Self {
        let name = cut_name(given.as_bytes());
        Self {
            name,
            follows: families::follows(name),
            best: Fit::None,
            owns_group: false,
            has_rule: false,
            owns_run: false,
            has_run_ended: false,
            delay: None,
            is_lost: false,
        }
    }

    /// Takes a line, or the start of one that is not `is_whole`. The value of a `User-agent` line must
    /// have plain hyphens. Returns the line's rule, if that is one of the crawler's.
    pub fn read<'l>(
        &mut self,
        line: &Parts<'l>,
        is_whole: bool,
        rules: &mut ListView,
    ) -> Option<Rule<'l>> {
        let mut rule = None;
        if !is_whole && !line.has_colon {
            self.is_lost |= may_have_known_key(line.content);
            rules.is_exact &= !self.owns_run || self.has_run_ended;
            return None;
        }
        match line.kind {
            Key::Unreadable => return None,
            Key::UserAgent => {
                self.user_agent(line.value, is_whole, rules);
                return None;
            }
            Key::Allow | Key::Disallow => {
                self.has_rule = true;
                let value = if is_whole { line.value } else { sure_start(line.value) };
                if self.owns_group && can_match(value) {
                    rule = Some(Rule { allows: line.kind == Key::Allow, value });
                }
            }
            Key::CrawlDelay if self.owns_run => {
                self.delay = self.delay.max(delay::parse(line.value));
                rules.is_exact &= is_whole;
            }
            Key::CrawlDelay | Key::Sitemap | Key::Other => {}
        }
        self.has_run_ended = true;
        rule
    }

    /// Whether no group was the crawler's. The rules of the last file are then still in the list.
    pub fn found_none(&self) -> bool {
        self.best == Fit::None
    }

    fn user_agent(&mut self, value: &[u8], is_whole: bool, rules: &mut ListView) {
        // If the line was cut, a name that ends within four bytes of the cut may be longer than it seems.
        // Those bytes may be part of a typeset hyphen or a wide space.
        self.is_lost |= !is_whole && name_run(value).len() + 4 > value.len();
        // After a rule, this line starts a new group. After any other line, it starts a new run.
        if self.has_rule {
            self.owns_group = false;
            self.has_rule = false;
        }
        if self.has_run_ended {
            self.owns_run = false;
            self.has_run_ended = false;
        }
        let fit = self.fit_of(value);
        if fit > self.best {
            self.best = fit;
            self.delay = None;
            rules.clear();
        }
        if fit == self.best && fit != Fit::None {
            self.owns_group = true;
            self.owns_run = true;
        }
    }

    fn fit_of(&self, value: &[u8]) -> Fit {
        let name = cut_name(value);
        match self.follows {
            _ if !name.is_empty() && same_words(name, self.name) => Fit::Own,
            Some(Follows::Crawler(leader)) if same_words(name, leader.as_bytes()) => Fit::Leader,
            Some(Follows::Nobody) => Fit::None,
            _ if is_default_agent(value, Dialect::Standard) => Fit::Default,
            _ => Fit::None,
        }
    }
}

/// Whether `given` is `*`, or starts with a name that a file could have for the crawler.
pub const fn starts_with_name(given: &str) -> bool {
    let given = given.as_bytes();
    let name = cut_name(given);
    // A typeset hyphen would cut the name short.
    let is_cut_short =
        matches!(given.split_at_checked(name_run(given).len()), Some((_, [0x80..=0xFF, ..])));
    matches!(given, b"*") || !(name.is_empty() || is_header(name) || is_cut_short)
}

/// Whether a line that starts with `start`, which has no colon, may be a `User-agent` line, a rule or a
/// delay.
///
/// `start` filled the line's buffer, so it has all of any key. Either a colon follows later, and `start` is
/// the key. Or the line is a key and a value with only space between them.
fn may_have_known_key(mut start: &[u8]) -> bool {
    // The buffer may end in the middle of a character that counts as a space or a colon.
    while let [rest @ .., last] = start
        && !last.is_ascii_graphic()
    {
        start = rest;
    }
    let first_of_two_words = gap_between_two_words(start).and_then(|gap| start.get(..gap.start));
    let counts =
        |key: &[u8]| !matches!(classify(key, Dialect::Standard), Key::Other | Key::Sitemap);
    counts(start) || first_of_two_words.is_some_and(|key| counts(trim(key, Dialect::Standard)))
}

/// The part of a cut value that has the same meaning whatever was cut off. If no part has, this gives `/`,
/// which matches every path.
fn sure_start(value: &[u8]) -> &[u8] {
    let is_unsure = |byte: &u8| !byte.is_ascii_graphic() || matches!(byte, b'%' | b'$');
    value.split(is_unsure).next().filter(|start| !start.is_empty()).unwrap_or(b"/")
}
