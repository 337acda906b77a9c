//! What changes in meaning from one robots.txt to another.
//!
//! Paths are compared as they are sent. What a client makes of a link is one more such path, so two
//! files that agree on all of them agree on every link.

mod flips;
mod records;
mod usage;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use robots_compile::internal::compile_site;
use robots_compile::internal::options::Options;
use robots_compile::{Compiled, Layout};
use robots_core::internal::named_agents;
use robots_core::{Agent, Group, Preference};

use anyhow::{Result, ensure};
use records::AgentRecords;
use robots_build::internal::rule_set;
use robots_build::internal::work::Work;
use robots_build::{Compiler, Source};
use robots_compile::internal::crawlers::{self, families::FAMILIES};
use robots_compile::internal::parse::pattern::Pattern;
use robots_compile::internal::resolve::{AgentId, Block, BlockId, Site, names};
use usage::UsageComparer;

/// The most example URLs for one group of agents in one direction.
pub const MAX_EXAMPLES: usize = 10;

/// The most names that one side may have. Each takes kilobytes to compare and to report.
pub const MAX_NAMES: usize = 100_000;

/// Stands for the name of a crawler that obeys no group. No name has this character.
const NOBODY: &str = "!";

/// How two files differ.
pub struct Diff {
    /// Changes to sitemaps and to the records of the whole file.
    pub records: Vec<RecordChange>,
    /// The agents that are affected, or may be. Those with the same change share an entry.
    pub agents: Vec<(Vec<String>, Change)>,
}

/// What changes for an agent.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Change {
    /// URLs that only the new file disallows.
    pub now_disallowed: Flips,
    /// URLs that only the new file allows.
    pub now_allowed: Flips,
    /// The old and the new `Crawl-delay`, if they differ.
    pub delays: Option<[Option<Duration>; 2]>,
    /// An example of each way in which a preference changes.
    pub usage: Vec<UsageChange>,
    /// Changes to its records.
    pub records: Vec<RecordChange>,
}

/// The URLs that flip in one direction.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// One for each changed rule that has an effect.
    pub examples: Vec<Flip>,
    /// Whether more rules have an effect than [`MAX_EXAMPLES`].
    pub has_more: bool,
    /// Whether the search stopped short of a proof.
    pub is_undecided: bool,
}

/// A URL on which the compiled tables of the two files disagree.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Flip {
    /// A path.
    pub url: Vec<u8>,
    /// The rule that wins in the old file.
    pub old: Option<RuleText>,
    /// The rule that wins in the new file.
    pub new: Option<RuleText>,
}

/// A URL for which the compiled tables of the two files give a use different preferences.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UsageChange {
    /// The use's position in [`robots_core::Usage::iter`].
    pub number: usize,
    /// The old and the new preference.
    pub preferences: [Preference; 2],
    /// A path.
    pub url: Vec<u8>,
}

/// A rule as its file has it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RuleText {
    /// The name of its file, if its side has several.
    pub file: Option<String>,
    /// Counted from one.
    pub line: u32,
    /// Without its comment, and safe to print.
    pub text: String,
}

/// A sitemap or another record that only one of the files has.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RecordChange {
    /// Whether that is the new file.
    pub is_added: bool,
    /// The key.
    pub key: String,
    /// The value.
    pub value: Vec<u8>,
}

/// The overall result of a [`Diff`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is proved that nothing changes.
    Same,
    /// Something changes.
    Different,
    /// No change was found, but the search did not finish.
    Undecided,
}

impl Diff {
    /// The overall result.
    pub fn outcome(&self) -> Outcome {
        let is_certain = |(_, change): &(_, Change)| {
            let flips = [&change.now_allowed, &change.now_disallowed];
            flips.iter().any(|flips| !flips.examples.is_empty())
                || change.delays.is_some()
                || !change.usage.is_empty()
                || !change.records.is_empty()
        };
        match (!self.records.is_empty() || self.agents.iter().any(is_certain), self.agents.len()) {
            (true, _) => Outcome::Different,
            (false, 0) => Outcome::Same,
            (false, _) => Outcome::Undecided,
        }
    }
}

