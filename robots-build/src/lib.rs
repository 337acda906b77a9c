//! The build.rs helper of `robots-dfa`: it reads a robots.txt, lints it, and writes the table for
//! `include_robots!`. See [`Compiler::build`].
//!
//! Its [`Compiler`] wraps that of `robots-compile`, and also serves the `robots!` macro and the
//! `robots` command. A program that only compiles what it fetches needs only `robots-compile`.
//!
//! ```
//! use robots_build::{Compiler, Layout};
//!
//! let compiled = Compiler::new().layout(Layout::Small).compile("User-agent: *\nDisallow: /a")?;
//! assert!(!compiled.robots().unwrap().agent("FooBot").allows("/a/b"));
//!
//! // The same bytes load anywhere, a microcontroller included.
//! let site = robots_build::Robots::from_bytes(compiled.table())?;
//! assert!(site.agent("FooBot").allows("/b"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A module imports only from those that stand above it here.
use robots_compile::internal::{crawlers, parse, resolve, text};

mod location;

#[allow(missing_docs, reason = "it is public only for the command")]
mod analysis;

pub mod lint;

mod error;

mod site_folder;
mod source;

mod compiled;
mod options;

mod compiler;

mod sites;

mod emit;

pub use compiled::Compiled;
pub use compiler::Compiler;
pub use error::{Error, ErrorKind};
pub use options::Lints;
/// What a [`SitesBuilder`] fails with. It converts to [`Error`].
pub use robots_compile::Error as CompileError;
pub use robots_compile::{
    Agent, Dialect, Guard, Layout, LoadError, MAX_SOURCE_LEN, Notice, Robots, Sites, SitesBuilder,
    WrongContent,
};
pub use sites::CompiledSites;
pub use source::Source;

/// What the macro and the command share with this crate. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::{rule_set, work};
    pub use crate::emit::paths::portable_name;
    pub use crate::emit::rust::{Embedded, MAX_EXTRA_FLASH, embed, embed_sites};
    pub use crate::lint::fix::{Fix, apply as apply_fixes};
    pub use crate::lint::fixes;
    pub use crate::lint::render::{marked_lines, styled, summary};
    pub use crate::options::specs;
    pub use crate::site_folder::{FileKind, SiteFile, SiteFolder};
    pub use crate::sites::compile_batches;
}
