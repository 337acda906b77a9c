//! Turns a minimal DFA over canonical text into one that reads a raw path.
//!
//! A byte that the canonical form escapes, such as a space, gets a column that takes the three steps
//! of `%20` at once. `#` ends a path, so its column leads straight to the sink of the verdict.

use alloc::collections::BTreeMap;

use robots_core::Dialect;
use robots_core::internal::Cursor;
use robots_core::internal::dfa::END_OF_PATH;

use super::Draft;
use super::classes::Classes;
use crate::prelude::*;

/// The number of each byte's column, and each state's row. No two columns are equal.
pub fn of(draft: &Draft, classes: &Classes, dialect: Dialect) -> ([u8; 256], Vec<Vec<usize>>) {
    let mut column_of = [0; 256];
    let mut rows = vec![Vec::new(); draft.rows.len()];
    let mut number_by_classes = BTreeMap::new();
    let mut number_by_cells = BTreeMap::new();
    for (number, byte) in column_of.iter_mut().zip(0..=u8::MAX) {
        let spelt = Vec::from_iter(Cursor::new(&[byte], dialect).map(|it| classes.of_byte(it)));
        debug_assert_eq!(spelt.is_empty(), byte == END_OF_PATH);
        *number = *number_by_classes.entry(spelt).or_insert_with_key(|spelt| {
            *number_by_cells.entry(column(draft, spelt)).or_insert_with_key(|column| {
                rows.iter_mut().zip(column).for_each(|(row, &next)| row.push(next));
                (rows[0].len() - 1) as u8
            })
        });
    }
    (column_of, rows)
}

/// The state that each state reaches after reading `classes`. An empty list stands for the path's end.
fn column(draft: &Draft, classes: &[u8]) -> Vec<usize> {
    if classes.is_empty() {
        return draft.allows.iter().map(|&allows| usize::from(!allows)).collect();
    }
    let step = |state: usize, &class: &u8| draft.rows[state][usize::from(class)];
    (0..draft.rows.len()).map(|state| classes.iter().fold(state, step)).collect()
}
