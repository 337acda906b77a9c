//! Builds prefilters. An agent's prefilter answers for the paths that no rule comes near, so that its
//! DFA or tries need not run. The prefilter of names does the same for the words of a header.

use robots_core::Dialect;
use robots_core::internal::filter::FILTER_LEN;
use robots_core::internal::index::Reach;
use robots_core::internal::prefilter::{
    FIXED_LEN, KEY_LEN, NAME_PROBE_AT, PATH_PROBE_AT, PROBE_BIT, PROBES,
};
use robots_core::internal::prefilter::{PrefilterParts, name_word, probe_of, slot_of, spare_bits};
use robots_core::internal::{Cursor, Rank, escaped_octet, is_rewritten, padded_word};

use super::filter::Windows;
use super::{Budget, Tail};
use crate::parse::pattern::{END, STAR, leading_literal};
use crate::prelude::*;
use crate::resolve::TableNames;

/// The hashed set has this many slots for each key, so about one path in this many is a false positive.
const SLOTS_PER_KEY: usize = 32;
pub const MIN_SLOTS: usize = 2;
const MAX_SLOTS: usize = 2048;

/// A prefilter as it is stored.
pub type Prefilter = Vec<u8>;

/// The first bytes of a raw path, as the prefilter reads them.
#[derive(Clone, Copy)]
struct Key {
    word: u64,
    len: usize,
}

impl Key {
    fn new(start: &[u8]) -> Self {
        Self { word: padded_word(start), len: start.len() }
    }

    fn followed_by(self, byte: u8) -> Self {
        Self { word: self.word | u64::from(byte) << (8 * self.len), len: self.len + 1 }
    }
}

/// The prefilter for the words of a User-Agent header, if the budget has room for it.
pub fn of_names(names: &TableNames, budget: &mut Budget) -> Option<Prefilter> {
    let names = names.others.as_ref().filter(|_| budget.has_room_for_prefilter())?;
    let key = |name: &str| Key { word: name_word(name.as_bytes()), len: KEY_LEN.min(name.len()) };
    let findable = names.iter().filter(|known| known.reach != Reach::Never);
    let (probes, slots) =
        hashed_set(findable.map(|known| key(&known.name)).collect(), NAME_PROBE_AT);
    budget.take(FIXED_LEN + slots.len()).then(|| {
        stored(&PrefilterParts { allows: true, probes: &probes, slots: &slots, filter: &[] })
    })
}

fn stored(parts: &PrefilterParts<'_>) -> Prefilter {
    let mut bytes = Vec::new();
    parts.write(&mut bytes);
    bytes
}

/// The prefilter for the rules with these tails, if the budget has room for it.
pub fn build<'e, 'p: 'e>(
    tails: impl Iterator<Item = &'e Tail<'p>> + Clone,
    budget: &mut Budget,
) -> Option<Prefilter> {
    let for_every_path = tails.clone().filter(|tail| tail.tokens == b"/");
    let usual = for_every_path.map(|tail| tail.rank).max().unwrap_or(Rank::NONE);

    let mut keys = Vec::new();
    let mut windows = Windows::default();
    for &Tail { tokens, rank } in tails {
        let overturns = rank > usual && rank.allows() != usual.allows();
        match tokens {
            [STAR, rest @ ..] | [b'/', STAR, rest @ ..] => windows.add(rest, overturns),
            _ if overturns => add_raw_starts(tokens, budget.dialect, &mut keys),
            _ => {}
        }
    }
    if !usual.allows() && budget.dialect == Dialect::Standard {
        add_raw_starts(b"/robots.txt", budget.dialect, &mut keys);
    }

    let (probes, slots) = hashed_set(keys, PATH_PROBE_AT);
    let filter_len = if windows.needs_filter() { FILTER_LEN } else { 0 };
    budget.take(FIXED_LEN + slots.len() + filter_len).then(|| {
        let filter = if filter_len > 0 { windows.into_filter(budget.dialect) } else { Vec::new() };
        stored(&PrefilterParts {
            allows: usual.allows(),
            probes: &probes,
            slots: &slots,
            filter: &filter,
        })
    })
}

/// Adds a key for each way in which a raw path that matches `tokens` can start. Spellings with `%`
/// need no key, because the prefilter never answers for a path that starts with an escape.
fn add_raw_starts(tokens: &[u8], dialect: Dialect, keys: &mut Vec<Key>) {
    let literal = leading_literal(&tokens[..tokens.len().min(KEY_LEN)]);
    let Some(percent) = literal.iter().position(|&byte| byte == b'%') else {
        let key = Key::new(literal);
        return match tokens.get(literal.len()) {
            Some(&END) if key.len < KEY_LEN => keys.extend([0, b'#'].map(|it| key.followed_by(it))),
            _ => keys.push(key),
        };
    };
    let escape = leading_literal(&tokens[percent..tokens.len().min(percent + 3)]);
    let is_spelt_so = |&byte: &u8| {
        is_rewritten(byte, dialect)
            && Cursor::new(&[byte], dialect).take(escape.len()).eq(escape.iter().copied())
    };
    let octets = escaped_octet(&escape[1..]).map_or(0..=u8::MAX, |octet| octet..=octet);
    let before = Key::new(&literal[..percent]);
    keys.extend(octets.filter(is_spelt_so).map(|byte| before.followed_by(byte)));
}

/// Builds the hashed set of `keys`. The byte at `probe_at` picks a probe, which says how many bytes to
/// hash. So all keys with the same probe are cut to the length of the shortest.
fn hashed_set(mut keys: Vec<Key>, probe_at: usize) -> ([u8; PROBES], Vec<u8>) {
    let probe = |key: &Key| probe_of(key.word, probe_at);
    let mut lens = [KEY_LEN; PROBES];
    let mut counts = [0; PROBES];
    keys.iter().for_each(|key| lens[probe(key)] = lens[probe(key)].min(key.len));
    // The keys come sorted, so most that are equal once they are cut stand side by side.
    keys.dedup_by_key(|key| (probe(key), key.word << (8 * (KEY_LEN - lens[probe(key)]))));
    keys.iter().for_each(|key| counts[probe(key)] += 1);

    // A probe with no key tests the last bit of a slot, which always stays clear.
    let mut probes = [PROBE_BIT; PROBES];
    let mut keys_by_bit = [0; PROBE_BIT as usize];
    for number in (0..PROBES).filter(|&number| counts[number] > 0) {
        let bit = (0..keys_by_bit.len()).min_by_key(|&bit| keys_by_bit[bit]).expect("seven bits");
        probes[number] = (8 * (KEY_LEN - lens[number]) + bit) as u8;
        keys_by_bit[bit] += counts[number];
    }
    let most = keys_by_bit.into_iter().max().unwrap_or(0);
    let count = (most * SLOTS_PER_KEY).clamp(MIN_SLOTS, MAX_SLOTS).next_power_of_two();
    let mut slots = vec![0; count];
    for key in &keys {
        let probe = probes[probe(key)];
        slots[slot_of(key.word, probe, spare_bits(count))] |= 1 << (probe & PROBE_BIT);
    }
    (probes, slots)
}
