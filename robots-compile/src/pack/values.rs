//! The sections that hold text: sitemaps, rules, other records and a guard's names.

use alloc::collections::BTreeMap;

use robots_core::internal::bytes::Writer;
use robots_core::internal::guard::GuardParts;
use robots_core::internal::rule_text::RuleText;

use crate::join::join;
use crate::parse::LineId;
use crate::prelude::*;
use crate::resolve::{Rule, RunId, Site};
use crate::text::stored;

pub fn sitemaps(site: &Site<'_>) -> Vec<u8> {
    let mut out = Vec::new();
    site.sitemaps.iter().for_each(|sitemap| out.blob(stored(sitemap).as_bytes()));
    out
}

/// The rules section, given the rules by their index.
pub fn rule_texts(site: &Site<'_>, rules: &[&Rule<'_>]) -> Vec<u8> {
    let mut starts = Vec::new();
    let mut texts = Vec::new();
    let mut out = Vec::new();
    for rule in rules {
        let line = &site.document[rule.line];
        let text = &stored(&site.document[line.fields.content]);
        starts.push(texts.len());
        RuleText { file: line.file as usize, line: line.number, text }.write(&mut texts);
    }
    RuleText::write_section(&mut out, &starts, &texts);
    out
}

/// The guard section, given the offset of the trie of open paths.
pub fn guard(site: &Site<'_>, open: Option<usize>) -> Vec<u8> {
    let files = Vec::from_iter(site.document.files.iter().map(|it| stored(it.name.as_bytes())));
    let enforced = site.enforced_names();
    let exempt = site.exempt_names();
    let mut out = Vec::new();
    let text = &join(site.document);
    GuardParts { open, enforced: enforced.as_deref(), exempt: &exempt, files: &files, text }
        .write(&mut out);
    out
}

/// The records section, which grows as profiles ask for their blocks.
pub struct Records<'s> {
    site: &'s Site<'s>,
    pub section: Vec<u8>,
    offsets: BTreeMap<RunId, Option<usize>>,
}

impl<'s> Records<'s> {
    pub fn new(site: &'s Site<'s>) -> Self {
        let mut section = Vec::new();
        if !site.options.records.is_empty() {
            let mut keys = Vec::new();
            site.options.records.iter().for_each(|key| keys.blob(key.as_bytes()));
            section.blob(&keys);
            section.blob(&block(site, &site.file_records));
        }
        Self { site, section, offsets: BTreeMap::new() }
    }

    /// Where the kept records of `run` are, if it has any.
    pub fn offset_of(&mut self, run: RunId) -> Option<usize> {
        if self.section.is_empty() {
            return None;
        }
        *self.offsets.entry(run).or_insert_with(|| {
            let block = block(self.site, &self.site.runs[run.0]);
            (!block.is_empty()).then(|| {
                let offset = self.section.len();
                self.section.blob(&block);
                offset
            })
        })
    }
}

fn block(site: &Site<'_>, lines: &[LineId]) -> Vec<u8> {
    let document = site.document;
    let mut out = Vec::new();
    for fields in lines.iter().map(|&line| document[line].fields) {
        if let Some(number) = site.options.record_number(&document[fields.key]) {
            out.varint(number);
            out.blob(stored(&document[fields.value]).as_bytes());
        }
    }
    out
}
