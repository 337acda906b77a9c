//! The Rust expression that wraps a table, for the macro and for build scripts alike.

use robots_compile::internal::without_prefilters;

use crate::compiled::Compiled;

/// The type that a table is wrapped in.
#[derive(Clone, Copy, Debug)]
pub enum Handle {
    /// All agents of one site.
    Robots,
    /// One agent of one site.
    Agent,
    /// The DFA of one agent.
    Dfa,
    /// A guard.
    Guard,
    /// Many sites.
    Sites,
}

impl Handle {
    /// The type for the table of one site.
    pub fn of(compiled: &Compiled) -> Self {
        match (compiled.agent(), compiled.guard()) {
            (Some(_), _) => Self::Agent,
            (None, Some(_)) => Self::Guard,
            (None, None) => Self::Robots,
        }
    }
}

/// A constant expression of the type `handle`. The name `__robots_dfa` must be in scope for the
/// facade's hidden module.
///
/// A macro can't know the target, so the expression has the table with and without its prefilters.
/// Only the one that constant evaluation picks ends up in the program.
pub fn expression(handle: Handle, table: &[u8]) -> String {
    let literal = |table: &[u8]| format!("b\"{}\"", table.escape_ascii());
    let table = match without_prefilters(table) {
        bare if bare == table => literal(table),
        bare => {
            format!("if __robots_dfa::WIDE {{ {} }} else {{ {} }}", literal(table), literal(&bare))
        }
    };
    let constructor = format!("{handle:?}").to_lowercase();
    let release = env!("CARGO_PKG_VERSION");
    format!(
        "const {{
    __robots_dfa::{constructor}({release:?}, {table}).expect(
        \"this table was made by robots-build {release}; robots-dfa must have the same version\",
    )
}}"
    )
}
