//! The compiler of `robots-dfa`: turns a robots.txt into a table for `robots-core`.
//!
//! One [`Compiler`] serves the `robots!` macro, build scripts, the `robots` command, and programs
//! that fetch a robots.txt at run time.
//!
//! ```
//! use robots_build::{Compiler, Layout};
//!
//! let compiled = Compiler::new().layout(Layout::Small).compile("User-agent: *\nDisallow: /a")?;
//! assert!(!compiled.robots().unwrap().agent("FooBot").allows("/a/b"));
//!
//! // The same bytes load anywhere, a microcontroller included.
//! let site = robots_core::Robots::from_bytes(compiled.table())?;
//! assert!(site.agent("FooBot").allows("/b"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The stages, in the order that a file passes through them.
mod parse;

mod resolve;

mod automata;

mod pack;

mod emit;

mod analysis;
mod compiler;
mod error;
pub mod lint;
mod options;
mod source;
mod text;

pub use compiler::{Compiled, Compiler};
pub use error::{Error, ErrorKind};
pub use options::{Layout, Lints};
pub use robots_core::Dialect;
pub use source::{MAX_SOURCE_LEN, Source};

/// What the macro, the CLI and the tests share with the compiler. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::work::WORK_LIMIT;
    pub use crate::analysis::{diff, explain, inspect};
    pub use crate::automata::Tuning;
    #[cfg(feature = "write")]
    pub use crate::emit::files::write_if_changed;
    pub use crate::emit::rust::expression;
    pub use crate::lint::render::{marked_lines, styled, summary};
    pub use crate::text::{visible, visible_field};
}
