//! The DFAs, prefilters and profiles sections.

use alloc::collections::BTreeMap;

use robots_core::internal::bytes::flag;
use robots_core::internal::profile::{ProfileParts, Shortcuts};
use robots_core::internal::usage::{HAS_TRACKS, write_tracks};

use super::trie::Tries;
use super::values::Records;
use crate::plan::TablePlan;
use crate::prelude::*;
use crate::resolve::Site;

pub struct Profiles {
    pub dfas: Vec<u8>,
    pub prefilters: Vec<u8>,
    pub section: Vec<u8>,
    /// The offset of each agent's profile, in the order of the plan.
    pub offsets: Vec<usize>,
}

/// Equal profiles are stored once.
pub fn pack(
    site: &Site<'_>,
    plan: &TablePlan<'_>,
    tries: &Tries<'_>,
    records: &mut Records<'_>,
) -> Profiles {
    let (prefilters, prefilter_offsets) = concatenate(&plan.rules.prefilters);
    let (dfas, dfa_offsets) = concatenate(&plan.rules.dfas);

    let mut section = Vec::new();
    // Several names may obey one agent, whose profile is then built once.
    let mut offset_by_agent = BTreeMap::new();
    let mut offset_by_profile = BTreeMap::new();
    let offsets = plan.agents.iter().enumerate().map(|(position, &agent)| {
        *offset_by_agent.entry(agent).or_insert_with(|| {
            let start = &plan.rules.starts[plan.rules.start_of_agent[position].0];
            let agent = agent.map(|agent| &site[agent]);
            let runs = agent.iter().flat_map(|agent| &agent.runs);
            let preferences = plan.usage.as_ref().map(|usage| usage.of(position));
            let tracks = preferences.map_or(&[][..], |preferences| &preferences.tracks);
            let fixed = preferences.map(|it| it.fixed | flag(!tracks.is_empty(), HAS_TRACKS));
            let mut profile = Vec::from_iter(fixed);
            ProfileParts {
                tries: &Vec::from_iter(start.tries.iter().map(|&trie| tries.offset(trie))),
                shortcuts: Shortcuts {
                    prefilter: start.prefilter.map(|prefilter| prefilter_offsets[prefilter.0]),
                    dfa: start.dfa.ok().flatten().map(|dfa| dfa_offsets[dfa.0]),
                },
                delay: agent.and_then(|agent| agent.delay),
                record_blocks: &Vec::from_iter(runs.filter_map(|&run| records.offset_of(run))),
            }
            .write(&mut profile);
            if !tracks.is_empty() {
                let tracks = tracks.iter().map(|(track, its_tries)| {
                    (track.use_number(), its_tries.iter().map(|&trie| tries.offset(trie)))
                });
                write_tracks(&mut profile, tracks);
            }
            *offset_by_profile.entry(profile).or_insert_with_key(|profile| {
                section.extend(profile);
                section.len() - profile.len() + usize::from(fixed.is_some())
            })
        })
    });
    let offsets = offsets.collect();
    Profiles { dfas, prefilters, section, offsets }
}

/// The parts one after another, and the offset of each.
fn concatenate(parts: &[Vec<u8>]) -> (Vec<u8>, Vec<usize>) {
    let mut offsets = Vec::with_capacity(parts.len());
    let mut end = 0;
    for part in parts {
        offsets.push(end);
        end += part.len();
    }
    (parts.concat(), offsets)
}