/// Compares the files of two sites in `work_limit` steps, for the kinds and names of `wanted` or else for
/// every agent. The compilers may differ in `block`.
pub fn of_sites(
    [old, new]: [(&Compiler, &[Source]); 2],
    wanted: &[String],
    work_limit: u64,
) -> Result<Diff> {
    for agent in wanted {
        new.0.clone().agent(agent).parse(&[])?;
    }
    let options = new.0.options();
    let documents = [old.0.parse(old.1)?, new.0.parse(new.1)?];
    let mut options = Options {
        layout: Some(Layout::Small),
        explain: Some(true),
        usage: Some(true),
        ..options.clone()
    };
    options.agent = None;
    options.crawlers.extend(wanted.iter().filter(|word| crawlers::is_kind(word)).cloned());
    let sites = documents.each_ref().map(|document| Site::new(document, &options));
    ensure!(
        sites.iter().all(|site| site.agents.len() <= MAX_NAMES),
        "a side names more than the limit of {MAX_NAMES} crawlers for a diff"
    );
    let tables = sites.each_ref().map(compile_site);
    let mut comparer = Comparer::new(&sites, &tables, work_limit);

    let mut agents: Vec<(Vec<String>, Change)> = Vec::new();
    let mut position_by_change = HashMap::new();
    let mut position_by_obeyed = HashMap::new();
    for name in if wanted.is_empty() { all_names(&sites) } else { wanted_names(&sites, wanted) } {
        let obeyed = sites.each_ref().map(|site| site.resolve(&site.name_meant_by(&name)).agent);
        let position = *position_by_obeyed.entry(obeyed).or_insert_with(|| {
            let change = comparer.compare(obeyed);
            (change != Change::default()).then(|| {
                *position_by_change.entry(change).or_insert_with_key(|change| {
                    agents.push((Vec::new(), change.clone()));
                    agents.len() - 1
                })
            })
        });
        if let Some(position) = position {
            agents[position].0.push(name);
        }
    }
    Ok(Diff { records: records::of_files(&sites), agents })
}

/// Compares two files for the agent of `compiler`, or else for every agent.
pub fn of_files(compiler: &Compiler, old: &Source, new: &Source, work_limit: u64) -> Result<Diff> {
    let sides = [old, new].map(|source| (compiler, std::slice::from_ref(source)));
    of_sites(sides, compiler.options().agent.as_slice(), work_limit)
}

