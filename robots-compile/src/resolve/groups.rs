//! Reads groups off the lines. Nothing is copied per agent, so ten thousand agents that share ten
//! thousand rules cost no more than their lines.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};
use core::mem;
use core::time::Duration;

use robots_core::Dialect;

use super::names::Caseless;
use super::usage::POLICY_AGENT;
use super::{AgentId, Block, BlockId, NamedAgent, Rule, RunId, Site, listed, names, spelt_by};
use crate::crawlers::Crawler;
use crate::crawlers::families::{self, Follows};
use crate::options::Options;
use crate::parse::key::{FILE_RECORDS, Key, among};
use crate::parse::pattern::Pattern;
use crate::parse::{Document, Line, LineId, delay};
use crate::prelude::*;

impl<'d> Site<'d> {
    /// Everything that a document means.
    pub fn new(document: &'d Document<'d>, options: &'d Options) -> Self {
        Self::read(document, options, listed(options), None)
    }

    /// As much as the table needs. For one agent, the groups of all others are skipped.
    pub fn for_table(document: &'d Document<'d>, options: &'d Options) -> Self {
        let name = options.agent.as_ref().and_then(|it| names::as_given(it, options.dialect));
        let listed = listed(options);
        let aliases = aliases(options);
        let wanted = name.as_deref().map(|name| may_obey(name, &aliases, &listed));
        Self::read(document, options, listed, wanted.as_deref())
    }

    fn read(
        document: &'d Document<'d>,
        options: &'d Options,
        listed: Vec<Crawler>,
        wanted: Option<&[&str]>,
    ) -> Self {
        let site = Site {
            document,
            options,
            listed,
            aliases: aliases(options),
            agents: Vec::new(),
            by_name: BTreeMap::new(),
            blocks: Vec::new(),
            runs: Vec::new(),
            file_records: Vec::new(),
            sitemaps: Vec::new(),
            statements: Vec::new(),
        };
        let mut reader = GroupReader {
            site,
            wanted,
            block_by_agents: BTreeMap::new(),
            group: OpenGroup::AboveFirst,
            run: Run::default(),
        };
        for file in &document.files {
            document.lines_of(file).iter().for_each(|line| reader.read(line));
            reader.close_run();
            reader.group = OpenGroup::AboveFirst;
        }
        if reader.site.sitemaps.len() > 1 {
            let mut seen = BTreeSet::new();
            reader.site.sitemaps.retain(|sitemap| seen.insert(*sitemap));
        }
        if options.usage() {
            reader.site.read_statements();
        }
        reader.site
    }
}

/// The names whose groups the crawler called `name` may come to obey, for fetching or for use.
fn may_obey<'n>(name: &'n str, aliases: &'n [Cow<'n, str>], listed: &[Crawler]) -> Vec<&'n str> {
    let crawler = spelt_by(listed, name).unwrap_or(name);
    let mut names = vec![names::DEFAULT, POLICY_AGENT, name, crawler];
    names.extend(aliases.iter().map(|alias| &**alias));
    if let Some(Follows::Crawler(leader)) = families::follows(crawler) {
        names.push(leader);
    }
    names
}

/// The other names of the crawler that the `agent` option names.
fn aliases(options: &Options) -> Vec<Cow<'_, str>> {
    let given = options.aliases.iter().filter(|_| options.agent.is_some());
    given.filter_map(|alias| names::as_given(alias, options.dialect)).collect()
}

enum OpenGroup {
    AboveFirst,
    /// No rule has ended the group's `User-agent` lines yet.
    Naming(Vec<AgentId>),
    /// The block is `None` if the group has no agent.
    Rules(Option<BlockId>),
}

/// Consecutive `User-agent` lines, and the records that belong to them.
#[derive(Default)]
struct Run {
    agents: Vec<AgentId>,
    has_ended: bool,
    delay: Option<Duration>,
    records: Vec<LineId>,
}

struct GroupReader<'d, 'w> {
    site: Site<'d>,
    /// The only names whose groups are read, if there is such a limit.
    wanted: Option<&'w [&'w str]>,
    block_by_agents: BTreeMap<Vec<AgentId>, BlockId>,
    group: OpenGroup,
    run: Run,
}

