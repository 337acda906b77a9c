//! Builds the shift-or filter that stands before a DFA.

use robots_core::Dialect;
use robots_core::internal::dfa::{ALPHABET, FILTER_WINDOW, Filter};
use robots_core::internal::is_rewritten;

pub const WINDOW: usize = FILTER_WINDOW;

/// The bits for literals. The eighth stops at bytes that the matcher rewrites.
const BUCKETS: usize = 7;
const REWRITTEN: u8 = 1 << BUCKETS;

/// A filter that passes wherever one of the sorted `heads` starts.
pub fn build(heads: &[&[u8]], dialect: Dialect) -> Filter {
    let mut filter = [[!REWRITTEN; WINDOW]; ALPHABET];
    for (byte, lanes) in (0..).zip(&mut filter) {
        if !is_rewritten(byte, dialect) {
            lanes[0] |= REWRITTEN;
        }
    }
    for (bucket, members) in buckets(heads).iter().enumerate() {
        for position in 0..WINDOW {
            let mut pass = |byte: usize| filter[byte][WINDOW - 1 - position] &= !(1 << bucket);
            if position < members[0].len() {
                members.iter().for_each(|head| pass(head[position].into()));
            } else {
                (0..ALPHABET).for_each(pass);
            }
        }
    }
    filter
}

/// A bucket passes every mix of its members' bytes, and a short member would blind it for the
/// rest of the window. So each length has its own buckets, and neighbours in order share one.
fn buckets<'p>(heads: &[&'p [u8]]) -> Vec<Vec<&'p [u8]>> {
    let mut buckets: Vec<Vec<&[u8]>> = (1..=WINDOW)
        .map(|len| heads.iter().copied().filter(|head| head.len() == len).collect::<Vec<_>>())
        .filter(|bucket| !bucket.is_empty())
        .collect();
    while buckets.len() < BUCKETS
        && let Some(bucket) = (buckets.iter_mut().filter(|bucket| bucket.len() > 1))
            .max_by(|a, b| false_hits(a).total_cmp(&false_hits(b)))
    {
        let second_half = bucket.split_off(bucket.len() / 2);
        buckets.push(second_half);
    }
    buckets
}

/// How often a bucket passes random text in which none of its members starts.
fn false_hits(bucket: &[&[u8]]) -> f64 {
    /// Paths draw on about this many bytes.
    const COMMON_BYTES: f64 = 32.0;
    let len = bucket[0].len();
    let distinct = |position: usize| {
        f64::from(bucket.iter().fold(0u128, |set, head| set | 1 << head[position]).count_ones())
    };
    let mixes: f64 = (0..len).map(distinct).product();
    (0..len).fold(mixes - bucket.len() as f64, |share, _| share / COMMON_BYTES)
}
