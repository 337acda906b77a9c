//! From a crawler's name, or a whole User-Agent header, to its entry in a table.

pub mod cut;
pub mod find;
