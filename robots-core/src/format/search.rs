//! A search: the literals that follow one `*`, to be found anywhere in the rest of the path.
//!
//! ```text
//! flags u8 | [bound] | [link to a sibling] | a trie, or a DFA
//! ```

use super::Rank;
use super::bytes::Reader;

/// How many searches may wait at once. The compiler splits searches so that they always fit.
pub const MAX_PENDING: usize = 6;

/// Flag: another search starts at the same place.
pub const HAS_SIBLING: u8 = 1;
/// Flag: the search starts before the path's leading `/`.
pub const WHOLE_PATH: u8 = 2;
/// Flag: the only literal leads to another search, so its first hit ends this one. No bound.
pub const CHAIN: u8 = 4;
/// Flag: a DFA finds the literals. Without it, a trie is tried at each position.
pub const DFA: u8 = 8;

/// A search's header.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The flags above.
    pub flags: u8,
    /// No rule found through this search has a higher rank.
    pub bound: Rank,
    /// The next search that starts at the same place.
    pub sibling: Option<&'a [u8]>,
    /// The trie or the DFA.
    pub body: &'a [u8],
}

impl<'a> Search<'a> {
    /// Reads the search at the start of `bytes`.
    #[inline(always)]
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = Reader(bytes);
        let flags = rest.byte()?;
        let bound = Rank(if flags & CHAIN == 0 { rest.varint()? } else { u32::MAX });
        let sibling = if flags & HAS_SIBLING == 0 { None } else { Some(rest.link()?) };
        let is_known = flags & !(HAS_SIBLING | WHOLE_PATH | CHAIN | DFA) == 0;
        is_known.then_some(Self { flags, bound, sibling, body: rest.0 })
    }
}
