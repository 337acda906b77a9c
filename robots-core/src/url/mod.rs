//! Reads URLs in place: no copy is made, so none is too long.

pub mod cursor;
pub mod path;
pub mod site;
