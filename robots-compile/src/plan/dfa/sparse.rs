//! Picks the states whose rows are stored as a difference, and writes the DFA.

use robots_core::internal::dfa::{AutomatonParts, Difference};

use super::{Dfa, SINKS};
use crate::prelude::*;

/// `rows` must be in the order of a breadth-first walk from `start`, after the sinks.
pub fn write(start: usize, column_of: &[u8; 256], rows: &[Vec<usize>]) -> Dfa {
    let always_dense = SINKS.max(start + 1);
    let mut differences = vec![None; always_dense];
    for row in &rows[always_dense..] {
        // A row mostly equals that of the state to which a mismatch falls back, and that state is one
        // of the row's own targets. So only the dense states among those targets are tried.
        let dense = row.iter().filter(|&&state| matches!(differences.get(state), Some(None)));
        let difference = dense.copied().find_map(|like| difference(row, like, &rows[like]));
        differences.push(difference);
    }

    let dense = Vec::from_iter((0..rows.len()).filter(|&it| differences[it].is_none()));
    // A sparse state is stored just before its successor, unless that one is dense or already placed.
    let mut sparse = Vec::new();
    let mut stored = Vec::new();
    for first in 0..rows.len() {
        let mut state = first;
        while let Some(difference) = differences[state].take() {
            sparse.push(state);
            stored.push(difference);
            state = difference.next;
        }
    }
    let mut number_of = vec![0; rows.len()];
    dense.iter().chain(&sparse).zip(0..).for_each(|(&state, number)| number_of[state] = number);
    let column = |at: usize| Vec::from_iter(dense.iter().map(|&state| number_of[rows[state][at]]));
    let columns = Vec::from_iter((0..rows[0].len()).map(column));
    let renumbered =
        |it: &Difference| Difference { next: number_of[it.next], like: number_of[it.like], ..*it };
    let mut dfa = Vec::new();
    AutomatonParts {
        start: number_of[start],
        column_of,
        columns: &Vec::from_iter(columns.iter().map(Vec::as_slice)),
        differences: &Vec::from_iter(stored.iter().map(renumbered)),
    }
    .write(&mut dfa);
    dfa
}

/// `row` as a difference from that of the state `like`, if they differ in at most one column.
fn difference(row: &[usize], like: usize, its_row: &[usize]) -> Option<Difference> {
    let mut differing = (0..row.len()).filter(|&column| row[column] != its_row[column]);
    let column = differing.next().unwrap_or(0);
    differing.next().is_none().then_some(Difference { column, next: row[column], like })
}
