//! Finds URLs whose content the two files allow for different uses.
//!
//! The patterns of both files run side by side over every path that they can tell apart. Files have
//! few statements, so that is quick. They may have many rules, which matter only where they turn a
//! `yes` into unknown, so those join in only if they hide every difference that was found.

use std::collections::{BTreeSet, HashSet, VecDeque};

use robots_core::internal::usage::{self, NO, USES, YES};
use robots_core::internal::{Rank, usage_as_sent};
use robots_core::{Agent, Dialect};

use super::UsageChange;
use crate::analysis::examples::{Trail, urls_for};
use crate::analysis::overlap::STEPS_PER_PLACE;
use robots_build::internal::rule_set::{FREE, Progress, ROBOTS_TXT, RuleSet};
use robots_build::internal::work::{OutOfWork, Work};
use robots_compile::internal::parse::LineId;
use robots_compile::internal::parse::pattern::{END, Pattern};
use robots_compile::internal::resolve::usage::{Claim, Track};
use robots_compile::internal::resolve::{AgentId, Rule, Site};

/// The track of the rules for fetching, in which `yes` allows.
const FETCH: Track = Track(Track::POLICY.0 + 1);
/// Once there is an example, the search looks at this many more places for others.
const PLACES_AFTER_A_FIND: usize = 10_000;

/// A pattern, and the rank that it gives in a track.
type Mark<'s> = (Track, &'s [u8], Rank);
/// The best rank so far in each track of each file.
type Best = [[Rank; FETCH.0 as usize + 1]; 2];

pub struct UsageComparer<'s> {
    sites: &'s [Site<'s>; 2],
    policies: [BTreeSet<Mark<'s>>; 2],
    is_policy_same: bool,
}

impl<'s> UsageComparer<'s> {
    pub fn new(sites: &'s [Site<'s>; 2]) -> Self {
        let policies =
            sites.each_ref().map(|it| it.policy_claims().into_iter().map(mark).collect());
        let [old, new]: &[BTreeSet<_>; 2] = &policies;
        Self { sites, is_policy_same: old == new, policies }
    }

    /// An example of each kind of change for a crawler that obeys these agents of the two files.
    pub fn changes(
        &self,
        obeyed: [Option<AgentId>; 2],
        compiled: [Agent<'_>; 2],
        work: &mut Work,
    ) -> Result<Vec<UsageChange>, OutOfWork> {
        let mut marks = [BTreeSet::new(), BTreeSet::new()];
        for ((site, agent), marks) in self.sites.iter().zip(obeyed).zip(&mut marks) {
            let claims = site.statement_blocks(agent).into_iter().flat_map(|it| site.claims_in(it));
            add(marks, claims.map(mark), work)?;
        }
        if self.is_policy_same && marks[0] == marks[1] {
            return Ok(Vec::new());
        }
        for (marks, policy) in marks.iter_mut().zip(&self.policies) {
            add(marks, policy.iter().copied(), work)?;
        }
        if let Some(changes) = search(&marks, compiled, work)? {
            return Ok(changes);
        }
        for ((site, agent), marks) in self.sites.iter().zip(obeyed).zip(&mut marks) {
            let rules = site.rules_of(site.blocks_of(agent)).into_iter().map(|rule| {
                let rank = usage::rank(
                    rule.pattern.length,
                    rule.allows,
                    if rule.allows { YES } else { NO },
                );
                (FETCH, &*rule.pattern.tokens, rank)
            });
            let exemption = (FETCH, ROBOTS_TXT, usage::rank(u32::MAX >> 4, true, YES));
            let is_exempt = site.options.dialect == Dialect::Standard;
            add(marks, rules.chain(is_exempt.then_some(exemption)), work)?;
        }
        search(&marks, compiled, work)?.ok_or(OutOfWork)
    }
}

fn mark(claim: Claim<'_>) -> Mark<'_> {
    (claim.track, claim.tokens, claim.rank)
}

fn add<'s>(
    marks: &mut BTreeSet<Mark<'s>>,
    mut more: impl Iterator<Item = Mark<'s>>,
    work: &mut Work,
) -> Result<(), OutOfWork> {
    more.try_for_each(|mark| {
        work.spend(STEPS_PER_PLACE + mark.1.len()).map(|()| marks.extend([mark]))
    })
}

