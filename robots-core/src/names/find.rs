//! Looks names up in a table's index.

use super::cut::{cut_name, is_header, is_name_byte, same_words};
use crate::Dialect;
use crate::format::envelope::Table;
use crate::format::index::{Entry, Index, Reach, first_word};

/// The entry for a name as a caller gives it.
pub fn by_name<'a>(table: Table<'a>, given: &[u8]) -> Option<Entry<'a>> {
    let candidates = |name| Some(Index::read(table)?.candidates(first_word(name).1));
    if table.dialect() == Dialect::Google {
        return candidates(given)?.find(|entry| entry.name.eq_ignore_ascii_case(given));
    }
    let name = cut_name(given);
    if is_header(name) {
        return in_header(table, given);
    }
    candidates(name)?.find(|entry| same_words(entry.name, name))
}

/// The leftmost, then longest, name that stands in `header` where its reach allows.
pub fn in_header<'a>(table: Table<'a>, header: &[u8]) -> Option<Entry<'a>> {
    let index = Index::read(table)?;
    let mut start = 0;
    loop {
        let (before, rest) = header.split_at_checked(start)?;
        let (len, hash) = first_word(rest);
        if len > 0 && matches!(before, [] | [.., b' ' | b'\t' | b'(' | b'[' | b';' | b',']) {
            let found = index
                .candidates(hash)
                .filter(|entry| starts_with_name(rest, entry.name))
                .filter(|entry| may_follow(entry.reach(), before))
                .max_by_key(|entry| entry.name.len());
            if found.is_some() {
                return found;
            }
        }
        start = start.checked_add(len + 1)?;
    }
}

#[inline]
fn starts_with_name(text: &[u8], name: &[u8]) -> bool {
    text.split_at_checked(name.len()).is_some_and(|(start, after)| {
        !after.first().is_some_and(|&byte| is_name_byte(byte)) && start.eq_ignore_ascii_case(name)
    })
}

fn may_follow(reach: Reach, before: &[u8]) -> bool {
    let follows = |suffix: &[u8]| {
        let tail = before.len().checked_sub(suffix.len()).and_then(|start| before.get(start..));
        tail.is_some_and(|tail| tail.eq_ignore_ascii_case(suffix))
    };
    match reach {
        Reach::Never => false,
        Reach::Plain => before.is_empty() || follows(b"compatible;") || follows(b"compatible; "),
        Reach::Distinctive => !follows(b"like "),
    }
}
