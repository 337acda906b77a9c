//! A site as bytes. It has the envelope of a table, with the flags `CACHED` and `ONE_AGENT`.
//!
//! ```text
//! header | record | where the file is u8 | longest rule u8 | has a delay u8 | delay: time
//! | blob of the ETag | the rules | CRC-32
//! ```

use core::time::Duration;

use robots_core::LoadError;
use robots_core::internal::bytes::Reader;
use robots_core::internal::cut_name;
use robots_core::internal::envelope::{
    self, CACHED, CHECKSUM_LEN, HEADER_LEN, ONE_AGENT, Table, checksum_of,
};

use super::{File, FixedRules, State};
use crate::built_in::BuiltIn;
use crate::policy::etag::ETag;
use crate::policy::record::{Record, TIME_LEN, concat, read_time, time_to_bytes};
use crate::response::MAX_ETAG_LEN;
use crate::rule_list::ListView;

/// The bytes before those of the ETag.
const FIXED_LEN: usize = HEADER_LEN + Record::LEN + 3 + TIME_LEN + 1;

/// A value is stored as its position in the array.
const FILES: [File; 3] = [File::BuiltIn, File::Buffer, File::Gone];

impl<const N: usize, B: BuiltIn> FixedRules<N, B> {
    /// The most bytes that [`save`](Self::save) gives: `N`, and 155 more.
    pub const MAX_SAVED_LEN: usize = FIXED_LEN + MAX_ETAG_LEN + N + CHECKSUM_LEN;

    /// All of its state, to keep in flash through a deep sleep: the rules, the delay, the ETag, the times
    /// and the back-off. It gives only the bytes that are in use, and they are the same on every target.
    /// Later releases will restore them.
    ///
    /// ```
    /// use core::time::Duration;
    /// use robots_stream::{FixedRules, LoadError};
    ///
    /// type Site = FixedRules<256>;
    /// let mut site = Site::new("sensorbot");
    /// let mut page = [0xFF; Site::MAX_SAVED_LEN];
    /// assert_eq!(site.restore(&page, Duration::ZERO), Err(LoadError::Erased));
    ///
    /// let mut reader = site.reader();
    /// reader.feed("User-agent: *\nDisallow: /admin/");
    /// reader.finish();
    /// page.iter_mut().zip(site.save()).for_each(|(slot, byte)| *slot = byte);
    ///
    /// let mut woken = Site::new("sensorbot");
    /// let now = Duration::from_secs(600);
    /// woken.restore(&page, now)?;
    /// assert!(woken.allows("/today") && !woken.allows("/admin/") && !woken.is_due(now));
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn save(&self) -> impl ExactSizeIterator<Item = u8> + Clone {
        save(self.name, &self.state, &self.rules, self.etag().unwrap_or_default().as_bytes())
    }

    /// Takes back what [`save`](Self::save) gave. `page` may go on past that.
    ///
    /// If `now` is before the saved time, the clock has started again, so the site is due.
    ///
    /// # Errors
    ///
    /// If the bytes are erased, truncated as by a loss of power, damaged, in a newer format, another
    /// crawler's, or have more rules than `N` bytes hold. The site is then as it was.
    pub fn restore(&mut self, page: &[u8], now: Duration) -> Result<(), LoadError> {
        restore(self.name, &mut self.state, &mut self.rules, page)?;
        if self.state.file == File::BuiltIn && self.built_in.agent().is_none() {
            self.state.file = File::Gone;
        }
        // Release 0.3.0 obeyed `max-age`, and saved the result.
        self.state.schedule.ignore_max_age();
        self.state.schedule.notice_restart(now);
        Ok(())
    }
}

fn save<'s>(
    name: &str,
    state: &State,
    list: &'s ListView,
    etag: &'s [u8],
) -> impl ExactSizeIterator<Item = u8> + Clone + use<'s> {
    let rules = if state.holds_file() { list.as_bytes() } else { &[] };
    let record = Record {
        schedule: state.schedule,
        wrong_content: state.wrong_content,
        is_cut: !list.is_exact,
        is_outdated: false,
        crawler: Some(crawler_id(name)),
    };
    let len = FIXED_LEN + etag.len() + rules.len() + CHECKSUM_LEN;
    let fixed: [u8; FIXED_LEN] = concat(&[
        &envelope::header(CACHED | ONE_AGENT, len as u32),
        &record.to_bytes(),
        &[state.file as u8, list.max_len, state.delay.is_some().into()],
        &time_to_bytes(state.delay.unwrap_or_default()),
        &[etag.len() as u8],
    ]);
    let sum = checksum_of(fixed.iter().chain(etag).chain(rules).copied()).to_le_bytes();
    // Callers need an `ExactSizeIterator`. A chain of iterators is not one, so each byte is looked up by
    // its position.
    (0..len).map(move |at| {
        fixed.iter().chain(etag).chain(rules).chain(&sum).nth(at).copied().unwrap_or(0)
    })
}

fn restore(
    name: &str,
    state: &mut State,
    list: &mut ListView,
    page: &[u8],
) -> Result<(), LoadError> {
    let table = sealed(page)?;
    match (table.has(CACHED), table.has(ONE_AGENT)) {
        (false, _) => return Err(LoadError::NotCached),
        (true, false) => return Err(LoadError::Cached),
        (true, true) => {}
    }
    let (record, saved, max_len, rules) = read(table).ok_or(LoadError::Damaged)?;
    if record.crawler != Some(crawler_id(name)) {
        return Err(LoadError::OtherAgent);
    }
    list.load(rules, max_len, !record.is_cut)?;
    *state = saved;
    Ok(())
}

/// The whole envelope at the start of `page`.
fn sealed(page: &[u8]) -> Result<Table<'_>, LoadError> {
    let stated = envelope::stated_len(page).and_then(|len| page.get(..usize::try_from(len).ok()?));
    Table::sealed(stated.unwrap_or(page)).map_err(|error| {
        // If the power failed during a save, the rest of the page is still erased. Judge the part that was
        // written, so that the error is `Truncated` and not `Damaged`.
        let erased = page.last().copied().filter(|byte| matches!(byte, 0 | 0xFF));
        let last_written = page.iter().rposition(|&byte| Some(byte) != erased);
        match last_written.and_then(|at| page.get(..=at)).map(Table::sealed) {
            None => LoadError::Erased,
            Some(Err(LoadError::Truncated)) => LoadError::Truncated,
            Some(_) => error,
        }
    })
}

/// The record, the state, the limit on a rule's length, and the rules.
fn read(table: Table<'_>) -> Option<(Record, State, u8, &[u8])> {
    let mut rest = Reader(table.0.split_last_chunk::<CHECKSUM_LEN>()?.0.get(HEADER_LEN..)?);
    let record = Record::read(&mut rest, table.version())?;
    let &[file, max_len, has_delay] = rest.array()?;
    let state = State {
        schedule: record.schedule,
        file: *FILES.get(usize::from(file))?,
        delay: (has_delay != 0).then_some(read_time(&mut rest)?),
        etag: ETag::new(rest.blob()?),
        wrong_content: record.wrong_content,
    };
    Some((record, state, max_len, rest.0))
}

/// A checksum of the crawler's name. It ignores the version, so that a firmware update can restore what was
/// saved.
fn crawler_id(name: &str) -> u32 {
    checksum_of(cut_name(name.as_bytes()).iter().map(u8::to_ascii_lowercase))
}
