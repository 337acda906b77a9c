//! The rules that `check` and `usage` answer from: a robots.txt that is compiled, or any table.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use robots_build::{Compiler, Dialect, WrongContent};
use robots_compile::internal::parse::BLOCK_FILE;
use robots_compile::internal::text::{excerpt, visible};
use robots_core::internal::cut_name;
use robots_core::{Agent, LoadError, Robots, Sites};

use crate::input::{self, SourceOrTable};
use crate::options::Flags;
use crate::output;

/// The table in the only one of `paths`, or else what the `flags` make of a site's files, once `adjust`
/// has added what the command needs. It also gives the names of the files that it has compiled, in the
/// order in which rules count them.
pub fn table<const CONCERN: u8>(
    paths: &[PathBuf],
    flags: &Flags<CONCERN>,
    adjust: impl FnOnce(Compiler) -> Compiler,
) -> Result<(Vec<u8>, Vec<String>)> {
    let compiler = flags.compiler();
    let sources = match paths {
        [path] => match input::source_or_table(path)? {
            SourceOrTable::Source(source) => vec![source],
            SourceOrTable::Table(table) => {
                warn_of_unused_flags(&flags.typed, path);
                return Ok((table, Vec::new()));
            }
        },
        _ => input::sources(paths)?,
    };
    let block = (!compiler.options().block.is_empty()).then(|| BLOCK_FILE.to_owned());
    let names = block.into_iter().chain(paths.iter().map(|path| input::name_of(path))).collect();
    let compiled = adjust(compiler.clone()).compile_all(&sources)?;
    // A crawler may really get an HTML page in place of a robots.txt, so a single such file is only a
    // warning. Any other wrong content, and a page among several files, is a mistake in the command, and
    // would allow everything.
    if compiled.wrong_content().is_some() {
        let document = compiler.parse(&sources)?;
        for file in &document.files {
            match document.wrong_content(file) {
                Some(WrongContent::Html | WrongContent::OtherText) if paths.len() == 1 => {}
                Some(content) => bail!("{} is not a robots.txt but {content}", visible(file.name)),
                None => {}
            }
        }
    }
    output::mention(&compiled);
    Ok((compiled.into_table(), names))
}

fn warn_of_unused_flags(flags: &[String], table: &Path) {
    // The agent picks among a table's agents, so it alone still counts.
    for flag in flags.iter().filter(|flag| *flag != "agent") {
        let name = input::name_of(table);
        output::warn(format_args!(
            "--{flag} has no effect, because {name} is compiled already; give it to `robots compile`"
        ));
    }
}

/// A table of any kind.
pub enum Loaded<'t> {
    Robots(Robots<'t>),
    Agent(Agent<'t>),
    Sites(Sites<'t>),
}

impl<'t> Loaded<'t> {
    /// `path` is where `table` came from.
    pub fn new(table: &'t [u8], path: &Path) -> Result<Self> {
        let loaded = Sites::from_bytes(table).map(Self::Sites).or_else(|error| match error {
            LoadError::OneSite => Robots::from_bytes(table).map(Self::Robots),
            error => Err(error),
        });
        let loaded = loaded.or_else(|error| match error {
            LoadError::OneAgent => Agent::from_bytes(table).map(Self::Agent),
            error => Err(error),
        });
        loaded.with_context(|| format!("cannot load {}", input::name_of(path)))
    }

    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Robots(robots) => robots.dialect(),
            Self::Agent(agent) => agent.dialect(),
            Self::Sites(sites) => sites.dialect(),
        }
    }

    /// The addresses in the `Sitemap` lines of one site.
    pub fn sitemaps(&self) -> Vec<Vec<u8>> {
        match self {
            Self::Robots(robots) => robots.sitemaps().map(Vec::from).collect(),
            Self::Agent(agent) => agent.sitemaps().map(Vec::from).collect(),
            Self::Sites(_) => Vec::new(),
        }
    }

    /// Whether it has the rules of only one crawler.
    pub fn has_one_agent(&self) -> bool {
        match self {
            Self::Robots(_) => false,
            Self::Agent(_) => true,
            Self::Sites(sites) => {
                sites.origins().next().is_some_and(|it| sites.robots_for(it).is_none())
            }
        }
    }

    /// The rules of the crawler `name` for `url`, or `None` if a table of sites lacks its origin.
    pub fn agent(&self, name: &[u8], url: &[u8]) -> Result<Option<Agent<'t>>> {
        let only = match self {
            Self::Robots(robots) => return Ok(Some(robots.agent(name))),
            Self::Agent(agent) => Some(*agent),
            Self::Sites(sites) => match sites.robots_for(url) {
                Some(robots) => return Ok(Some(robots.agent(name))),
                None => sites.agent_for(url),
            },
        };
        // One agent's rules must not pass for another's.
        if let Some(own) = only.and_then(|agent| agent.name()) {
            let is_own =
                name == b"*" || cut_name(name).eq_ignore_ascii_case(cut_name(own.as_bytes()));
            ensure!(
                is_own,
                "the table holds only the rules of {}, not of {}",
                excerpt(own),
                excerpt(name)
            );
        }
        Ok(only)
    }
}
