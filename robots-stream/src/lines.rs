//! Collects chunks of any size into lines, and hands those on.

use core::cell::Cell;

use heapless::Vec;
use robots_core::Dialect;
use robots_core::internal::plain_hyphens;

use crate::groups::{GroupReader, Rule};
use crate::rule_list::ListView;
use crate::syntax::content::Signs;
use crate::syntax::key::Key;
use crate::syntax::line::{self, Parts, is_ascii_space};
use crate::syntax::marks;

/// How much of a line is read, without its comment and the space at both of its ends.
pub const MAX_LINE_LEN: usize = 180;

pub struct LineReader {
    line: Vec<u8, MAX_LINE_LEN, u8>,
    is_whole: bool,
    is_in_comment: bool,
    is_first: bool,
    /// How many bytes have been fed.
    pub len: usize,
    pub signs: Signs,
    pub groups: GroupReader,
}

impl LineReader {
    pub fn new(name: &'static str) -> Self {
        let signs = Signs::default();
        let groups = GroupReader::new(name);
        Self {
            line: Vec::new(),
            is_whole: true,
            is_in_comment: false,
            is_first: true,
            len: 0,
            signs,
            groups,
        }
    }

    pub fn feed(&mut self, chunk: &[u8], rules: &mut ListView) {
        self.len = self.len.saturating_add(chunk.len());
        for &byte in chunk {
            self.signs.see_byte(byte);
            match byte {
                b'\n' | b'\r' => self.end_line(rules),
                b'#' => self.is_in_comment = true,
                _ if self.is_in_comment => {}
                _ => {
                    if self.line.is_full() {
                        self.drop_indent();
                    }
                    self.is_whole &= self.line.push(byte).is_ok() || is_ascii_space(byte);
                }
            }
        }
    }

    /// Takes the white space off the start of the line, and a byte-order mark off that of the file.
    #[inline(never)]
    fn drop_indent(&mut self) {
        let mut text = self.line.as_slice();
        if self.is_first {
            self.is_first = false;
            let (without_mark, without_second_mark) = marks::skip(text);
            text = without_second_mark.unwrap_or(without_mark);
            self.signs.see_start(text);
            // This reader can't decode UTF-16, but such a file may have rules. It counts as a file that
            // could not be read, which disallows everything.
            if marks::is_utf16(&self.line) {
                self.signs.see_line(Key::UserAgent, &[], &[]);
                self.groups.is_lost = true;
            }
        }
        let kept = line::without_indent(text).len();
        let indent = self.line.len() - kept;
        if indent > 0 {
            // `copy_within` would link `memmove`, which takes more flash than all of this function.
            let bytes = Cell::from_mut(self.line.as_mut_slice()).as_slice_of_cells();
            bytes.iter().zip(bytes.iter().skip(indent)).for_each(|(to, from)| to.set(from.get()));
            self.line.truncate(kept);
        }
    }

    pub fn end_line(&mut self, rules: &mut ListView) {
        let is_whole = self.is_whole;
        if let Some(Rule { allows, value }) = self.read_line(rules) {
            rules.add(allows, value, is_whole);
        }
        self.line.clear();
        self.is_whole = true;
        self.is_in_comment = false;
    }

    /// Reads the line in the buffer, and returns its rule if the crawler has to obey that. It is not
    /// inlined, so that its frame is off the stack while the rule is stored.
    #[inline(never)]
    fn read_line(&mut self, rules: &mut ListView) -> Option<Rule<'_>> {
        self.drop_indent();
        let text = self.line.as_mut_slice();
        // A key has no typeset hyphen, so only the name changes.
        let is_name = split(text).is_some_and(|parts| parts.kind == Key::UserAgent);
        let parts = split(if is_name { with_plain_hyphens(text) } else { text })?;
        self.signs.see_line(parts.kind, parts.key, parts.content);
        self.groups.read(&parts, self.is_whole, rules)
    }
}

fn split(line: &[u8]) -> Option<Parts<'_>> {
    line::split(line, Dialect::Standard)
}

/// Replaces typeset hyphens in place.
fn with_plain_hyphens(value: &mut [u8]) -> &[u8] {
    let mut from = 0;
    let mut to = 0;
    while let Some(rest @ &[first, ..]) = value.get(from..) {
        let byte = plain_hyphens(rest).next().unwrap_or(first);
        // Each typeset hyphen has three bytes.
        from += if byte == first { 1 } else { 3 };
        if let Some(slot) = value.get_mut(to) {
            *slot = byte;
        }
        to += 1;
    }
    value.get(..to).unwrap_or_default()
}
