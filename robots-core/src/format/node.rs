//! A trie node: literal text to match, what has matched then, and where to go next.
//!
//! ```text
//! tag u8 | [more label length] | label | [marks] | [branch]
//! ```

use super::Rank;
use super::bytes::{Reader, Writer, flag, number_at, width_of};
use crate::target::WIDE;
use crate::words::{first_byte_equal, leading_zero_bytes};

/// Tag: the label's length. At this maximum, a varint with the remainder follows.
const LABEL_LEN: u8 = 0x1F;
/// Tag: the form of the marks, one of the next three values or zero.
const MARKS: u8 = 0x60;
/// Marks: [`Rank::FIRST_DISALLOW`], in no bytes.
pub const MARKS_FIRST_DISALLOW: u8 = 0x20;
/// Marks: a rank.
const MARKS_RANK: u8 = 0x40;
/// Marks: a byte of the `HAS_` flags and a star number, then the fields that it announces.
const MARKS_LISTED: u8 = 0x60;
/// Tag: a branch follows.
const BRANCH: u8 = 0x80;

/// Listed marks: a rank.
const HAS_RANK: u8 = 1;
/// Listed marks: a rank that counts only where the path ends.
const HAS_END_RANK: u8 = 2;
/// Listed marks: a search. A link leads to it, unless it follows a node with no branch directly.
const HAS_SEARCH: u8 = 4;
/// Listed marks: where the star number starts.
const NUMBER_SHIFT: u8 = 3;

/// Branch: the number of keys less one.
const KEY_COUNT: u8 = 0x1F;
/// Branch: where the width of the distances, less one, starts.
const WIDTH_SHIFT: u8 = 5;
/// Branch: children are found by index, not by a list of keys.
const INDEXED: u8 = 0x80;
/// The most children that a list of keys can hold. A branch with more is indexed.
pub const MAX_KEYS: usize = KEY_COUNT as usize + 1;

/// What a node is written from.
pub struct NodeParts<'p> {
    /// The text that must come next in the path.
    pub label: &'p [u8],
    /// The best rule that has matched after the label.
    pub rank: Rank,
    /// The best rule that has matched if the path ends there.
    pub end_rank: Rank,
    /// The star number of a search, and its distance from the end of this node. Without a branch, that
    /// distance must be zero.
    pub search: Option<(u8, usize)>,
    /// A written [`Branch`], or nothing.
    pub branch: &'p [u8],
}

impl NodeParts<'_> {
    /// Writes the node.
    #[inline]
    pub fn write(&self, out: &mut impl Writer) {
        let Self { label, rank, end_rank, search, branch } = *self;
        let form = match (rank, end_rank, search) {
            (Rank::NONE, Rank::NONE, None) => 0,
            (Rank::FIRST_DISALLOW, Rank::NONE, None) => MARKS_FIRST_DISALLOW,
            (_, Rank::NONE, None) => MARKS_RANK,
            _ => MARKS_LISTED,
        };
        let short_len = label.len().min(LABEL_LEN.into()) as u8;
        out.byte(short_len | form | flag(!branch.is_empty(), BRANCH));
        if short_len == LABEL_LEN {
            out.varint(label.len() - usize::from(short_len));
        }
        out.extend(label);
        if form == MARKS_LISTED {
            out.byte(
                flag(rank != Rank::NONE, HAS_RANK)
                    | flag(end_rank != Rank::NONE, HAS_END_RANK)
                    | search.map_or(0, |(star_number, _)| HAS_SEARCH | star_number << NUMBER_SHIFT),
            );
        }
        if form & MARKS_RANK != 0 {
            let ranks = [rank, end_rank].into_iter().filter(|&rank| rank != Rank::NONE);
            ranks.for_each(|rank| out.varint(rank.0 as usize));
        }
        if !branch.is_empty() {
            if let Some((_, distance)) = search {
                out.varint(branch.len() + distance);
            }
            out.extend(branch);
        }
    }
}

