//! Compares sitemaps and other records. Their order and repeats mean nothing.

use std::collections::BTreeSet;

use super::RecordChange;
use crate::parse::LineId;
use crate::parse::key::{FILE_RECORDS, Key, among, known_records};
use crate::resolve::{AgentId, Site};

/// Keys, in their proper spelling, with their values.
pub type Records<'s> = BTreeSet<(&'s str, &'s [u8])>;

/// The sitemaps, and the records that belong to the file wherever they stand.
pub fn of_file<'s>(site: &Site<'s>) -> Records<'s> {
    let records =
        known(site, site.file_records.iter()).filter(|(key, _)| FILE_RECORDS.contains(key));
    records.chain(site.sitemaps.iter().map(|&url| ("Sitemap", url))).collect()
}

/// The lines that may hold records for `agent`.
pub fn lines_of<'a>(
    site: &'a Site<'_>,
    agent: Option<AgentId>,
) -> impl Iterator<Item = &'a LineId> {
    let runs = agent.into_iter().flat_map(|agent| &site[agent].runs);
    site.file_records.iter().chain(runs.flat_map(|run| &site.runs[run.0]))
}

pub fn of_agent<'s>(site: &Site<'s>, agent: Option<AgentId>) -> Records<'s> {
    known(site, lines_of(site, agent)).filter(|(key, _)| !FILE_RECORDS.contains(key)).collect()
}

fn known<'a, 's>(
    site: &Site<'s>,
    lines: impl Iterator<Item = &'a LineId>,
) -> impl Iterator<Item = (&'s str, &'s [u8])> {
    let (document, options) = (site.document, site.options);
    lines.map(|&line| document[line].fields).filter(|f| f.kind == Key::Other).filter_map(|fields| {
        let key = &document[fields.key];
        let key = among(key, known_records())
            .or_else(|| among(key, options.records.iter().map(String::as_str)))?;
        Some((key, &document[fields.value]))
    })
}

/// What is gone, then what is new.
pub fn changes(old: &Records<'_>, new: &Records<'_>) -> Vec<RecordChange> {
    let change = |is_added: bool| {
        move |&(key, value): &(&str, &[u8])| RecordChange {
            is_added,
            key: key.to_owned(),
            value: value.to_vec(),
        }
    };
    old.difference(new).map(change(false)).chain(new.difference(old).map(change(true))).collect()
}