/// The names that `words` stand for, and the other spellings of a kind's crawlers that a file names.
fn wanted_names(sites: &[Site<'_>; 2], words: &[String]) -> Vec<String> {
    let of_kinds = crawlers::all().filter(|it| words.iter().any(|word| it.is_among(word)));
    let spellings = of_kinds.flat_map(|it| it.spellings().skip(1)).map(|it| it.name);
    let named = spellings.filter(|name| sites.iter().any(|site| site.find(name).is_some()));
    let mut names = Vec::from_iter(crawlers::names_of(words).into_iter().map(str::to_owned));
    names.extend(named.map(str::to_owned));
    names
}

/// `*`, which stands for every unknown name, then the names of either file and of the families.
fn all_names(sites: &[Site<'_>; 2]) -> Vec<String> {
    let in_files = sites.iter().flat_map(|site| &site.agents).map(|agent| agent.name.as_str());
    let in_families = FAMILIES
        .iter()
        .map(|&(name, _)| name)
        .filter(|name| sites.iter().any(|site| site.resolve(name) != site.resolve(names::DEFAULT)));
    let mut seen = HashSet::new();
    let names = [names::DEFAULT].into_iter().chain(in_files).chain(in_families);
    names.filter(|name| seen.insert(name.to_ascii_lowercase())).map(str::to_owned).collect()
}

struct Comparer<'s> {
    sites: &'s [Site<'s>; 2],
    /// The compiled agents by their names. A table's own index is slow for thousands of names
    /// that share their first word.
    agents: [HashMap<&'s str, Agent<'s>>; 2],
    records: AgentRecords<'s>,
    usage: UsageComparer<'s>,
    /// A number for each block, which is the same for blocks with the same rules.
    contents: [Vec<usize>; 2],
    flips_by_blocks: HashMap<[&'s [BlockId]; 2], [Flips; 2]>,
    work: Work,
}

impl<'s> Comparer<'s> {
    fn new(sites: &'s [Site<'s>; 2], tables: &'s [Compiled; 2], work_limit: u64) -> Self {
        let mut numbers: HashMap<Vec<(&Pattern, bool)>, usize> = HashMap::new();
        let contents = sites.each_ref().map(|site| {
            let number = |block: &'s Block<'s>| {
                let mut rules = Vec::from_iter(&block.rules);
                let next = numbers.len();
                rule_set::sort(&mut rules);
                let mut content = Vec::from_iter(rules.iter().map(|it| (&it.pattern, it.allows)));
                content.dedup();
                *numbers.entry(content).or_insert(next)
            };
            site.blocks.iter().map(number).collect()
        });
        let agents = tables.each_ref().map(|table| {
            let robots = table.robots().expect("compiled for all agents");
            let all = named_agents(robots).chain([robots.default_agent()]);
            all.map(|agent| match agent.group() {
                Group::Exempt | Group::Missing => (NOBODY, agent),
                Group::Default => (names::DEFAULT, agent),
                _ => (agent.name().unwrap_or_default(), agent),
            })
            .collect()
        });
        let records = AgentRecords::new(sites);
        let usage = UsageComparer::new(sites);
        Self {
            sites,
            agents,
            records,
            usage,
            contents,
            flips_by_blocks: HashMap::new(),
            work: Work(work_limit),
        }
    }

    fn compare(&mut self, obeyed: [Option<AgentId>; 2]) -> Change {
        let sites = self.sites;
        let [now_disallowed, mut now_allowed] = self.flips(obeyed);
        let delays = [0, 1].map(|side| obeyed[side].and_then(|agent| sites[side][agent].delay));

        let compiled = [0, 1].map(|side| self.compiled(side, obeyed[side]));
        let usage = self.usage.changes(obeyed, compiled, &mut self.work);
        let is_usage_same = usage.as_ref().is_ok_and(Vec::is_empty);
        let records = self.records.changes(obeyed, is_usage_same, &mut self.work);
        now_allowed.is_undecided |= usage.is_err() || records.is_err();
        let delays = (delays[0] != delays[1]).then_some(delays);
        Change {
            now_disallowed,
            now_allowed,
            delays,
            usage: usage.unwrap_or_default(),
            records: records.unwrap_or_default(),
        }
    }

    fn compiled(&self, side: usize, obeyed: Option<AgentId>) -> Agent<'s> {
        let name = obeyed.map_or(NOBODY, |agent| &self.sites[side][agent].name);
        self.agents[side][name]
    }

    fn flips(&mut self, obeyed: [Option<AgentId>; 2]) -> [Flips; 2] {
        let blocks = [0, 1].map(|side| self.sites[side].blocks_of(obeyed[side]));
        let compiled = [0, 1].map(|side| self.compiled(side, obeyed[side]));
        let flips = self.flips_by_blocks.entry(blocks).or_insert_with(|| {
            let contents = |side: usize| -> BTreeSet<usize> {
                blocks[side].iter().map(|block| self.contents[side][block.0]).collect()
            };
            if contents(0) == contents(1) {
                return Default::default();
            }
            if self.work.spend(1).is_err() {
                return [0, 1].map(|_| Flips { is_undecided: true, ..Flips::default() });
            }
            let [old, new] = [0, 1].map(|side| flips::Side {
                rules: self.sites[side].rules_of(blocks[side]),
                agent: compiled[side],
                files: &self.sites[side].document.files,
            });
            [false, true].map(|allows| flips::find(&old, &new, allows, &mut self.work))
        });
        flips.clone()
    }
}
