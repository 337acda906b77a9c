//! Stage 2: lines to groups, and groups to what each crawler gets.

mod groups;
pub mod names;
mod table_names;
pub mod usage;

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use core::cmp::Reverse;
use core::ops::Index;
use core::time::Duration;

use robots_core::{Dialect, Group};

use crate::crawlers::families::{self, Follows};
use crate::crawlers::{self, Crawler};
use crate::options::Options;
use crate::parse::pattern::Pattern;
use crate::parse::usage::Statement;
use crate::parse::{Document, Line, LineId};
use crate::prelude::*;
use names::Caseless;
pub use table_names::{KnownName, TableNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(pub usize);

/// An `Allow` or `Disallow` that can match.
#[derive(Debug)]
pub struct Rule<'d> {
    pub allows: bool,
    pub pattern: Pattern<'d>,
    pub line: LineId,
}

/// The higher wins: the longer pattern, then `Allow`, then the earlier line.
pub type Priority = (u32, bool, Reverse<LineId>);

impl Rule<'_> {
    pub fn priority(&self) -> Priority {
        (self.pattern.length, self.allows, Reverse(self.line))
    }
}

/// The rules of all groups that name exactly the same agents.
#[derive(Default)]
pub struct Block<'d> {
    pub rules: Vec<Rule<'d>>,
}

/// A name in the file, or `*`, with everything that the file says about it.
pub struct NamedAgent {
    pub name: String,
    pub first_line: LineId,
    pub has_clean_spelling: bool,
    pub blocks: Vec<BlockId>,
    pub delay: Option<Duration>,
    pub runs: Vec<RunId>,
}

/// Which agent of the file a crawler obeys, and why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Resolution {
    pub group: Group,
    pub agent: Option<AgentId>,
}

/// What a [`Document`] means.
pub struct Site<'d> {
    pub document: &'d Document<'d>,
    pub options: &'d Options,
    /// The crawlers of the built-in list that the `crawlers` option asks for.
    listed: Vec<Crawler>,
    aliases: Vec<Cow<'d, str>>,
    pub agents: Vec<NamedAgent>,
    by_name: BTreeMap<Caseless<'d>, AgentId>,
    pub blocks: Vec<Block<'d>>,
    /// The record lines that follow each run of consecutive `User-agent` lines.
    pub runs: Vec<Vec<LineId>>,
    /// Record lines that hold for every agent.
    pub file_records: Vec<LineId>,
    pub sitemaps: Vec<&'d [u8]>,
    /// With `usage`, the statements among the file's records, then those of each run.
    pub statements: Vec<Vec<Statement<'d>>>,
}

impl<'d> Site<'d> {
    /// The name that a `User-agent` line gives. An alias gives that of the `agent` option, which
    /// is all that it takes to merge their groups.
    pub fn name_in(&self, line: &Line) -> Option<Cow<'d, str>> {
        // Google's parser would cut `MJ12bot` short, and `block` must hold in both dialects.
        let dialect =
            if self.document.is_in_block(line) { Dialect::Standard } else { self.document.dialect };
        let name = names::in_file(&self.document[line.fields.value], dialect)?;
        if self.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(&name)) {
            return names::as_given(self.options.agent.as_ref()?, self.options.dialect);
        }
        Some(name)
    }

    pub fn find(&self, name: &str) -> Option<AgentId> {
        self.by_name.get(&Caseless(name.into())).copied()
    }

    /// What this crawler falls back to by its family, unless families are off.
    pub fn follows(&self, name: &str) -> Option<Follows> {
        families::follows(name).filter(|_| self.options.families)
    }

    /// What the crawler with this name, already cut, obeys.
    pub fn resolve(&self, name: &str) -> Resolution {
        let named = |name, group| Some(Resolution { group, agent: Some(self.find(name)?) });
        let by_spelling = || {
            let Resolution { group, agent } = self.resolve(spelt_by(&self.listed, name)?);
            Some(Resolution {
                group: if group == Group::Named { Group::Family } else { group },
                agent,
            })
        };
        let by_family = || match self.follows(name)? {
            Follows::Crawler(leader) => named(leader, Group::Family),
            Follows::Nobody => Some(Resolution { group: Group::Exempt, agent: None }),
        };
        (name != names::DEFAULT)
            .then(|| named(name, Group::Named).or_else(by_spelling).or_else(by_family))
            .flatten()
            .or_else(|| named(names::DEFAULT, Group::Default))
            .unwrap_or(Resolution { group: Group::Missing, agent: None })
    }

    /// The names whose groups the crawler would obey in place of its own, as far as the first that the file has.
    pub fn fallbacks(&self, name: &str) -> impl Iterator<Item = &'static str> {
        let (leader, default) = match self.follows(name) {
            Some(Follows::Crawler(leader)) => (Some(leader), Some(names::DEFAULT)),
            Some(Follows::Nobody) => (None, None),
            None => (None, Some(names::DEFAULT)),
        };
        let leader = leader.filter(|_| self.find(name).is_none());
        let is_settled = self.find(leader.unwrap_or(name)).is_some();
        leader.into_iter().chain(default.filter(|_| !is_settled))
    }

    pub fn blocks_of(&self, agent: Option<AgentId>) -> &[BlockId] {
        agent.map_or(&[], |agent| &self[agent].blocks)
    }

    /// The lines that may hold records for `agent`: those of the file, then its own.
    pub fn record_lines(&self, agent: Option<AgentId>) -> impl Iterator<Item = LineId> {
        let runs = agent.into_iter().flat_map(|agent| &self[agent].runs);
        self.file_records.iter().chain(runs.flat_map(|run| &self.runs[run.0])).copied()
    }

    /// Whether `agent` has `Disallow: /` and no `Allow`.
    pub fn shuts_out(&self, agent: Option<AgentId>) -> bool {
        let rules = self.rules_of(self.blocks_of(agent));
        rules.iter().all(|rule| !rule.allows)
            && rules.iter().any(|rule| *rule.pattern.tokens == *b"/")
    }

    pub fn rules_of(&self, blocks: &[BlockId]) -> Vec<&Rule<'_>> {
        let mut rules = Vec::new();
        blocks.iter().for_each(|&block| rules.extend(&self[block].rules));
        rules
    }
}

/// The crawlers of the built-in list that `options` ask for.
fn listed(options: &Options) -> Vec<Crawler> {
    if options.crawlers.is_empty() {
        return Vec::new();
    }
    crawlers::all().filter(|it| options.crawlers.iter().any(|word| it.is_among(word))).collect()
}

/// The name of the crawler that has `name` as another spelling.
fn spelt_by(listed: &[Crawler], name: &str) -> Option<&'static str> {
    let has_it =
        |it: &&Crawler| it.spellings().skip(1).any(|it| it.name.eq_ignore_ascii_case(name));
    listed.iter().find(has_it).map(Crawler::name)
}

impl Index<AgentId> for Site<'_> {
    type Output = NamedAgent;

    fn index(&self, id: AgentId) -> &NamedAgent {
        &self.agents[id.0]
    }
}

impl<'d> Index<BlockId> for Site<'d> {
    type Output = Block<'d>;

    fn index(&self, id: BlockId) -> &Block<'d> {
        &self.blocks[id.0]
    }
}
