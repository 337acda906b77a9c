//! One crawler's rules, one after another in a fixed buffer.
//!
//! ```text
//! rule: shared << 2 | flags u8 | length u8 | the tokens after the shared ones
//! ```
//!
//! The list is front-coded: a rule does not repeat the first tokens that it shares with the rule before.
//! Devices save these bytes, so their meaning can't change without a new format.
//!
//! Rules are added in the order of their heads. Each then shares as much as it can, and equal rules are
//! neighbours, so one pass over the list finds a repeat. A lookup takes rules in any order, as lists that
//! earlier releases saved have them.
//!
//! When the buffer is full, the longest rules make room in a way that can only disallow more. A long
//! `Allow` is dropped. A long `Disallow` is shortened, and from then on beats every `Allow`. Many
//! shortened rules are equal, and only one of those is kept.

use core::cell::Cell;

use heapless::{Vec, VecView};
use robots_core::LoadError;

use crate::syntax::pattern::{canonical, tokenise};

pub const ALLOWS: u8 = 1;
pub const IS_SHORTENED: u8 = 2;

/// The most tokens that two rules can share.
const HEAD_LEN: u8 = 31;

/// The bytes of a rule before its tokens.
const HEADER_LEN: usize = 2;

/// The first tokens of a rule.
type Head = Vec<u8, { HEAD_LEN as usize }, u8>;

/// The list. Its code is the same for buffers of all sizes.
pub struct RuleList<B: ?Sized> {
    /// The most tokens that a rule may have. At zero, not even `Disallow: /` has fitted.
    pub max_len: u8,
    pub is_exact: bool,
    bytes: B,
}

pub type FixedList<const N: usize> = RuleList<Vec<u8, N>>;
pub type ListView = RuleList<VecView<u8>>;

impl<const N: usize> FixedList<N> {
    pub const fn new() -> Self {
        Self { max_len: u8::MAX, is_exact: true, bytes: Vec::new() }
    }
}

impl ListView {
    pub fn clear(&mut self) {
        self.max_len = u8::MAX;
        self.is_exact = true;
        self.bytes.clear();
    }

    /// Adds a rule. `is_whole` is false if `value` is only the start of the rule's value.
    /// It stays out of line, so that its buffers are off the stack while a line is read.
    #[inline(never)]
    pub fn add(&mut self, allows: bool, value: &[u8], is_whole: bool) {
        let (head, len) = read_head(value);
        let flags = if is_whole { u8::from(allows) } else { u8::from(allows) | IS_SHORTENED };
        while self.max_len > 0 {
            let Some(header) = self.within_limit(flags, len) else { return };
            let head = head.get(..header.len).unwrap_or(&head);
            let Some(slot) = find_slot(&self.bytes, header, head) else { return };
            if self.insert(&slot, header, value) {
                return;
            }
            self.shrink();
        }
    }

    /// What is kept of a rule of `len` tokens, or `None` if the rule is dropped.
    fn within_limit(&mut self, mut flags: u8, len: usize) -> Option<Header> {
        let kept = len.min(self.max_len.into());
        flags |= if kept < len { IS_SHORTENED } else { 0 };
        self.is_exact &= flags & IS_SHORTENED == 0;
        (flags != ALLOWS | IS_SHORTENED).then_some(Header { flags, len: kept })
    }

    /// Puts a rule into its slot. Returns false, and changes nothing, if there is no room for it.
    fn insert(&mut self, slot: &Slot, header: Header, value: &[u8]) -> bool {
        // The next rule gives up the tokens that it shares with the new one, and did not share before.
        let next = self.bytes.get(slot.at..).and_then(|mut rest| Rule::split_off(&mut rest));
        let given_up = next.as_ref().map_or(0, |next| slot.shared_with_next - next.shared);
        let next = next.map(|next| next.header());
        if !self.open_gap(slot.at, HEADER_LEN + header.len - slot.shared - given_up) {
            return false;
        }
        let mut at = slot.at;
        self.write_header(&mut at, header, slot.shared);
        let mut position = 0;
        tokenise(value, canonical, |token| {
            if (slot.shared..header.len).contains(&position) {
                self.write(&mut at, token);
            }
            position += 1usize;
        });
        if let Some(next) = next {
            self.write_header(&mut at, next, slot.shared_with_next);
        }
        true
    }

    /// Moves the bytes from `at` on by `len` places, if they then still fit.
    fn open_gap(&mut self, at: usize, len: usize) -> bool {
        if self.bytes.resize(self.bytes.len() + len, 0).is_err() {
            return false;
        }
        // `copy_within` would link `memmove`, which takes 1.3 KB of flash.
        let bytes =
            Cell::from_mut(self.bytes.get_mut(at..).unwrap_or_default()).as_slice_of_cells();
        let targets = bytes.get(len..).unwrap_or_default();
        targets.iter().zip(bytes).rev().for_each(|(to, from)| to.set(from.get()));
        true
    }

