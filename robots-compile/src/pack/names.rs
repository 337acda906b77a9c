//! The names section.

use robots_core::internal::index::{Entry, Index, bucket_of, first_word};

use crate::prelude::*;
use crate::resolve::{KnownName, TableNames};

/// Beyond this many buckets, every layout has one for four names.
const MAX_SPARSE_BUCKETS: usize = 4096;

/// `profiles` has the offset of each name's profile, in the order of the names.
pub fn pack(names: &TableNames, profiles: &[usize], buckets_per_four_names: usize) -> Vec<u8> {
    let write = |out: &mut Vec<u8>, known: &KnownName, profile| {
        Entry::write(out, known.name.as_bytes(), profile, known.reach, known.resolution.group);
    };
    let mut out = Vec::with_capacity(names.first.name.len() + 8);
    write(&mut out, &names.first, profiles[0]);
    let Some(others) = &names.others else {
        return out;
    };

    let sparse = (others.len() * buckets_per_four_names / 4).min(MAX_SPARSE_BUCKETS);
    let bits = sparse.max(others.len() / 4).next_power_of_two().ilog2() as u8;
    let bucket = |known: &KnownName| bucket_of(first_word(known.name.as_bytes()).1, bits) as usize;
    let mut sorted = Vec::from_iter(others.iter().zip(&profiles[1..]).map(|it| (bucket(it.0), it)));
    sorted.sort_by_key(|&(bucket, _)| bucket);

    let mut starts = Vec::new();
    let mut entries = Vec::new();
    for (bucket, (known, &profile)) in sorted {
        starts.resize(bucket + 1, entries.len());
        write(&mut entries, known, profile);
    }
    starts.resize((1 << bits) + 1, entries.len());
    Index::write(&mut out, &starts, &entries);
    out
}
