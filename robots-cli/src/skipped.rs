//! Counts the lines of a log that a replay can't judge.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::lines::Fault;
use crate::output;
use crate::requests::FORMATS;

/// For each fault, how many lines have it, and the number of the first.
#[derive(Default)]
pub struct Skipped(BTreeMap<Fault, (usize, usize)>);

impl Skipped {
    pub fn add(&mut self, number: usize, fault: Fault) {
        self.0.entry(fault).or_insert((0, number)).0 += 1;
    }

    /// Warns of the skipped lines, which every log has. If they outnumber those that were `read`, the log
    /// is in another format, and this fails.
    pub fn report(&self, read: usize) -> Result<()> {
        let total: usize = self.0.values().map(|(count, _)| count).sum();
        let commonest = self.0.iter().min_by_key(|(_, (count, number))| (Reverse(*count), *number));
        if let Some((fault, (_, number))) = commonest.filter(|_| total > read) {
            bail!(
                "{total} of {} lines can't be judged, such as line {number}, which {fault}; the formats that are read are {FORMATS}",
                total + read
            );
        }
        if let Some((fault, (_, number))) = self.0.iter().min_by_key(|(_, (_, number))| *number) {
            let lines = if total == 1 {
                "line that can't be judged is"
            } else {
                "lines that can't be judged are"
            };
            output::warn(format_args!(
                "{total} {lines} left out; the first is line {number}, which {fault}"
            ));
        }
        Ok(())
    }
}