    /// Lowers the limit on a rule's length, and applies it to the rules so far. The new limit is at most
    /// [`HEAD_LEN`], so a rule can be rewritten from its head alone. No rule grows, so the writing never
    /// overtakes the reading.
    fn shrink(&mut self) {
        self.max_len = self.max_len.saturating_sub(self.max_len / 4 + 1).min(HEAD_LEN);
        self.is_exact &= self.max_len > 0;
        let mut from = 0;
        let mut to = 0;
        let mut head = Head::new();
        // These are the last rule that was written, and how many of its tokens `head` still starts with.
        let mut last = None;
        let mut shared = 0;
        while let Some(rule) =
            self.bytes.get(from..).and_then(|mut rest| Rule::split_off(&mut rest))
        {
            from += HEADER_LEN + rule.own.len();
            shared = rule.shared.min(shared);
            head.truncate(rule.shared);
            let _ = rule.own.iter().try_for_each(|&token| head.push(token));
            let Some(header) = self.within_limit(rule.flags, rule.len()) else { continue };
            if last == Some(header) && shared == header.len {
                continue;
            }
            self.write_header(&mut to, header, shared);
            for &token in head.get(shared..header.len).unwrap_or_default() {
                self.write(&mut to, token);
            }
            last = Some(header);
            shared = header.len;
        }
        self.bytes.truncate(to);
    }

    fn write_header(&mut self, at: &mut usize, header: Header, shared: usize) {
        self.write(at, (shared as u8) << 2 | header.flags);
        self.write(at, header.len as u8);
    }

    fn write(&mut self, at: &mut usize, byte: u8) {
        if let Some(old) = self.bytes.get_mut(*at) {
            *old = byte;
        }
        *at += 1;
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Takes the bytes of another list. After an error, this one is as it was.
    pub fn load(&mut self, bytes: &[u8], max_len: u8, is_exact: bool) -> Result<(), LoadError> {
        // A lookup stops at a rule that it can't read, and would allow what the later ones disallow.
        let mut unread = bytes;
        while Rule::split_off(&mut unread).is_some() {}
        if !unread.is_empty() {
            return Err(LoadError::Damaged);
        } else if bytes.len() > self.bytes.capacity() {
            return Err(LoadError::TooManyRules);
        }
        self.bytes.clear();
        for &byte in bytes {
            // The capacity was checked above.
            let _ = self.bytes.push(byte);
        }
        self.max_len = max_len;
        self.is_exact = is_exact;
        Ok(())
    }

    /// Makes the list disallow everything, until it is cleared.
    pub fn give_up(&mut self) {
        self.max_len = 0;
        self.is_exact = false;
    }
}

/// What a rule has beside its tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header {
    flags: u8,
    /// The number of its tokens.
    len: usize,
}

/// Where a new rule belongs in the list.
struct Slot {
    at: usize,
    /// How many tokens it shares with the rule before it.
    shared: usize,
    shared_with_next: usize,
}

/// The slot before the first rule whose head is greater than `head`, or `None` if the list has the rule.
fn find_slot(list: &[u8], header: Header, head: &[u8]) -> Option<Slot> {
    let mut rest = list;
    // This is how many tokens `head` shares with the rule that was passed last.
    let mut shared = 0;
    loop {
        let at = list.len() - rest.len();
        let Some(rule) = Rule::split_off(&mut rest) else {
            return Some(Slot { at, shared, shared_with_next: 0 });
        };
        // A rule that shares more with that one has the same token where `head` is greater.
        if rule.shared > shared {
            continue;
        }
        let untried = head.get(rule.shared..).unwrap_or_default();
        let agreeing = rule.own.iter().zip(untried).take_while(|(a, b)| a == b).count();
        let common = rule.shared + agreeing;
        if common < HEAD_LEN.into() && rule.own.get(agreeing) > untried.get(agreeing) {
            return Some(Slot { at, shared, shared_with_next: common });
        } else if rule.header() == header && common == header.len {
            return None;
        }
        shared = common;
    }
}

/// The first tokens of `value`, and how many it has in all.
fn read_head(value: &[u8]) -> (Head, usize) {
    let mut head = Head::new();
    let mut len = 0;
    tokenise(value, canonical, |token| {
        len += 1;
        let _ = head.push(token);
    });
    (head, len)
}

/// A rule as the list has it.
pub struct Rule<'l> {
    pub flags: u8,
    /// How many of its first tokens are those of the rule before.
    pub shared: usize,
    /// The tokens after those.
    pub own: &'l [u8],
}

impl<'l> Rule<'l> {
    /// Takes the first rule off `list`.
    #[inline(always)]
    pub fn split_off(list: &mut &'l [u8]) -> Option<Self> {
        let (&[first, len], rest) = list.split_first_chunk()?;
        let shared = usize::from(first >> 2);
        let (own, later) = rest.split_at_checked(usize::from(len).checked_sub(shared)?)?;
        *list = later;
        Some(Self { flags: first & (ALLOWS | IS_SHORTENED), shared, own })
    }

    /// The number of its tokens.
    pub fn len(&self) -> usize {
        self.shared + self.own.len()
    }

    fn header(&self) -> Header {
        Header { flags: self.flags, len: self.len() }
    }
}
