//! The alphabet of a DFA under construction.

use crate::parse::pattern::is_literal;
use crate::plan::Tail;

/// Each byte that some pattern has is a class of its own, and all other bytes share class 0.
pub struct Classes {
    of_byte: [u8; 256],
    pub count: u8,
}

impl Classes {
    pub fn of(tails: &[Tail<'_>]) -> Self {
        let mut classes = Self { of_byte: [0; 256], count: 1 };
        for &token in tails.iter().flat_map(|tail| tail.tokens) {
            classes.of_byte[usize::from(token)] = is_literal(token).into();
        }
        // They are numbered in the order of their bytes, so that the order of rules changes nothing.
        for class in classes.of_byte.iter_mut().filter(|class| **class != 0) {
            *class = classes.count;
            classes.count += 1;
        }
        classes
    }

    pub fn of_byte(&self, byte: u8) -> u8 {
        self.of_byte[usize::from(byte)]
    }

    /// An extra symbol that the NFA reads after a path's last byte. A `$` matches it.
    pub fn end(&self) -> u8 {
        self.count
    }
}
