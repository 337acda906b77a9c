//! What `CachedRobots` and `FixedRules` both store, after the header of a table's envelope.
//!
//! ```text
//! obeys the last answer u8 | failures u8 | wrong content u8
//! | failing since, updated at, due at: 3 x time
//! | last answer u8 | flags u8 | withheld since: time | fresh for u32 | crawler u32
//! time: seconds u64 | nanoseconds u32
//! ```
//!
//! Format 3 lacks the third line.

use core::time::Duration;

use robots_core::internal::FORMAT_4;
use robots_core::internal::bytes::{Reader, flag};

use super::schedule::{Last, Schedule};
use crate::syntax::content::WrongContent;

/// A value is stored as its position in the array.
const CONTENTS: [Option<WrongContent>; 6] = {
    use WrongContent::*;
    [None, Some(Html), Some(Compressed), Some(Document), Some(Binary), Some(OtherText)]
};
const ANSWERS: [Last; 3] = [Last::Nothing, Last::NoFile, Last::File];

const IS_CUT: u8 = 1;
const IS_WITHHELD: u8 = 2;
const HAS_CRAWLER: u8 = 4;
const IS_OUTDATED: u8 = 8;

pub const TIME_LEN: usize = 12;

pub struct Record {
    pub schedule: Schedule,
    pub wrong_content: Option<WrongContent>,
    /// Whether the rules are those of only a part of the file.
    pub is_cut: bool,
    /// Whether the rules were compiled with other options than the crawler now has.
    pub is_outdated: bool,
    /// A checksum that tells which crawler the rules are for.
    pub crawler: Option<u32>,
}

impl Record {
    pub const LEN: usize = 13 + 4 * TIME_LEN;

    pub fn to_bytes(&self) -> [u8; Self::LEN] {
        let Self { schedule, crawler, .. } = self;
        let content = CONTENTS.iter().position(|&it| it == self.wrong_content).unwrap_or(0);
        let flags = flag(self.is_cut, IS_CUT)
            | flag(schedule.withheld_since.is_some(), IS_WITHHELD)
            | flag(crawler.is_some(), HAS_CRAWLER)
            | flag(self.is_outdated, IS_OUTDATED);
        concat(&[
            &[schedule.obeys_last.into(), schedule.failures, content as u8],
            &time_to_bytes(schedule.failing_since),
            &time_to_bytes(schedule.updated_at),
            &time_to_bytes(schedule.due_at),
            &[schedule.last as u8, flags],
            &time_to_bytes(schedule.withheld_since.unwrap_or_default()),
            &schedule.fresh_for.to_le_bytes(),
            &crawler.unwrap_or(0).to_le_bytes(),
        ])
    }

    pub fn read(rest: &mut Reader<'_>, version: u8) -> Option<Self> {
        let &[obeys_last, failures, content] = rest.array()?;
        let wrong_content = *CONTENTS.get(usize::from(content))?;
        let mut schedule = Schedule {
            obeys_last: obeys_last != 0,
            failures,
            failing_since: read_time(rest)?,
            updated_at: read_time(rest)?,
            due_at: read_time(rest)?,
            ..Schedule::starting_with(Last::Nothing)
        };
        let mut flags = 0;
        let mut crawler = 0;
        if version >= FORMAT_4 {
            schedule.last = *ANSWERS.get(usize::from(rest.byte()?))?;
            flags = rest.byte()?;
            schedule.withheld_since = (flags & IS_WITHHELD != 0).then_some(read_time(rest)?);
            schedule.fresh_for = u32::from_le_bytes(*rest.array()?);
            crawler = u32::from_le_bytes(*rest.array()?);
        }
        Some(Self {
            schedule,
            wrong_content,
            is_cut: flags & IS_CUT != 0,
            is_outdated: flags & IS_OUTDATED != 0,
            crawler: (flags & HAS_CRAWLER != 0).then_some(crawler),
        })
    }
}

pub fn time_to_bytes(time: Duration) -> [u8; TIME_LEN] {
    concat(&[&time.as_secs().to_le_bytes(), &time.subsec_nanos().to_le_bytes()])
}

pub fn read_time(rest: &mut Reader<'_>) -> Option<Duration> {
    let seconds = u64::from_le_bytes(*rest.array()?);
    let nanoseconds = u32::from_le_bytes(*rest.array()?);
    (nanoseconds < 1_000_000_000).then(|| Duration::new(seconds, nanoseconds))
}

/// `parts` in a row, which must have `N` bytes in all.
pub fn concat<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    debug_assert_eq!(parts.iter().map(|part| part.len()).sum::<usize>(), N);
    let mut bytes = [0; N];
    bytes.iter_mut().zip(parts.iter().copied().flatten()).for_each(|(slot, &byte)| *slot = byte);
    bytes
}
