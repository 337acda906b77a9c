//! The names that a table answers to.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};

use robots_core::Group;
use robots_core::internal::index::Reach;
use robots_core::internal::name_in_header;

use super::names::{self, Caseless, DEFAULT};
use super::{AgentId, Resolution, Site};
use crate::crawlers::families::FAMILIES;
use crate::crawlers::{self, Crawler, NOT_HELD_TO_DEFAULT};
use crate::options::Options;
use crate::prelude::*;

/// A guard lets this kind pass by default. Popular block lists name link previews, but those fetch one page
/// only because a person has shared it.
const PREVIEW: &str = "preview";

/// A name that a table of all agents answers to.
pub struct KnownName {
    pub name: String,
    pub reach: Reach,
    pub resolution: Resolution,
}

pub struct TableNames {
    /// The only agent, or else the default one, whose name is empty.
    pub first: KnownName,
    /// The named agents, unless the table is for one agent.
    pub others: Option<Vec<KnownName>>,
}

impl TableNames {
    pub fn all(&self) -> impl Iterator<Item = &KnownName> {
        [&self.first].into_iter().chain(self.others.iter().flatten())
    }

    /// Whom each name obeys, in order.
    pub fn agents(&self) -> Vec<Option<AgentId>> {
        self.all().map(|known| known.resolution.agent).collect()
    }
}

impl Site<'_> {
    pub fn table_names(&self) -> TableNames {
        let name = self.options.agent.as_ref().map(|given| self.name_meant_by(given));
        let resolution = self.resolve(name.as_deref().unwrap_or(DEFAULT));
        let others = name.is_none().then(|| self.known_names());
        let first = KnownName { name: name.unwrap_or_default(), reach: Reach::Never, resolution };
        TableNames { first, others }
    }

    /// The name that `Robots::agent` would make of `given`, which may be a whole header.
    pub fn name_meant_by(&self, given: &str) -> String {
        if let Some(name) = names::as_given(given, self.options.dialect) {
            return name.into();
        }
        let known = self.known_names();
        let candidates = |_| known.iter().map(|it| (it.name.as_bytes(), it.reach, &*it.name));
        name_in_header(given.as_bytes(), None, candidates).unwrap_or(DEFAULT).into()
    }

    /// The file's names, those that a family redirects, and those of the `crawlers` option.
    pub fn known_names(&self) -> Vec<KnownName> {
        let own = self.options.crawlers.iter().filter(|word| !crawlers::is_kind(word));
        let own = own.map(|name| (names::cut(name.as_bytes()), Reach::Distinctive));
        let listed =
            self.listed.iter().flat_map(Crawler::spellings).map(|it| (it.name.into(), it.reach));
        let asked_for = Vec::from_iter(own.chain(listed));
        // The first mention of a name counts.
        let by_name = asked_for.iter().rev().map(|(name, reach)| (Caseless(name.clone()), *reach));
        let reach_by_name = BTreeMap::from_iter(by_name);

        let named = self.agents.iter().zip(0..).filter(|(agent, _)| agent.name != DEFAULT);
        let in_file = named.map(|(agent, id)| KnownName {
            name: agent.name.clone(),
            reach: match reach_by_name.get(&Caseless(agent.name.as_str().into())) {
                Some(&reach) => reach,
                None => names::reach(&agent.name, agent.has_clean_spelling),
            },
            resolution: Resolution { group: Group::Named, agent: Some(AgentId(id)) },
        });

        let redirected = (FAMILIES.iter().map(|&(name, _)| (name.into(), Reach::Distinctive)))
            .filter(|(name, _): &(Cow<'_, str>, _)| {
                matches!(self.resolve(name).group, Group::Family | Group::Exempt)
            });
        let mut seen = BTreeSet::new();
        let added = (redirected.chain(asked_for))
            .filter(|(name, _)| self.find(name).is_none() && seen.insert(Caseless(name.clone())))
            .map(|(name, reach)| KnownName {
                resolution: self.resolve(&name),
                name: name.into(),
                reach,
            });
        in_file.chain(added).collect()
    }

    /// The names that a guard lets pass.
    pub fn exempt_names(&self) -> Vec<Cow<'_, str>> {
        let Options { exempt, block, enforce, .. } = self.options;
        let is_blocked = |name: &str| {
            crawlers::closeness(block, name) > crawlers::closeness(&exempt.words, name)
        };
        let enforced = self.spellings_of(enforce.iter().flatten());
        // A preview that is in `enforce` is exempt only if `exempt` has its very name.
        let has_previews = !exempt.lacks_previews || exempt.words.iter().any(|it| it == PREVIEW);
        let mut names = self.spellings_of(has_previews.then_some(&PREVIEW));
        names.retain(|name| !enforced.iter().any(|it| it.eq_ignore_ascii_case(name)));
        names.extend(self.spellings_of(exempt.words.iter().filter(|&word| word != PREVIEW)));
        names.retain(|name| !is_blocked(name));
        let unnamed = NOT_HELD_TO_DEFAULT.into_iter().filter(|name| self.find(name).is_none());
        names.extend(unnamed.map(Cow::from));
        names
    }

    /// The only names that a guard refuses, if it has such a limit.
    pub fn enforced_names(&self) -> Option<Vec<Cow<'_, str>>> {
        Some(
            [self.options.enforce.as_ref()?, &self.options.block]
                .map(|it| self.spellings_of(it))
                .concat(),
        )
    }

    /// The names that kinds and names stand for. A crawler of the list brings its other spellings.
    pub fn spellings_of<'w>(
        &self,
        words: impl IntoIterator<Item = &'w (impl AsRef<str> + 'w)>,
    ) -> Vec<Cow<'w, str>> {
        let words = Vec::from_iter(words.into_iter().map(|it| names::cut(it.as_ref().as_bytes())));
        let is_meant = |it: &&Crawler| words.iter().any(|word| it.is_meant_by(word));
        let listed = self.listed.iter().filter(is_meant).flat_map(Crawler::spellings);
        let own = words.iter().filter(|word| !crawlers::is_kind(word)).cloned();
        listed.map(|spelling| spelling.name.into()).chain(own).collect()
    }
}