/// `None` if the marks differ somewhere, but the compiled tables confirm no example.
fn search(
    marks: &[BTreeSet<Mark<'_>>; 2],
    compiled: [Agent<'_>; 2],
    work: &mut Work,
) -> Result<Option<Vec<UsageChange>>, OutOfWork> {
    // A rule set takes rules, so each mark becomes one whose line is its position here.
    let sided =
        Vec::from_iter((0..2).flat_map(|side| marks[side].iter().map(move |&it| (side, it))));
    let rules =
        Vec::from_iter(sided.iter().zip(0..).map(|(&(_, (_, tokens, _)), position)| Rule {
            allows: false,
            pattern: Pattern { tokens: tokens.into(), length: 0 },
            line: LineId(position),
        }));
    let patterns = RuleSet::new(rules.iter().collect());
    let step = |&(ref progress, mut best): &(Progress, Best), symbol, work: &mut Work| {
        work.spend(STEPS_PER_PLACE)?;
        let next = patterns.step(progress, symbol, work, |equal| {
            for (side, (track, _, rank)) in equal.iter().map(|rule| sided[rule.line.0 as usize]) {
                let best = &mut best[side][usize::from(track.0)];
                *best = rank.max(*best);
            }
        })?;
        Ok((next, best))
    };

    let mut changes = Vec::<UsageChange>::new();
    let mut has_unconfirmed = false;
    let mut trail = Trail::default();
    let mut seen = HashSet::new();
    let mut places_left = PLACES_AFTER_A_FIND;
    let root = step(&(patterns.start(), Best::default()), b'/', work)?;
    let mut queue = VecDeque::from([(root, trail.extend(None, b'/'))]);
    while let Some((place, path)) = queue.pop_front().filter(|_| places_left > 0) {
        places_left -= usize::from(!changes.is_empty());
        let [old, new] = step(&place, END, work)?.1.map(preferences);
        for number in (0..USES).filter(|&number| old[number] != new[number]) {
            let is_this = |it: &UsageChange| {
                it.number == number
                    && it.preferences.map(|it| it as u8) == [old[number], new[number]]
            };
            if !changes.iter().any(is_this) {
                let spelt = trail.spell(Some(path));
                work.spend(STEPS_PER_PLACE * spelt.len())?;
                let example = confirm(&spelt, number, compiled).find(is_this);
                has_unconfirmed |= example.is_none();
                changes.extend(example);
            }
        }
        for symbol in patterns.awaited(&place.0).into_iter().chain([FREE]) {
            let next = step(&place, symbol, work)?;
            if seen.insert(next.clone()) {
                work.spend(STEPS_PER_PLACE)?;
                queue.push_back((next, trail.extend(Some(path), symbol)));
            }
        }
    }
    Ok(Some(changes).filter(|changes| !changes.is_empty() || !has_unconfirmed))
}

/// The bits of the preference for each use, given the best rank of each track.
fn preferences(best: [Rank; FETCH.0 as usize + 1]) -> [u8; USES] {
    let mut uses = [0; USES];
    for track in (0..FETCH.0).map(Track) {
        uses[usize::from(track.use_number())] |= usage::bits(best[usize::from(track.0)], 0);
    }
    let is_allowed = usage::bits(best[usize::from(FETCH.0)], 0) != NO;
    uses.map(|bits| if is_allowed || bits == NO { bits } else { 0 })
}

/// What the compiled tables say about one use of the URLs that `path` stands for.
fn confirm<'a>(
    path: &'a [u8],
    number: usize,
    compiled: [Agent<'a>; 2],
) -> impl Iterator<Item = UsageChange> + 'a {
    urls_for(path, compiled[0].dialect()).map(move |url| {
        let preference =
            |agent: Agent<'_>| usage_as_sent(agent, &url).iter().nth(number).map(|it| it.1);
        let preferences = compiled.map(|agent| preference(agent).unwrap_or_default());
        UsageChange { number, preferences, url }
    })
}
