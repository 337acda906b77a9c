//! A cached site as bytes. It has the envelope of a table, with the flag `CACHED`.
//!
//! ```text
//! header | record | blob of the ETag | [a table] | CRC-32
//! ```
//!
//! Format 3 lacks the ETag.

use robots_core::LoadError;
use robots_core::internal::FORMAT_4;
use robots_core::internal::bytes::{Reader, Writer};
use robots_core::internal::envelope::{self, CACHED, CHECKSUM_LEN, HEADER_LEN, ONE_AGENT, Table};
use robots_stream::internal::etag::ETag;
use robots_stream::internal::record::Record;
use robots_stream::internal::schedule::Last;

use super::fetch::MAX_ETAG_LEN;
use super::{CachedRobots, CrawlerId, File};
use crate::compiled::Compiled;
use crate::compiler::Compiler;
use crate::prelude::*;

impl CachedRobots {
    /// All of its state, to keep between runs. Later releases will load it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let record = Record {
            schedule: self.schedule,
            wrong_content: self.wrong_content,
            is_cut: self.is_cut(),
            is_outdated: self.file.as_ref().is_some_and(|file| file.is_outdated),
            crawler: self.file.as_ref().and_then(|file| Some(file.crawler?.0)),
        };
        let mut bytes = vec![0; HEADER_LEN];
        bytes.extend(record.to_bytes());
        bytes.blob(self.etag().unwrap_or_default().as_bytes());
        bytes.extend(self.file.as_ref().map_or(&[][..], |file| file.rules.table()));
        let header = envelope::header(CACHED, (bytes.len() + CHECKSUM_LEN) as u32);
        bytes[..HEADER_LEN].copy_from_slice(&header);
        bytes.extend(envelope::checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Takes back what [`to_bytes`](Self::to_bytes) gave, for the crawler of `compiler`. If the rules in
    /// it are another crawler's, the site is as new: due, with everything disallowed. If only other
    /// options have changed, the rules stay, and the site is due.
    ///
    /// # Errors
    ///
    /// If the bytes are truncated, damaged, in a newer format, or are a table.
    pub fn load(compiler: &Compiler, bytes: &[u8]) -> Result<Self, LoadError> {
        let table = Table::sealed(bytes)?;
        if !table.has(CACHED) {
            return Err(LoadError::NotCached);
        } else if table.has(ONE_AGENT) {
            return Err(LoadError::Cached);
        }
        let fields = bytes.get(HEADER_LEN..bytes.len() - CHECKSUM_LEN);
        let site = fields.and_then(|fields| read(Reader(fields), table.version()));
        let mut site = site.ok_or(LoadError::Damaged)?;
        site.keep_if_for(compiler);
        Ok(site)
    }
}

fn read(mut rest: Reader<'_>, version: u8) -> Option<CachedRobots> {
    let Record { mut schedule, wrong_content, is_cut, is_outdated, crawler } =
        Record::read(&mut rest, version)?;
    let etag = ETag::<MAX_ETAG_LEN>::new(if version >= FORMAT_4 { rest.blob()? } else { &[] });
    let etag = etag.as_str().filter(|_| !is_cut).map(Box::from);
    let crawler = crawler.map(CrawlerId);
    let rules = if rest.0.is_empty() { None } else { Some(Compiled::from_table(rest.0).ok()?) };
    if version < FORMAT_4 {
        // Format 3 has an empty table for a site with no file. That table allows everything, so it can
        // count as a file.
        schedule.last = if rules.is_some() { Last::File } else { Last::Nothing };
    }
    let file = match schedule.last {
        Last::File => Some(File { rules: rules?, etag, is_cut, is_outdated, crawler }),
        Last::Nothing if schedule.obeys_last => return None,
        Last::Nothing | Last::NoFile => None,
    };
    Some(CachedRobots { schedule, file, wrong_content, notices: Box::default() })
}
