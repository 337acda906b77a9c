//! Stage 5: a table to Rust source, and to files.

#[cfg(feature = "write")]
mod build_script;
#[cfg(feature = "write")]
pub mod files;
pub mod rust;
