//! What a layout may spend on speed.

use robots_core::Dialect;
use robots_core::internal::prefilter::FIXED_LEN;

use super::prefilter::MIN_SLOTS;
use crate::options::{Options, Tuning};

/// How many agents with several tries may get a prefilter. Building one reads all of the agent's
/// patterns, also those that it shares, so one for every agent would make compiling quadratic.
const JOINT_PREFILTERS: usize = 8;

/// The bytes of [`Tuning::speed_bytes`] that are left, with the settings that hold for a whole table.
pub struct Budget {
    pub tuning: Tuning,
    pub dialect: Dialect,
    left: usize,
    wants_prefilters: bool,
    joint_prefilters: usize,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        let tuning = options.tuning();
        let dialect = options.dialect;
        Self {
            tuning,
            dialect,
            left: tuning.speed_bytes,
            wants_prefilters: options.prefilter(),
            joint_prefilters: 0,
        }
    }

    /// Whether prefilters are on, and the smallest one would still fit.
    pub fn has_room_for_prefilter(&self) -> bool {
        self.wants_prefilters && FIXED_LEN + MIN_SLOTS <= self.left
    }

    /// Whether to build a prefilter for an agent that has this many tries. Only the first few agents
    /// with several tries get one, and this call counts them.
    pub fn grants_prefilter(&mut self, tries: usize) -> bool {
        if tries == 0 || !self.has_room_for_prefilter() {
            return false;
        }
        self.joint_prefilters += usize::from(tries > 1);
        tries == 1 || self.joint_prefilters <= JOINT_PREFILTERS
    }

    /// Spends `bytes` if that many are left, and returns whether it did.
    pub fn take(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.left;
        if fits {
            self.left -= bytes;
        }
        fits
    }
}
