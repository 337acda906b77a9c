//! Tells which classes can continue a literal, so that the lazy DFA is asked about no others.

use super::classes::Classes;
use crate::parse::pattern::{END, STAR};
use crate::plan::Tail;
use crate::prelude::*;

/// A bit for each class. Patterns are ASCII and have no line ends, so the classes fit.
pub type ClassSet = u128;

/// The classes of the last two bytes of some path that leads to a state. Class 0 is in no pattern,
/// so it also stands for "nothing yet".
pub type Context = [u8; 2];

/// For each pair of classes, the classes that follow that pair in some pattern.
pub struct Followers {
    sets: Vec<ClassSet>,
    count: usize,
    /// The classes that follow a `*`.
    pub of_stars: ClassSet,
}

impl Followers {
    pub fn of(tails: &[Tail<'_>], classes: &Classes) -> Self {
        let count = usize::from(classes.count);
        let mut followers = Self { sets: vec![0; count * count], count, of_stars: 0 };
        for tail in tails {
            let mut before = 0;
            let mut last = 0;
            for &token in tail.tokens {
                let class = if token == END { classes.end() } else { classes.of_byte(token) };
                match (last, token) {
                    (_, STAR) => {}
                    (0, _) => followers.of_stars |= 1 << class,
                    _ => followers.sets[before * count + last] |= 1 << class,
                }
                [before, last] = [last, class.into()];
            }
        }
        followers
    }

    /// The classes that may continue a literal in a state with this context. The last byte may be the
    /// first of its literal, so the classes that follow it in that place are included too.
    pub fn after(&self, [before, last]: Context) -> ClassSet {
        self.sets[usize::from(before) * self.count + usize::from(last)]
            | self.sets[usize::from(last)]
    }
}