impl<'d> GroupReader<'d, '_> {
    fn read(&mut self, line: &Line) {
        let document = self.site.document;
        let value = &document[line.fields.value];
        match line.fields.kind {
            Key::Unreadable => return,
            Key::UserAgent => return self.user_agent(line, value),
            Key::Allow | Key::Disallow => self.rule(line, value),
            Key::Sitemap => self.site.sitemaps.extend(Some(value).filter(|it| !it.is_empty())),
            Key::CrawlDelay => {
                self.run.delay = self.run.delay.max(delay::parse(value));
                self.run.records.push(line.id);
            }
            Key::Other => {
                let is_for_file = matches!(self.group, OpenGroup::AboveFirst)
                    || among(&document[line.fields.key], FILE_RECORDS).is_some();
                let records =
                    if is_for_file { &mut self.site.file_records } else { &mut self.run.records };
                records.push(line.id);
            }
        }
        self.run.has_ended = true;
    }

    fn user_agent(&mut self, line: &Line, value: &'d [u8]) {
        if self.run.has_ended {
            self.close_run();
        }
        let agent = self.agent_named(line, value);
        self.run.agents.extend(agent);
        match &mut self.group {
            OpenGroup::Naming(agents) => agents.extend(agent),
            group => *group = OpenGroup::Naming(Vec::from_iter(agent)),
        }
    }

    fn agent_named(&mut self, line: &Line, value: &'d [u8]) -> Option<AgentId> {
        // The first letter rules out most names before they are cut.
        let first = value.first().map_or(0, u8::to_ascii_lowercase);
        let may_be = |name: &&str| name.as_bytes()[0].to_ascii_lowercase() == first;
        if first.is_ascii() && self.wanted.is_some_and(|wanted| !wanted.iter().any(may_be)) {
            return None;
        }
        let name = self.site.name_in(line)?;
        let Site { document, agents, by_name, .. } = &mut self.site;
        let is_clean = names::is_clean(&name, value, document.dialect);
        let id = *by_name.entry(Caseless(name.clone())).or_insert_with(|| {
            agents.push(NamedAgent {
                name: name.into(),
                first_line: line.id,
                has_clean_spelling: false,
                blocks: Vec::new(),
                delay: None,
                runs: Vec::new(),
            });
            AgentId(agents.len() - 1)
        });
        agents[id.0].has_clean_spelling |= is_clean;
        Some(id)
    }

    fn rule(&mut self, line: &Line, value: &'d [u8]) {
        let block = match mem::replace(&mut self.group, OpenGroup::AboveFirst) {
            OpenGroup::AboveFirst => return,
            OpenGroup::Naming(agents) => (!agents.is_empty()).then(|| self.block_of(agents)),
            OpenGroup::Rules(block) => block,
        };
        self.group = OpenGroup::Rules(block);
        let Some(block) = block else {
            return;
        };

        let allows = line.fields.kind == Key::Allow;
        let dialect = self.site.document.dialect;
        let rules = &mut self.site.blocks[block.0].rules;
        let rule = |pattern| Rule { allows, pattern, line: line.id };
        if let Some(pattern) = Pattern::new(value, dialect) {
            rules.push(rule(pattern));
        }
        if allows && dialect == Dialect::Google {
            rules.extend(Pattern::directory_of_index(value).map(rule));
        }
    }

    fn block_of(&mut self, mut agents: Vec<AgentId>) -> BlockId {
        agents.sort_unstable();
        agents.dedup();
        let site = &mut self.site;
        *self.block_by_agents.entry(agents).or_insert_with_key(|agents| {
            let block = BlockId(site.blocks.len());
            site.blocks.push(Block::default());
            agents.iter().for_each(|agent| site.agents[agent.0].blocks.push(block));
            block
        })
    }

    fn close_run(&mut self) {
        let Run { agents, delay, records, .. } = mem::take(&mut self.run);
        if records.is_empty() || agents.is_empty() {
            return;
        }
        let run = RunId(self.site.runs.len());
        self.site.runs.push(records);
        for agent in agents {
            let agent = &mut self.site.agents[agent.0];
            agent.delay = agent.delay.max(delay);
            if agent.runs.last() != Some(&run) {
                agent.runs.push(run);
            }
        }
    }
}
