//! Compares sitemaps and other records. Their order and repeats mean nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::RecordChange;
use robots_build::internal::work::{OutOfWork, Work};
use robots_compile::internal::parse::key::{FILE_RECORDS, Key, among, known_records};
use robots_compile::internal::parse::usage::Statement;
use robots_compile::internal::parse::{Line, LineId, Span};
use robots_compile::internal::resolve::{AgentId, Site};

/// Looking a line up and sorting it takes about this many steps. So does reporting one byte,
/// which keeps the output small when thousands of agents share a long record.
const STEPS: usize = 10;

/// A key in its proper spelling, and its value.
type Record<'s> = (&'s str, &'s [u8]);

/// The per-agent records of both files. They are numbered in their order, so comparing the
/// records of an agent does not take reading them.
pub struct AgentRecords<'s> {
    sites: &'s [Site<'s>; 2],
    records: Vec<Record<'s>>,
    numbers: [HashMap<LineId, usize>; 2],
    /// For a record that states preferences, the numbers of whatever else it says.
    remainders: Vec<Option<Vec<usize>>>,
}

impl<'s> AgentRecords<'s> {
    pub fn new(sites: &'s [Site<'s>; 2]) -> Self {
        let mut lines_by_record: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (side, site) in sites.iter().enumerate() {
            for line in &site.document.lines {
                if let Some(record) = known(site, line).filter(|it| !FILE_RECORDS.contains(&it.0)) {
                    lines_by_record.entry(record).or_default().push((side, line.id));
                }
            }
        }
        let mut numbers = [HashMap::new(), HashMap::new()];
        for (number, lines) in lines_by_record.values().enumerate() {
            lines.iter().for_each(|&(side, line)| numbers[side].extend([(line, number)]));
        }
        let mut known_remainders = HashMap::new();
        let remainders = lines_by_record.values().map(|lines| {
            let (side, line) = lines[0];
            let number = |remainder| {
                let next = known_remainders.len();
                *known_remainders.entry(remainder).or_insert(next)
            };
            Some(remainder(&sites[side], line)?.into_iter().map(number).collect())
        });
        let remainders = remainders.collect();
        Self { sites, records: lines_by_record.into_keys().collect(), numbers, remainders }
    }

    /// What changes for a crawler that obeys these agents of the two files.
    pub fn changes(
        &self,
        obeyed: [Option<AgentId>; 2],
        is_usage_same: bool,
        work: &mut Work,
    ) -> Result<Vec<RecordChange>, OutOfWork> {
        let mut sets = [BTreeSet::new(), BTreeSet::new()];
        for (side, set) in sets.iter_mut().enumerate() {
            for line in self.sites[side].record_lines(obeyed[side]) {
                work.spend(STEPS)?;
                set.extend(self.numbers[side].get(&line).copied());
            }
        }
        // A statement that is only spelt differently does not count as a change.
        let remainders = |side: usize| sets[side].iter().flat_map(|&it| &self.remainders[it]);
        work.spend(remainders(0).chain(remainders(1)).map(Vec::len).sum())?;
        let rest = |side| BTreeSet::from_iter(remainders(side).flatten());
        if is_usage_same && rest(0) == rest(1) {
            sets.iter_mut().for_each(|set| set.retain(|&it| self.remainders[it].is_none()));
        }
        let report = |(is_added, &number): (bool, &usize)| {
            work.spend(STEPS * self.records[number].1.len())?;
            Ok(change(is_added, self.records[number]))
        };
        differences(&sets).map(report).collect()
    }
}

/// The changes to sitemaps, and to the records that belong to the file wherever they stand.
pub fn of_files(sites: &[Site<'_>; 2]) -> Vec<RecordChange> {
    let sets = sites.each_ref().map(|site| {
        let records = site.file_records.iter().filter_map(|&it| known(site, &site.document[it]));
        let sitemaps = site.sitemaps.iter().map(|&url| ("Sitemap", url));
        records.filter(|(key, _)| FILE_RECORDS.contains(key)).chain(sitemaps).collect()
    });
    differences(&sets).map(|(is_added, &record)| change(is_added, record)).collect()
}

/// What a statement says beside its preferences, such as `use=reference`, spelt in one way. It is
/// `None` for other lines, and for those whose text the `records` option keeps.
fn remainder(site: &Site<'_>, line: LineId) -> Option<Vec<(u64, Vec<u8>)>> {
    let document = site.document;
    let Statement { notation, pattern, pairs, .. } = Statement::of(document, &document[line])?;
    let is_other = |&(label, value): &(Span, Span)| {
        notation.use_of(&document[label]).and(notation.preference_of(&document[value])).is_none()
    };
    // A long path is hashed once, so that it is not copied for each pair.
    let place = BuildHasherDefault::<DefaultHasher>::default().hash_one((notation, pattern));
    let spell = |(label, value): (Span, Span)| {
        (place, [&document[label], b"=", &document[value]].concat().to_ascii_lowercase())
    };
    let others = pairs.ok()?.into_iter().filter(is_other).map(spell);
    site.options.record_number(notation.key().as_bytes()).is_none().then(|| others.collect())
}

fn known<'s>(site: &Site<'s>, line: &Line) -> Option<Record<'s>> {
    let key = Some(&site.document[line.fields.key]).filter(|_| line.fields.kind == Key::Other)?;
    let key = among(key, known_records())
        .or_else(|| among(key, site.options.records.iter().map(String::as_str)))?;
    Some((key, &site.document[line.fields.value]))
}

/// What is gone, then what is new, each with whether it is new.
fn differences<T: Ord>([old, new]: &[BTreeSet<T>; 2]) -> impl Iterator<Item = (bool, &T)> {
    old.difference(new).map(|it| (false, it)).chain(new.difference(old).map(|it| (true, it)))
}

fn change(is_added: bool, (key, value): Record<'_>) -> RecordChange {
    RecordChange { is_added, key: key.to_owned(), value: value.to_vec() }
}