/// A node whose label has been read. Most visits end there, so the rest is read on demand.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The text that must come next in the path.
    pub label: &'a [u8],
    /// The table from the label on, which can be read in whole words.
    pub(crate) from_label: &'a [u8],
    tag: u8,
    rest: Reader<'a>,
}

/// What holds once a node's label has matched.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    /// The best rule that has matched.
    pub rank: Rank,
    /// The best rule that has matched if the path ends here.
    pub end_rank: Rank,
    /// The search for what follows a `*` here.
    pub search: Option<&'a [u8]>,
    /// Tells that search from the others that the enclosing search leads to.
    pub star_number: u8,
    /// The children.
    pub branch: Option<Branch<'a>>,
}

impl<'a> Node<'a> {
    /// Reads the node at the start of `bytes`.
    #[inline]
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = Reader(bytes);
        let tag = rest.byte()?;
        let mut len = usize::from(tag & LABEL_LEN);
        if len == usize::from(LABEL_LEN) {
            len = len.checked_add(rest.size()?)?;
        }
        Some(Self { from_label: rest.0, label: rest.take(len)?, tag, rest })
    }

    /// The rank and the children of a node whose tag says all about its marks, as most do.
    #[inline]
    pub fn without_marks(self) -> Option<(Rank, Option<Branch<'a>>)> {
        let rank = Rank((self.tag & MARKS_FIRST_DISALLOW != 0).into());
        let branch = (self.tag & BRANCH != 0).then_some(Branch(self.rest));
        // Both of the longer forms have this bit.
        (self.tag & MARKS_RANK == 0).then_some((rank, branch))
    }

    /// Reads the rest of the node.
    #[inline(always)]
    pub fn marks(self) -> Option<Marks<'a>> {
        if let Some((rank, branch)) = self.without_marks() {
            return Some(Marks { rank, branch, ..Marks::default() });
        }
        let Self { tag, mut rest, .. } = self;
        let mut marks = Marks::default();
        let listed = if tag & MARKS == MARKS_RANK { HAS_RANK } else { rest.byte()? };
        if listed & HAS_RANK != 0 {
            marks.rank = Rank(rest.varint()?);
        }
        if listed & HAS_END_RANK != 0 {
            marks.end_rank = Rank(rest.varint()?);
        }
        if listed & HAS_SEARCH != 0 {
            marks.star_number = listed >> NUMBER_SHIFT;
            marks.search = Some(if tag & BRANCH == 0 { rest.0 } else { rest.link()? });
        }
        marks.branch = (tag & BRANCH != 0).then_some(Branch(rest));
        Some(marks)
    }
}

/// A node's children, each chosen by one byte of the path.
///
/// ```text
/// shape u8 | keys                                        | distances | children
/// shape u8 | children u8 | first u8 | span u8 | index    | distances | children
/// ```
#[derive(Clone, Copy)]
pub struct Branch<'a>(Reader<'a>);

impl<'a> Branch<'a> {
    /// Writes a branch, given each child's key and its distance from the end of the branch, in the
    /// order of the keys. No children make no bytes.
    #[inline]
    pub fn write(
        out: &mut impl Writer,
        children: impl ExactSizeIterator<Item = (u8, usize)> + Clone,
    ) {
        let keys = children.clone().map(|(key, _)| key);
        let Some(first) = keys.clone().next() else {
            return;
        };
        let distances = children.map(|(_, distance)| distance);
        let count = keys.len() as u8;
        let width = width_of(distances.clone());
        let is_indexed = keys.len() > MAX_KEYS;
        out.byte((width - 1) << WIDTH_SHIFT | if is_indexed { INDEXED } else { count - 1 });
        if is_indexed {
            out.extend(&[count, first, keys.clone().last().unwrap_or(first) - first + 1]);
            let mut next = first;
            for (key, position) in keys.zip(1..) {
                (next..key).for_each(|_| out.byte(0));
                out.byte(position);
                next = key + 1;
            }
        } else {
            keys.for_each(|key| out.byte(key));
        }
        out.numbers(width, distances);
    }

