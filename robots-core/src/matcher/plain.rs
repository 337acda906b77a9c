//! A path that is canonical as it stands, which can be read several bytes at a time.

use super::text::{Clue, Mark, Text};
use crate::format::filter::Filter;
use crate::format::node::Node;
use crate::words::{common_len, first_byte_equal, leading_zero_bytes, padded_word, splat};

/// The unread rest of such a path.
#[derive(Clone, Copy)]
pub struct Plain<'u>(pub &'u [u8]);

impl Iterator for Plain<'_> {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }
}

impl Text for Plain<'_> {
    #[inline(always)]
    fn eat_label(&mut self, node: &Node<'_>) -> bool {
        let len = node.label.len();
        if len == 0 {
            return true;
        }
        // Most labels end, or differ, within their first word. What the table has after a short
        // label is compared too, and does no harm, since only `len` equal bytes are asked for.
        let mut equal = leading_zero_bytes(padded_word(self.0) ^ padded_word(node.from_label));
        if equal == 8 && len > 8 {
            equal = common_len(self.0, node.from_label.get(..len + 7).unwrap_or(node.label));
        }
        self.0 = self.0.get(len.min(equal + 1)..).unwrap_or_default();
        equal >= len
    }

    #[inline(always)]
    fn each_start(
        self,
        clue: Clue<'_>,
        filter: Option<Filter<'_>>,
        visit: impl FnMut(Self) -> bool,
    ) {
        match (clue.label, clue.bytes, filter) {
            // A filter pays off for several literals. Where all share a label, `find` is quicker.
            ([] | [_], _, Some(filter)) => self.each_found(|it| filter.first_candidate(it), visit),
            ([], keys, _) => {
                let mut is_key = [keys.is_none(); 256];
                for &key in keys.unwrap_or_default() {
                    if let Some(slot) = is_key.get_mut(usize::from(key)) {
                        *slot = true;
                    }
                }
                self.each_found(|text| first_key(&is_key, text), visit);
            }
            (label, ..) => {
                let mut probes = [0, clue.distance];
                self.each_found(|text| find(text, label, &mut probes), visit);
            }
        }
    }

    #[inline]
    fn after_slash(self) -> Self {
        debug_assert!(self.0.first() == Some(&b'/'));
        Self(self.0.get(1..).unwrap_or_default())
    }

    #[inline]
    fn mark(self) -> Mark {
        Mark { unread: self.0.len(), queued: 0 }
    }

    #[inline]
    fn at(self, mark: Mark) -> Option<Self> {
        self.0.get(self.0.len().checked_sub(mark.unread)?..).map(Self)
    }
}

impl Plain<'_> {
    /// Visits each position that `find` gives, until `visit` returns false.
    #[inline]
    fn each_found(
        mut self,
        mut find: impl FnMut(&[u8]) -> Option<usize>,
        mut visit: impl FnMut(Self) -> bool,
    ) {
        while let Some(found @ [_, rest @ ..]) = find(self.0).and_then(|start| self.0.get(start..))
            && visit(Self(found))
        {
            self.0 = rest;
        }
    }
}

/// The position of the first `label` in `text`. The `probes` are two positions in the label, whose bytes
/// are tested before the whole of it is compared.
///
/// A hostile path repeats most of a label, so that comparing the two is slow and fails late. The
/// position at which it failed therefore becomes a probe, which rules out the repeats.
#[inline]
fn find(text: &[u8], label: &[u8], probes: &mut [usize; 2]) -> Option<usize> {
    // `label` does not occur before `start`, and both probes are positions inside it.
    let mut start = 0;
    loop {
        start += first_candidate(text.get(start..)?, label, *probes)?;
        let equal = common_len(text.get(start..)?, label);
        if equal == label.len() {
            return Some(start);
        }
        *probes = [probes[1], equal];
        start += 1;
    }
}

/// The first position at which `text` has the bytes of `label` at both `probes`. It tests eight at once.
#[inline]
fn first_candidate(text: &[u8], label: &[u8], probes: [usize; 2]) -> Option<usize> {
    let left = text.get(probes[0]..)?;
    let right = text.get(probes[1]..)?;
    let left_byte = splat(*label.get(probes[0])?);
    let right_byte = splat(*label.get(probes[1])?);
    let hits =
        |left: u64, right: u64| first_byte_equal((left ^ left_byte) | (right ^ right_byte), 0);
    let mut start = 0;
    // No position before `start` has both bytes. Byte `n` of each word belongs to position `start + n`.
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        let found = hits(u64::from_le_bytes(*left), u64::from_le_bytes(*right));
        if found != 0 {
            return Some(start + leading_zero_bytes(found));
        }
        start += 8;
    }
    // No pattern has a zero byte, so in a sound table the padding matches nothing.
    let found = hits(padded_word(left.get(start..)?), padded_word(right.get(start..)?));
    (found != 0).then(|| start + leading_zero_bytes(found))
}

/// The position of the first key in `text`. Four bytes share one branch, since most bytes are not keys.
#[inline]
fn first_key(table: &[bool; 256], text: &[u8]) -> Option<usize> {
    let is_key = |byte: &u8| table.get(usize::from(*byte)) == Some(&true);
    let has_none = |four: &&[u8; 4]| !four.iter().fold(false, |any, byte| any | is_key(byte));
    let skipped = 4 * text.as_chunks().0.iter().take_while(has_none).count();
    Some(skipped + text.get(skipped..)?.iter().position(is_key)?)
}
