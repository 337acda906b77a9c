//! One crawler's rules, one after another in a fixed buffer.
//!
//! ```text
//! rule: shared << 2 | flags u8 | length u8 | the tokens after the shared ones
//! ```
//!
//! The list is front-coded: a rule does not repeat the first tokens that it shares with the rule before.
//! Devices save these bytes, so their meaning can't change without a new format.
//!
//! When the buffer is full, the longest rules make room in a way that can only disallow more. A long
//! `Allow` is dropped. A long `Disallow` is shortened, and from then on beats every `Allow`. Many
//! shortened rules are equal, and only one of those is kept.

use heapless::{Vec, VecView};
use robots_core::LoadError;

use crate::syntax::pattern::{canonical, tokenise};

pub const ALLOWS: u8 = 1;
pub const IS_SHORTENED: u8 = 2;

/// The most tokens that two rules can share.
const HEAD_LEN: u8 = 31;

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
            let start = self.bytes.len();
            let mut end = self.write_head(start, flags, &head, len);
            // A rule that was dropped or is a repeat has written nothing.
            if end > start {
                self.write_tail(&mut end, value);
            }
            if end == self.bytes.len() {
                return;
            }
            self.bytes.truncate(start);
            self.shrink();
        }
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
        while let Some((flags, len)) = read_rule(&self.bytes, &mut from, &mut head) {
            to = self.write_head(to, flags, &head, len);
        }
        self.bytes.truncate(to);
    }

    /// Writes the start of a rule of `len` tokens at `end`, within the limit on its length. Returns the
    /// new end, which lies past the buffer if that is full.
    fn write_head(&mut self, mut end: usize, mut flags: u8, head: &[u8], len: usize) -> usize {
        let kept = len.min(self.max_len.into());
        flags |= if kept < len { IS_SHORTENED } else { 0 };
        self.is_exact &= flags & IS_SHORTENED == 0;
        let head = head.get(..kept).unwrap_or(head);
        let earlier = self.bytes.get(..end).unwrap_or_default();
        let mut last = Head::new();
        let mut at = 0;
        while let Some(rule) = read_rule(earlier, &mut at, &mut last) {
            if rule == (flags, kept) && kept == head.len() && last == head {
                return end;
            }
        }
        if flags != ALLOWS | IS_SHORTENED {
            let shared = last.iter().zip(head).take_while(|(a, b)| a == b).count();
            let header = [(shared as u8) << 2 | flags, kept as u8];
            header
                .iter()
                .chain(head.iter().skip(shared))
                .for_each(|&byte| self.write(&mut end, byte));
        }
        end
    }

    /// Writes the tokens of `value` that follow its head, within the limit on a rule's length.
    fn write_tail(&mut self, end: &mut usize, value: &[u8]) {
        let mut position = 0;
        tokenise(value, canonical, |token| {
            if (HEAD_LEN.into()..self.max_len.into()).contains(&position) {
                self.write(end, token);
            }
            position += 1usize;
        });
    }

    fn write(&mut self, at: &mut usize, byte: u8) {
        match self.bytes.get_mut(*at) {
            Some(slot) => *slot = byte,
            None => {
                // If the buffer is full, `at` moves past its end, and the caller sees that.
                let _ = self.bytes.push(byte);
            }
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
}

/// Reads the rule at `at`, and moves `at` past it. `head` changes from that of the rule before to its
/// own. Returns its flags and the number of its tokens.
fn read_rule(list: &[u8], at: &mut usize, head: &mut Head) -> Option<(u8, usize)> {
    let mut rest = list.get(*at..)?;
    let rule = Rule::split_off(&mut rest)?;
    *at = list.len() - rest.len();
    head.truncate(rule.shared);
    let _ = rule.own.iter().try_for_each(|&token| head.push(token));
    Some((rule.flags, rule.len()))
}
