//! Ends a finding's help with a caution, if following that help would close or open a whole site.
//!
//! Some authors mean just that, so the advice stays. Each caution has the words "the whole site".

use crate::parse::key::Key;
use crate::parse::line::is_default_agent;
use crate::parse::{Document, Line};

/// Which rules for every path some lines have.
#[derive(Clone, Copy, Default)]
pub struct WholeSiteRules {
    disallows: bool,
    allows: bool,
}

impl WholeSiteRules {
    pub fn of_rule(kind: Key, pattern: &[u8]) -> Self {
        let matches_all = matches_all(pattern);
        Self {
            disallows: matches_all && kind == Key::Disallow,
            allows: matches_all && kind == Key::Allow,
        }
    }

    pub fn of_lines<'l>(document: &Document, lines: impl IntoIterator<Item = &'l Line>) -> Self {
        let of_line = |line: &Line| Self::of_rule(line.fields.kind, &document[line.fields.value]);
        lines.into_iter().map(of_line).fold(Self::default(), Self::or)
    }

    pub fn or(self, other: Self) -> Self {
        Self { disallows: self.disallows || other.disallows, allows: self.allows || other.allows }
    }

    /// The caution for advice that puts these rules in force.
    pub fn caution(self) -> &'static str {
        if self.disallows {
            "; a rule then disallows the whole site"
        } else if self.allows {
            "; a rule then allows the whole site"
        } else {
            ""
        }
    }
}

/// Whether `pattern` matches every path, as `/`, `*/` and `/*$` do.
pub fn matches_all(pattern: &[u8]) -> bool {
    let unanchored = if pattern.ends_with(b"*$") { &pattern[..pattern.len() - 1] } else { pattern };
    let mut literal = unanchored.iter().filter(|&&byte| byte != b'*');
    !pattern.is_empty() && matches!([literal.next(), literal.next()], [None | Some(b'/'), None])
}

/// What is at stake when advice changes who gets the rules after a line.
pub struct Groups {
    /// For each line, the rules from there to the end of their group.
    after: Vec<WholeSiteRules>,
    /// For each line, whether it stands between two `User-agent` lines of one group.
    is_among_agents: Vec<bool>,
    /// Whether any rule disallows every path.
    has_closed_group: bool,
    /// Whether a group of `*` has such a rule.
    is_closed_by_default: bool,
}

impl Groups {
    pub fn of(document: &Document) -> Self {
        let mut after = vec![WholeSiteRules::default(); document.lines.len()];
        let mut is_among_agents = vec![false; document.lines.len()];
        for file in &document.files {
            let mut rules = WholeSiteRules::default();
            // This is the `User-agent` line below, unless a rule stands before that.
            let mut next_agent = None;
            for line in document.lines_of(file).iter().rev() {
                let at = line.id.0 as usize;
                let kind = line.fields.kind;
                if kind == Key::UserAgent {
                    is_among_agents[at..next_agent.unwrap_or(at)].fill(true);
                    next_agent = Some(at);
                } else if kind.is_rule() && next_agent.take().is_some() {
                    rules = WholeSiteRules::default();
                }
                rules = rules.or(WholeSiteRules::of_rule(kind, &document[line.fields.value]));
                after[at] = rules;
            }
        }
        let mut closing = document.lines.iter().filter(|line| after[line.id.0 as usize].disallows);
        let has_closed_group = closing.clone().next().is_some();
        let is_closed_by_default = closing.any(|Line { fields, .. }| {
            fields.kind == Key::UserAgent
                && is_default_agent(&document[fields.value], document.dialect)
        });
        Self { after, is_among_agents, has_closed_group, is_closed_by_default }
    }

    /// The caution for advice that makes `line` a rule. A rule ends its group, so the agents above it lose the
    /// rules of a `User-agent` line that follows.
    pub fn caution_for_rule(&self, line: &Line) -> &'static str {
        let WholeSiteRules { disallows, allows } = self.after[line.id.0 as usize];
        match self.is_among_agents[line.id.0 as usize] && (disallows || allows) {
            true => {
                "; that ends the group, so the agents above lose the next one's rule for the whole site"
            }
            false => "",
        }
    }

    /// The caution for advice that gives a crawler the rules after `line`, in place of others.
    pub fn caution_for_agent(&self, line: &Line) -> &'static str {
        let rules = self.after[line.id.0 as usize];
        if rules.disallows {
            "; mind who gets this group, since it disallows the whole site"
        } else if self.is_closed_by_default || (rules.allows && self.has_closed_group) {
            "; this group may then open the whole site to a crawler that another one keeps out"
        } else {
            ""
        }
    }
}
