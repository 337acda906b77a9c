//! Which rules are in force after a series of responses, and when the next fetch is due.

use core::time::Duration;

use super::answer::Answer;
use super::head::Head;

// All of these are seconds.
const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
/// RFC 9309, section 2.4.
const MAX_AGE: u32 = 24 * HOUR;
/// After fetches have failed for this long, Google goes back to the last rules.
const LONG_OUTAGE: u32 = 12 * HOUR;
/// A site that has withheld its file for this long has no file any more.
const FORGET_AFTER: u32 = 30 * 24 * HOUR;

/// What a site last said about its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Last {
    #[default]
    Nothing,
    /// It has no robots.txt, so everything is allowed.
    NoFile,
    /// It has the file that the caller holds.
    File,
}

/// All times are those of the caller's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Schedule {
    pub last: Last,
    /// Whether `last` is in force. If not, everything is disallowed.
    pub obeys_last: bool,
    /// How many fetches in a row have failed, and when the first of them did.
    pub failures: u8,
    pub failing_since: Duration,
    /// The time since which the site has sent only refusals, challenges or unreadable bodies, while its
    /// last file stayed in force.
    pub withheld_since: Option<Duration>,
    /// For how many seconds the last good answer held.
    pub fresh_for: u32,
    pub updated_at: Duration,
    pub due_at: Duration,
}

impl Schedule {
    /// A schedule that is due at once. If `last` is a file, that file is in force until the first fetch.
    pub const fn starting_with(last: Last) -> Self {
        Self {
            last,
            obeys_last: !matches!(last, Last::Nothing),
            failures: 0,
            failing_since: Duration::ZERO,
            withheld_since: None,
            fresh_for: MAX_AGE,
            updated_at: Duration::ZERO,
            due_at: Duration::ZERO,
        }
    }

    /// A clock that has gone back makes it due too.
    pub fn is_due(&self, now: Duration) -> bool {
        !(self.updated_at..self.due_at).contains(&now)
    }

    /// Moves every time back to `now` if the clock has started again. The site is then due, and stays
    /// so when the new clock reaches the old times.
    pub fn notice_restart(&mut self, now: Duration) {
        if now < self.updated_at {
            self.updated_at = now;
            self.due_at = now;
            self.failing_since = now;
            self.withheld_since = self.withheld_since.and(Some(now));
        }
    }

    /// Makes the last good answer hold for 24 hours, whatever its `max-age` was.
    pub fn ignore_max_age(&mut self) {
        if self.failures == 0 && self.due_at == after(self.updated_at, self.fresh_for) {
            self.due_at = after(self.updated_at, MAX_AGE);
        }
        self.fresh_for = MAX_AGE;
    }

    /// The answer that lookups follow. `Last::Nothing` disallows everything.
    pub fn in_force(&self) -> Last {
        if self.obeys_last { self.last } else { Last::Nothing }
    }

    /// Takes the head of a response. That counts as a failure until it is [settled](Self::settle), so
    /// a body that never ends opens nothing.
    pub fn begin(&mut self, head: &Head, now: Duration) -> Unsettled {
        let withheld_since = self.withheld_since.map_or(now, |since| since.min(now));
        self.withheld_since = None;
        self.updated_at = now;
        if self.failures == 0 || now < self.failing_since {
            self.failing_since = now;
        }
        self.obeys_last =
            self.last != Last::Nothing && self.has_passed(self.failing_since, LONG_OUTAGE);
        let back_off = (MINUTE << self.failures.min(6)).min(HOUR);
        self.failures = self.failures.saturating_add(1);
        self.due_at = after(now, back_off.max(head.retry_after.min(MAX_AGE)));
        Unsettled { withheld_since, max_age: head.max_age, may_have_file: head.may_have_file }
    }

    pub fn settle(&mut self, unsettled: Unsettled, answer: Answer) {
        let Unsettled { withheld_since, max_age, may_have_file } = unsettled;
        let has_file = self.last == Last::File;
        match answer {
            Answer::File => self.succeed(Last::File, max_age.unwrap_or(MAX_AGE)),
            Answer::Unchanged => self.succeed(Last::File, max_age.unwrap_or(self.fresh_for)),
            Answer::Refusal | Answer::Challenge | Answer::Unreadable
                if has_file && !self.has_passed(withheld_since, FORGET_AFTER) =>
            {
                self.obeys_last = true;
                self.withheld_since = Some(withheld_since);
            }
            // A refusal opens only a site that is known to have had no file.
            Answer::Refusal if may_have_file && !has_file => {}
            Answer::NoFile | Answer::Refusal => {
                self.succeed(Last::NoFile, max_age.unwrap_or(MAX_AGE))
            }
            Answer::Failure => {}
            Answer::Challenge if !has_file => {}
            // An earlier 404 is forgotten too, or a long outage would open a site that now has a file.
            Answer::Challenge | Answer::Unreadable => {
                self.last = Last::Nothing;
                self.obeys_last = false;
            }
        }
    }

    fn succeed(&mut self, last: Last, max_age: u32) {
        self.last = last;
        self.obeys_last = true;
        self.failures = 0;
        self.fresh_for = max_age.clamp(MINUTE, MAX_AGE);
        self.due_at = after(self.updated_at, self.fresh_for);
    }

    fn has_passed(&self, since: Duration, seconds: u32) -> bool {
        after(since, seconds) <= self.updated_at
    }
}

/// What a schedule needs to remember of a response while its body is read.
#[derive(Clone, Copy)]
pub struct Unsettled {
    withheld_since: Duration,
    max_age: Option<u32>,
    may_have_file: bool,
}

fn after(time: Duration, seconds: u32) -> Duration {
    // The operators of `Duration` can panic, so the sum is made from its parts.
    Duration::new(
        time.as_secs().saturating_add(seconds.into()),
        time.subsec_nanos().min(999_999_999),
    )
}
