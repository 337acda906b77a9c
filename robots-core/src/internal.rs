//! What the compiler and generated code share with the matcher. It may change in any release.

pub use crate::format::{
    Rank, bytes, dfa, envelope, filter, guard, index, legacy, node, place, prefilter, profile,
    rule_text, search, sites, usage,
};
pub use crate::guard::UNLISTED_NAME;
pub use crate::identify::{looks_like_a_robot, name_in_header};
pub use crate::matcher::{Rules, allows_link};
pub use crate::names::{cut_name, is_header, is_name_byte, name_run, plain_hyphens, same_words};
pub use crate::status::Status;
pub use crate::target::{IS_MICROCONTROLLER, MAX_REWRITTEN_LEN, WIDE};
pub use crate::url::client::{self, is_relative};
pub use crate::url::cursor::{Cursor, escaped_octet, is_plain, is_rewritten};
pub use crate::url::path::Path;
pub use crate::url::respell::needs_respelling;
pub use crate::url::site::Origin;
pub use crate::version::{FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4};
pub use crate::words::{common_len, padded_word};

use crate::agent::Agent;
use crate::explain::Rule;
use crate::format::dfa::Automaton;
use crate::format::envelope::{ONE_AGENT, Section, Table};
use crate::format::index::{Index, Reach};
use crate::format::place::{Place, View};
use crate::guard::Guard;
use crate::matcher::{self, TrieMatcher, dfa::Dfa};
use crate::robots::Robots;
use crate::sites::Sites;
use crate::url::escaping::Escaping;
use crate::usage::Usage;

/// The release that must have generated the code that calls the functions below.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Wraps a table that the compiler of `release` has just made. A checksum would make constant
/// evaluation slow, so only the releases are compared.
pub const fn robots<'a>(release: &str, table: &'a [u8]) -> Option<Robots<'a>> {
    robots_at(table, some!(Place::first(some!(trusted(release, table)))))
}

/// As [`robots`], for the table of one agent.
pub const fn agent<'a>(release: &str, table: &'a [u8]) -> Option<Agent<'a>> {
    agent_at(table, some!(Place::first(some!(trusted(release, table)))))
}

/// As [`robots`], for the table of one agent that has a DFA.
pub const fn dfa<'a>(release: &str, table: &'a [u8]) -> Option<Dfa<'a>> {
    some!(agent(release, table)).dfa()
}

/// As [`robots`], for the table of a guard.
pub const fn guard<'a>(release: &str, table: &'a [u8]) -> Option<Guard<'a>> {
    Guard::new(some!(robots(release, table)))
}

/// As [`robots`], for a table of sites.
pub const fn sites<'a>(release: &str, table: &'a [u8]) -> Option<Sites<'a>> {
    Sites::new(some!(trusted(release, table)))
}

/// The guard of a table of all agents, given its default agent, if it was compiled for one.
#[inline]
pub const fn guard_around(default: Agent<'_>) -> Option<Guard<'_>> {
    Guard::new(Robots::at(default.view.table, default.view.place))
}

/// The handle of a table of all agents, given the place of its first.
#[inline]
pub const fn robots_at(table: &[u8], first: Place) -> Option<Robots<'_>> {
    if Table(table).has(ONE_AGENT) { None } else { Some(Robots::at(Table(table), first)) }
}

/// The handle of a table of one agent, given its place.
#[inline]
pub const fn agent_at(table: &[u8], first: Place) -> Option<Agent<'_>> {
    if Table(table).has(ONE_AGENT) { Some(Agent::at(Table(table), first)) } else { None }
}

/// The handle of the only agent of a table, or of its default agent.
#[inline]
pub const fn first_agent_at(table: &[u8], first: Place) -> Agent<'_> {
    Agent::at(Table(table), first)
}

/// [`Agent::allows`] with the loops of a target that is not [`WIDE`], for tests on every host.
/// It is generic, so that this crate has no copy of those loops, which a program would link beside its own.
pub fn allows_narrow(agent: Agent<'_>, url: impl AsRef<[u8]>) -> bool {
    struct Narrow<'a>(View<'a>);
    impl Rules for Narrow<'_> {
        #[inline]
        fn allows_path(&self, path: Path<'_>) -> bool {
            matcher::allows_narrow(&self.0, &TrieMatcher::of(&self.0), path)
        }
    }
    allows_link(&Narrow(agent.view), url.as_ref(), escaping_of(&agent))
}

/// How `agent` reads the escapes of a path.
#[inline]
pub fn escaping_of(agent: &Agent<'_>) -> Escaping {
    agent.view.place.escaping
}

/// The table of a DFA.
pub const fn automaton_of(dfa: Dfa<'_>) -> Option<Automaton<'_>> {
    Automaton::read(dfa.bytes)
}

/// The preferences for `url` as it was sent, in a table that has them.
pub fn usage_as_sent(agent: Agent<'_>, url: &[u8]) -> Usage {
    agent.usage_of(agent.path_of(url))
}

/// The rule that decides `url` as it was sent.
pub fn rule_as_sent<'a>(agent: Agent<'a>, url: &[u8]) -> Option<Rule<'a>> {
    agent.explainer()?.rule_of(matcher::winner(&agent.view, agent.path_of(url)))
}

/// Whether `agent` has the rules for the crawler called `given`. The built-in agents are for any.
pub const fn is_for(agent: &Agent<'_>, given: &str) -> bool {
    let name = cut_name(given.as_bytes());
    let table = agent.view.table;
    let (Some(entry), Some(directory)) = (agent.entry(), table.directory()) else {
        return agent.is_built_in();
    };
    if !entry.name.is_empty() {
        return same_words(cut_name(entry.name), name);
    }
    // These are the rules of `*` in a table of all agents, which hold for any that it does not name.
    let bytes_after = table.0.len().saturating_sub(directory.start(Section::Sitemaps));
    match Index::read(agent.view.place.entry.in_table(table)) {
        Some(index) => !index.has(name, bytes_after),
        None => false,
    }
}

/// Where in a header the name of `agent` is found.
pub fn reach_of(agent: Agent<'_>) -> Reach {
    agent.entry().map_or(Reach::Never, |entry| entry.reach())
}

/// Every agent that a table has a name for.
pub fn named_agents(robots: Robots<'_>) -> impl Iterator<Item = Agent<'_>> {
    let entries = robots.index().into_iter().flat_map(|index| index.entries());
    entries.filter_map(move |entry| robots.default_agent().beside(entry))
}

const fn trusted<'a>(release: &str, table: &'a [u8]) -> Option<Table<'a>> {
    let mut theirs = release.as_bytes();
    let mut ours = RELEASE.as_bytes();
    loop {
        match (theirs, ours) {
            ([], []) => return Some(Table(table)),
            ([a, a_rest @ ..], [b, b_rest @ ..]) if *a == *b => (theirs, ours) = (a_rest, b_rest),
            _ => return None,
        }
    }
}
