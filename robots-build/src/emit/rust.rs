//! The Rust expression that wraps a table, for the macro and for build scripts alike.

use crate::Compiled;

/// A constant expression of type `Robots` or `Agent`. `table` is any expression for the table's
/// bytes, and the name `__robots_dfa` must be in scope for the facade's hidden module.
pub fn expression(compiled: &Compiled, table: &str) -> String {
    let constructor = if compiled.agent().is_some() { "agent" } else { "robots" };
    let release = env!("CARGO_PKG_VERSION");
    format!(
        "const {{
    __robots_dfa::{constructor}({release:?}, {table}).expect(
        \"this table was made by robots-build {release}; robots-dfa must have the same version\",
    )
}}"
    )
}