    /// The child for `byte`, which is `Some(None)` if the branch is sound and has no such child.
    #[inline(always)]
    pub fn child(self, byte: u8) -> Option<Option<&'a [u8]>> {
        let mut rest = self.0;
        let shape = rest.byte()?;
        let (count, position);
        if shape & INDEXED == 0 {
            count = usize::from(shape & KEY_COUNT) + 1;
            position = find_key(rest.0, count, byte);
            rest.take(count)?;
        } else {
            let &[children, first, span] = rest.array()?;
            let index = rest.take(span.into())?;
            count = children.into();
            let from_one = index.get(usize::from(byte.wrapping_sub(first)));
            position = from_one.and_then(|&number| usize::from(number).checked_sub(1));
        }
        let Some(position) = position else {
            return Some(None);
        };
        let width = (shape >> WIDTH_SHIFT & 3) + 1;
        if width == 1 {
            return rest.0.get(usize::from(*rest.0.get(position)?) + count..).map(Some);
        }
        let children = rest.0.get(count * usize::from(width)..)?;
        children.get(number_at(rest.0, width, position)?..).map(Some)
    }

    /// The keys, unless the branch is indexed.
    pub fn keys(self) -> Option<&'a [u8]> {
        let mut rest = self.0;
        let shape = rest.byte().filter(|shape| shape & INDEXED == 0)?;
        rest.take(usize::from(shape & KEY_COUNT) + 1)
    }
}

/// The position of `byte` among the first `count` of `keys`, which runs on to the table's end.
#[inline]
fn find_key(keys: &[u8], count: usize, byte: u8) -> Option<usize> {
    if WIDE { key_by_words(keys, count, byte) } else { key_by_bytes(keys, count, byte) }
}

#[inline(always)]
fn key_by_bytes(keys: &[u8], count: usize, byte: u8) -> Option<usize> {
    keys.iter().take(count).position(|&key| key == byte)
}

#[inline(always)]
fn key_by_words(keys: &[u8], count: usize, byte: u8) -> Option<usize> {
    let mut start = 0;
    loop {
        let word = u64::from_le_bytes(*keys.get(start..)?.first_chunk()?);
        let misses = leading_zero_bytes(first_byte_equal(word, byte));
        if misses < 8 || start + 8 >= count {
            return Some(start + misses).filter(|&position| position < count);
        }
        start += 8;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Both ways run here on every target, though a lookup uses only one of them.
    #[test]
    fn each_way_finds_a_key_and_nothing_after_the_keys() {
        let bytes = Vec::from_iter(1..=48);
        for (count, byte) in (1..=MAX_KEYS).flat_map(|count| (0..=48).map(move |it| (count, it))) {
            let expected = usize::from(byte).checked_sub(1).filter(|&at| at < count);
            let found = [key_by_words(&bytes, count, byte), key_by_bytes(&bytes, count, byte)];
            assert_eq!(found, [expected; 2], "{byte} in {count}");
        }
    }

    /// Only a target that is not `WIDE` asks such a node for its marks.
    #[test]
    fn a_node_whose_tag_says_all_has_those_marks() {
        for (rank, branch) in [(Rank::NONE, &[0, b'a', 0][..]), (Rank::FIRST_DISALLOW, &[])] {
            let mut bytes = Vec::new();
            NodeParts { label: b"/", rank, end_rank: Rank::NONE, search: None, branch }
                .write(&mut bytes);
            let marks = Node::read(&bytes).unwrap().marks().unwrap();
            assert_eq!((marks.rank, marks.end_rank, marks.search), (rank, Rank::NONE, None));
            assert_eq!(marks.branch.is_none(), branch.is_empty());
        }
    }

    #[test]
    fn a_branch_lists_32_keys_and_indexes_more() {
        let branch = |count: u8| {
            let mut bytes = Vec::new();
            Branch::write(&mut bytes, (0..count).map(|number| (40 + 2 * number, 0)));
            bytes
        };
        assert_eq!(branch(32)[..3], [31, 40, 42]);
        assert_eq!(branch(33)[..9], [0x80, 33, 40, 65, 1, 0, 2, 0, 3]);
    }
}
