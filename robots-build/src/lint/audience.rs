//! Tells which findings can change the rules of one crawler.
//!
//! A crawler's author compiles other people's files, and can't fix the groups that are for other crawlers.

use memchr::memmem;

use super::Lint;
use crate::parse::key::Key;
use crate::parse::{Document, Line};
use crate::resolve::Site;
use crate::resolve::names::{self, DEFAULT};
use crate::resolve::usage::POLICY_AGENT;

/// What one crawler has to do with each line of a document.
pub struct Audience {
    /// Whether the line is in a group that the crawler obeys, or above the first group.
    obeys: Vec<bool>,
    /// Whether the line has one of the crawler's names, and so may have been meant to start its group.
    mentions: Vec<bool>,
    has_usage: bool,
}

impl Audience {
    /// It is `None` unless the `agent` option gives a name.
    pub fn of(site: &Site<'_>) -> Option<Self> {
        let options = site.options;
        let name = names::as_given(options.agent.as_ref()?, options.dialect)?;
        let obeyed = site.resolve(&name).agent;
        let policy = site.find(POLICY_AGENT).filter(|_| options.usage());
        let is_obeyed = |line: &Line| {
            let agent = site.name_in(line).and_then(|name| site.find(&name));
            agent.is_some() && (agent == obeyed || agent == policy)
        };

        let mut names = options.aliases.clone();
        names.extend(site.fallbacks(&name).map(str::to_owned));
        names.push(name.into_owned());
        names.iter_mut().for_each(|name| name.make_ascii_lowercase());
        let document = site.document;
        Some(Self {
            obeys: in_groups(document, is_obeyed),
            mentions: document.lines.iter().map(|line| mentions(document, line, &names)).collect(),
            has_usage: options.usage(),
        })
    }

    /// Whether a finding of `lint` in `line` can change what the crawler gets.
    pub fn is_affected(&self, lint: Lint, line: &Line) -> bool {
        use Lint::*;
        let obeys = self.obeys[line.id.0 as usize];
        let mentions = self.mentions[line.id.0 as usize];
        match lint {
            HtmlPage | NoGroup | ConflictMarker | GoogleEncoding | GoogleSizeLimit | LintLimit => {
                true
            }
            SeveralSitemaps | BrokenSitemap => false,
            AgentList | UnusableName | KindAsName | GoogleName => mentions,
            UnknownPreference | BadContentUsage | ConflictingPreferences | MisplacedPath => {
                self.has_usage && obeys
            }
            _ => obeys || mentions,
        }
    }
}

/// For each line, whether it is above its file's first group, or in a group with a line that `is_obeyed`.
fn in_groups(document: &Document<'_>, is_obeyed: impl Fn(&Line) -> bool) -> Vec<bool> {
    let mut flags = Vec::new();
    for file in &document.files {
        let mut group_start = flags.len();
        let mut is_naming = false;
        let mut obeys = true;
        for line in document.lines_of(file) {
            if line.fields.kind == Key::UserAgent {
                if !is_naming {
                    is_naming = true;
                    group_start = flags.len();
                    obeys = false;
                }
                if !obeys && is_obeyed(line) {
                    obeys = true;
                    flags[group_start..].fill(true);
                }
            } else if line.fields.kind.is_rule() {
                is_naming = false;
            }
            flags.push(obeys);
        }
    }
    flags
}

/// Whether `line` has one of the `names`, which are in lower case.
fn mentions(document: &Document<'_>, line: &Line, names: &[String]) -> bool {
    let text = names::as_typed(&document[line.whole]).to_ascii_lowercase();
    let has = |part: &str| memmem::find(&text, part.as_bytes()).is_some();
    // In a rule, a `*` is a wildcard, unless a `User-agent` line has been joined to the rule.
    let is_star_a_name = !line.fields.kind.is_rule() || has("agent");
    names.iter().any(|name| has(name) && (name != DEFAULT || is_star_a_name))
}
