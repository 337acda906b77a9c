//! Which statements about the use of content hold for which agent.

use robots_core::Preference;
use robots_core::internal::Rank;
use robots_core::internal::usage::{self, USES};

use super::{AgentId, BlockId, Site};
pub use crate::crawlers::POLICY_AGENT;
use crate::parse::LineId;
use crate::parse::usage::Statement;
use crate::prelude::*;

/// What one notation says about one use. Within a track the highest rank decides, and between
/// tracks the strongest preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Track(pub u8);

impl Track {
    /// The track of the group for [`POLICY_AGENT`]. The tracks of the two kinds of line come first.
    pub const POLICY: Self = Self(2 * USES as u8);

    /// The track of the `use` signal, which has no claims because that signal is not a preference.
    pub const CONTENT_USE: Self = Self(u8::MAX);

    /// The number of the use that the track is about.
    pub fn use_number(self) -> u8 {
        if self == Self::CONTENT_USE { usage::CONTENT_USE } else { self.0 % USES as u8 }
    }
}

/// What a line says in one track.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim<'s> {
    pub track: Track,
    pub tokens: &'s [u8],
    pub rank: Rank,
    pub preference: Preference,
    pub line: LineId,
}

impl<'d> Site<'d> {
    /// Fills in [`Site::statements`].
    pub(super) fn read_statements(&mut self) {
        let of = |&line: &LineId| Statement::of(self.document, &self.document[line]);
        let lists = [&self.file_records].into_iter().chain(&self.runs);
        self.statements = lists.map(|lines| lines.iter().filter_map(of).collect()).collect();
    }

    /// The blocks of [`Site::statements`] that hold for `agent` and are not empty.
    pub fn statement_blocks(&self, agent: Option<AgentId>) -> Vec<BlockId> {
        let runs = agent.into_iter().flat_map(|agent| &self[agent].runs).map(|run| run.0 + 1);
        let blocks = [0].into_iter().chain(runs);
        blocks.filter(|&block| !self.statements[block].is_empty()).map(BlockId).collect()
    }

    /// The claims of a block of [`Site::statements`].
    pub fn claims_in(&self, block: BlockId) -> impl Iterator<Item = Claim<'_>> {
        self.statements[block.0].iter().flat_map(|statement| {
            let &Statement { line, notation, ref pattern, says, .. } = statement;
            says.into_iter().zip(notation as u8 * USES as u8..).filter_map(move |(said, track)| {
                let preference = said?;
                let tokens = &pattern.tokens;
                let rank = usage::rank(pattern.length, false, preference as u8);
                Some(Claim { track: Track(track), tokens, rank, preference, line })
            })
        })
    }

    /// The patterns that a block of [`Site::statements`] has in `track`, each with its rank.
    pub fn ranked_in(&self, block: BlockId, track: Track) -> Vec<(&[u8], Rank)> {
        if track != Track::CONTENT_USE {
            let claims = self.claims_in(block).filter(|claim| claim.track == track);
            return claims.map(|claim| (claim.tokens, claim.rank)).collect();
        }
        let ranked = self.statements[block.0].iter().filter_map(
            |Statement { pattern, content_use, .. }| {
                Some((&*pattern.tokens, usage::rank(pattern.length, false, (*content_use)? as u8)))
            },
        );
        ranked.collect()
    }

    /// The claims of the policy's group: its rules, over a `yes` for every other path.
    pub fn policy_claims(&self) -> Vec<Claim<'_>> {
        let Some(agent) = self.find(POLICY_AGENT) else {
            return Vec::new();
        };
        let claim = |tokens, length, allows, line| {
            let preference = if allows { Preference::Yes } else { Preference::No };
            let rank = usage::rank(length, allows, preference as u8);
            Claim { track: Track::POLICY, tokens, rank, preference, line }
        };
        let rules = self.rules_of(&self[agent].blocks).into_iter();
        let rules =
            rules.map(|it| claim(&it.pattern.tokens, it.pattern.length, it.allows, it.line));
        rules.chain([claim(b"/", 0, true, self[agent].first_line)]).collect()
    }
}
