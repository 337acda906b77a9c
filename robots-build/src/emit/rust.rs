//! The Rust expression that wraps a table, for the macro and for build scripts alike.

use robots_compile::Layout;
use robots_compile::internal::options::Product;
use robots_compile::internal::without_prefilters;

use crate::compiled::Compiled;
use crate::compiler::Compiler;
use crate::error::Error;
use crate::options::Lints;
use crate::source::Source;

/// On a microcontroller, the default layout gives way to `small` if that saves more flash than this.
pub const MAX_EXTRA_FLASH: usize = 4 << 10;

/// One site's table as a macro or a build script builds it into a program.
pub struct Embedded {
    /// The table for a host, with its warnings and notices.
    pub compiled: Compiled,
    /// A constant expression. The name `__robots_dfa` must be in scope for the facade's hidden module.
    pub code: String,
}

/// The type that a table is wrapped in. In lower case, its name is that of its constructor.
#[derive(Clone, Copy, Debug)]
enum Handle {
    Robots,
    Agent,
    Dfa,
    Guard,
    Sites,
}

/// Compiles one site for a program.
pub fn embed(compiler: &Compiler, product: Product, sources: &[Source]) -> Result<Embedded, Error> {
    let compile = |compiler: Compiler| match product {
        Product::Table => compiler.compile_built_in(sources),
        Product::Dfa => compiler.compile_dfa(sources),
        Product::Guard => compiler.built_in().compile_guard(sources),
    };
    let compiled = compile(compiler.clone())?;
    let handle = match product {
        Product::Table if compiled.agent().is_some() => Handle::Agent,
        Product::Table => Handle::Robots,
        Product::Dfa => Handle::Dfa,
        Product::Guard => Handle::Guard,
    };
    let mut tables = Tables::new(compiled.table());
    let is_layout_open = product != Product::Dfa && compiler.options().layout.is_none();
    if is_layout_open && tables.narrow.len() > MAX_EXTRA_FLASH {
        let small = compile(compiler.clone().layout(Layout::Small).lints(Lints::Allow))?;
        if tables.narrow.len() > small.table().len() + MAX_EXTRA_FLASH {
            tables.microcontroller = Some(small.into_table());
        }
    }
    let code = tables.expression(handle);
    Ok(Embedded { compiled, code })
}

/// The [code](Embedded::code) for a table of many sites.
pub fn embed_sites(table: &[u8]) -> String {
    Tables::new(table).expression(Handle::Sites)
}

/// A macro can't know the target, so its expression has a table for each kind. Only the one that constant
/// evaluation picks ends up in the program.
struct Tables<'t> {
    /// For a target with cheap 64-bit words, which reads prefilters.
    wide: &'t [u8],
    /// For any other target.
    narrow: Vec<u8>,
    /// For a microcontroller, if `narrow` would take too much of its flash.
    microcontroller: Option<Vec<u8>>,
}

impl<'t> Tables<'t> {
    fn new(wide: &'t [u8]) -> Self {
        Self { wide, narrow: without_prefilters(wide), microcontroller: None }
    }

    fn expression(&self, handle: Handle) -> String {
        let literal = |table: &[u8]| format!("b\"{}\"", table.escape_ascii());
        let choice = |flag: &str, table: &[u8], otherwise: String| {
            format!("if __robots_dfa::{flag} {{ {} }} else {{ {otherwise} }}", literal(table))
        };
        let mut table = literal(&self.narrow);
        if self.wide != self.narrow {
            table = choice("WIDE", self.wide, table);
        }
        if let Some(small) = &self.microcontroller {
            table = choice("IS_MICROCONTROLLER", small, table);
        }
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
}
