//! One site's rules: built in at first, and replaced when the site changes them.

use core::time::Duration;

use robots_dfa::{Agent, LoadError};

/// RFC 9309, section 2.4: rules should not be used for longer than this without a new fetch.
pub const MAX_AGE: Duration = Duration::from_secs(24 * 60 * 60);

/// A table as it arrives. `robots inspect` tells how large one is.
pub type Table = heapless::Vec<u8, 512>;

/// What the host relays about a site's robots.txt.
pub struct Update {
    /// The HTTP status that the host got.
    pub status: u16,
    /// For a success, the output of `robots compile`.
    pub table: Table,
}

pub struct Site {
    built_in: Agent<'static>,
    stored: Option<Table>,
    /// What holds in place of the rules while the file can't be fetched.
    fallback: Option<Agent<'static>>,
    refreshed_at: Duration,
}

impl Site {
    pub const fn new(built_in: Agent<'static>) -> Self {
        Self { built_in, stored: None, fallback: None, refreshed_at: Duration::ZERO }
    }

    pub fn origin(&self) -> &'static str {
        self.built_in.origin().expect("built with `origin`")
    }

    /// Loading checks the checksum, so keep the result for a round of lookups.
    pub fn rules(&self) -> Agent<'_> {
        let stored = || Agent::from_bytes(self.stored.as_ref()?).ok();
        self.fallback.or_else(stored).unwrap_or(self.built_in)
    }

    pub fn is_stale(&self, now: Duration) -> bool {
        now - self.refreshed_at >= MAX_AGE
    }

    /// After an error the old rules stay, and stay stale, so the next round asks again.
    pub fn refresh(&mut self, update: Update, now: Duration) -> Result<(), LoadError> {
        let fallback = Agent::for_status(update.status);
        if fallback.is_none() {
            self.built_in.load_update(&update.table)?;
            self.stored = Some(update.table);
        }
        (self.fallback, self.refreshed_at) = (fallback, now);
        Ok(())
    }
}
