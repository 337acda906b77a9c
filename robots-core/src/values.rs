//! Iterators over the text that a table keeps.
//!
//! ```text
//! sitemaps section: blobs
//! records section: blob of key blobs | the file's block | other blocks
//! block: blob of (key number | blob of the value)
//! ```

use core::fmt;

use crate::format::bytes::Reader;
use crate::format::envelope::{Section, Table};

/// The sitemap URLs of a file. Control characters but the tab, and bytes that are not UTF-8, are
/// percent-encoded.
#[derive(Clone)]
pub struct Sitemaps<'a>(Reader<'a>);

impl<'a> Sitemaps<'a> {
    pub(crate) fn new(table: Table<'a>) -> Self {
        Self(Reader(table.section(Section::Sitemaps)))
    }
}

impl<'a> Iterator for Sitemaps<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0.text()
    }
}

/// The values of one key. Control characters but the tab, and bytes that are not UTF-8, are
/// percent-encoded, so a value can't break out of an HTTP header.
#[derive(Clone)]
pub struct Records<'a> {
    section: &'a [u8],
    key: u32,
    block: Reader<'a>,
    later_blocks: Reader<'a>,
    /// How many more bytes of blocks may be read. A sound profile lists each block once, so this starts at
    /// the section's size. It stops a crafted table from listing one block many times.
    bytes_left: usize,
}

impl<'a> Records<'a> {
    pub(crate) fn new(table: Table<'a>, blocks: Option<Reader<'a>>, key: &str) -> Option<Self> {
        let section = table.section(Section::Records);
        let mut rest = Reader(section);
        let mut keys = Reader(rest.blob()?);
        let mut number = 0u32;
        while !keys.blob()?.eq_ignore_ascii_case(key.as_bytes()) {
            number = number.checked_add(1)?;
        }
        Some(Self {
            section,
            key: number,
            block: Reader(rest.blob()?),
            later_blocks: blocks.unwrap_or(Reader(&[])),
            bytes_left: section.len(),
        })
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            while let Some(key) = self.block.varint() {
                let value = self.block.text()?;
                if key == self.key {
                    return Some(value);
                }
            }
            let block = Reader(self.section.get(self.later_blocks.size()?..)?).blob()?;
            self.bytes_left = self.bytes_left.checked_sub(block.len())?;
            self.block = Reader(block);
        }
    }
}

impl fmt::Debug for Sitemaps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
