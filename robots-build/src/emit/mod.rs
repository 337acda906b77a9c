//! Turns a table into Rust source.

mod build_script;
pub mod paths;
pub mod rust;
