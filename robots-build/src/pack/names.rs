//! The names section.

use robots_core::Dialect;
use robots_core::internal::index::{self, Entry, Reach, bucket_of, first_word};
use robots_core::internal::{self as core, RELEASE, is_header};

use super::bytes::{Put, width_of};
use crate::resolve::names::{DEFAULT, as_given};
use crate::resolve::{AgentId, KnownName, Site};

/// Beyond this many buckets, every layout has one for four names.
const MAX_SPARSE_BUCKETS: usize = 4096;

pub fn pack(
    first: &KnownName,
    others: Option<&[KnownName]>,
    buckets_per_four_names: usize,
    profile_offset: impl Fn(Option<AgentId>) -> usize,
) -> Vec<u8> {
    let put = |out: &mut Vec<u8>, known: &KnownName| {
        let offset = profile_offset(known.resolution.agent) as u32;
        out.blob(known.name.as_bytes());
        out.varint(Entry::pack(offset, known.reach, known.resolution.group) as usize);
    };
    let mut out = Vec::new();
    put(&mut out, first);
    let Some(others) = others else {
        return out;
    };

    let sparse = (others.len() * buckets_per_four_names / 4).min(MAX_SPARSE_BUCKETS);
    let mut buckets = vec![Vec::new(); sparse.max(others.len() / 4).next_power_of_two()];
    let bits = buckets.len().ilog2() as u8;
    for known in others {
        put(&mut buckets[bucket_of(first_word(known.name.as_bytes()).1, bits) as usize], known);
    }
    let mut starts = vec![0];
    buckets.iter().for_each(|bucket| starts.push(starts[starts.len() - 1] + bucket.len()));
    let width = width_of(&starts);
    out.push(bits | (width as u8 - 1) << index::WIDTH_SHIFT);
    out.numbers(width, &starts);
    out.extend(buckets.concat());
    out
}

/// The name that `Robots::agent` would make of `given`, which may be a whole header.
pub fn name_meant_by(site: &Site<'_>, given: &str) -> String {
    let dialect = site.options.dialect;
    let name = as_given(given, dialect);
    if dialect == Dialect::Google || !is_header(name.as_bytes()) {
        return name;
    }
    // A table with the names and no rules lets the real matcher read the header.
    let resolution = site.resolve(DEFAULT);
    let first = KnownName { name: String::new(), reach: Reach::Never, resolution };
    let names = pack(&first, Some(&site.known_names()), 0, |_| 0);
    let table = super::seal(0, dialect, [&[], &[], &[0; 4], &names, &[], &[], &[], &[]]);
    let crawler = core::robots(RELEASE, &table).and_then(|robots| robots.identify(given));
    crawler.and_then(|crawler| crawler.name()).unwrap_or(DEFAULT).to_owned()
}
