//! Stage 2: lines to groups, and groups to what each crawler gets.

pub mod families;
mod groups;
pub mod names;
pub mod ranks;
pub mod sharing;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Index;
use std::time::Duration;

use robots_core::Group;
use robots_core::internal::index::Reach;

use crate::options::Options;
use crate::parse::pattern::Pattern;
use crate::parse::{Document, LineId};
use families::{FAMILIES, Follows};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(pub usize);

/// An `Allow` or `Disallow` that can match.
#[derive(Debug)]
pub struct Rule {
    pub allows: bool,
    pub pattern: Pattern,
    pub line: LineId,
}

/// The higher wins: the longer pattern, then `Allow`, then the earlier line.
pub type Priority = (u32, bool, Reverse<LineId>);

impl Rule {
    pub fn priority(&self) -> Priority {
        (self.pattern.length, self.allows, Reverse(self.line))
    }
}

/// The rules of all groups that name exactly the same agents.
#[derive(Default)]
pub struct Block {
    pub rules: Vec<Rule>,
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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Resolution {
    pub group: Group,
    pub agent: Option<AgentId>,
}

/// A name that a table of all agents answers to.
pub struct KnownName {
    pub name: String,
    pub reach: Reach,
    pub resolution: Resolution,
}

/// What a [`Document`] means.
pub struct Site<'d> {
    pub document: &'d Document,
    pub options: &'d Options,
    pub agents: Vec<NamedAgent>,
    by_lowercase_name: HashMap<String, AgentId>,
    pub blocks: Vec<Block>,
    /// The record lines that follow each run of consecutive `User-agent` lines.
    pub runs: Vec<Vec<LineId>>,
    /// Record lines that hold for every agent.
    pub file_records: Vec<LineId>,
    pub sitemaps: Vec<&'d [u8]>,
}

impl Site<'_> {
    pub fn find(&self, name: &str) -> Option<AgentId> {
        self.by_lowercase_name.get(&name.to_ascii_lowercase()).copied()
    }

    /// What this crawler falls back to by its family, unless families are off.
    pub fn follows(&self, name: &str) -> Option<Follows> {
        families::follows(name).filter(|_| !self.options.no_families)
    }

    /// What the crawler with this name, already cut, obeys.
    pub fn resolve(&self, name: &str) -> Resolution {
        let named = |name, group| Some(Resolution { group, agent: Some(self.find(name)?) });
        let by_family = || match self.follows(name)? {
            Follows::Crawler(leader) => named(leader, Group::Family),
            Follows::Nobody => Some(Resolution { group: Group::Exempt, agent: None }),
        };
        named(name, Group::Named)
            .filter(|_| name != names::DEFAULT)
            .or_else(by_family)
            .or_else(|| named(names::DEFAULT, Group::Default))
            .unwrap_or(Resolution { group: Group::Missing, agent: None })
    }

    pub fn blocks_of(&self, agent: Option<AgentId>) -> &[BlockId] {
        agent.map_or(&[], |agent| &self[agent].blocks)
    }

    pub fn rules_of(&self, blocks: &[BlockId]) -> Vec<&Rule> {
        blocks.iter().flat_map(|&block| &self[block].rules).collect()
    }

    /// The file's names, those that a family redirects, and those of the `crawlers` option.
    pub fn known_names(&self) -> Vec<KnownName> {
        let crawlers = self.options.crawler_names();
        let listed: HashSet<_> = crawlers.iter().map(|name| name.to_ascii_lowercase()).collect();
        let named = self.agents.iter().zip(0..).filter(|(agent, _)| agent.name != names::DEFAULT);
        let in_file = named.map(|(agent, id)| KnownName {
            name: agent.name.clone(),
            reach: match listed.contains(&agent.name.to_ascii_lowercase()) {
                true => Reach::Distinctive,
                false => names::reach(&agent.name, agent.has_clean_spelling),
            },
            resolution: Resolution { group: Group::Named, agent: Some(AgentId(id)) },
        });

        let redirected = (FAMILIES.iter().map(|&(name, _)| name))
            .filter(|name| matches!(self.resolve(name).group, Group::Family | Group::Exempt));
        let mut seen = HashSet::new();
        let added = (redirected.chain(crawlers.iter().map(String::as_str)))
            .filter(|name| self.find(name).is_none() && seen.insert(name.to_ascii_lowercase()))
            .map(|name| KnownName {
                name: name.to_owned(),
                reach: Reach::Distinctive,
                resolution: self.resolve(name),
            });
        in_file.chain(added).collect()
    }
}

impl Index<AgentId> for Site<'_> {
    type Output = NamedAgent;

    fn index(&self, id: AgentId) -> &NamedAgent {
        &self.agents[id.0]
    }
}

impl Index<BlockId> for Site<'_> {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id.0]
    }
}
