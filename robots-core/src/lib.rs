//! Matches URLs against a compiled robots.txt, with no `std`, no allocator and no start-up work.
//!
//! Tables come from the `robots!` macro of `robots-dfa`, from `robots-build` or from
//! `robots compile`. A table holds either every agent of a file ([`Robots`]) or one ([`Agent`]),
//! what enforcing a file takes ([`Guard`]), or the rules of many sites ([`Sites`]).
//!
//! ```
//! # let table = include_bytes!("../doctests/robots.rdfa");
//! // The file has `Disallow: /*.pdf$`.
//! let site = robots_core::Robots::from_bytes(table)?;
//! let me = site.agent("FooBot");
//! assert!(me.allows("https://example.com/paper.html"));
//! assert!(!me.allows("/paper.pdf"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No function here panics, whatever a table holds. A lookup has fixed working memory, and its
//! work is at most proportional to the table's length times the URL's.
//!
//! The feature `defmt` implements `defmt::Format` for every public type.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![deny(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unreachable,
    clippy::unwrap_used
)]

#[cfg(test)]
extern crate std;

/// `?` for an `Option` in a `const fn`.
macro_rules! some {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return None,
        }
    };
}

/// A constant array with one value for each byte, built without indexing.
macro_rules! byte_table {
    ($blank:expr, |$byte:ident| $value:block) => {{
        let mut table = [$blank; 256];
        let mut unfilled: &mut [_] = &mut table;
        let mut $byte = 0u8;
        while let [value, rest @ ..] = unfilled {
            *value = $value;
            unfilled = rest;
            $byte = $byte.wrapping_add(1);
        }
        table
    }};
}

// Inlining has one policy on every target. A small function on the way of a lookup is `#[inline]`,
// because lookups are compiled in the caller's crate. `inline(always)` is only for a function without
// which `cargo bench` is slower, and `inline(never)` keeps a buffer or a long loop out of its callers.

// A module imports only from those that stand above it here.
mod dialect;
mod group;
mod status;
mod target;
mod version;
mod words;

mod error;
mod names;
mod url;

mod format;

mod identify;
mod matcher;
mod values;

mod agent;

mod explain;
mod robots;
mod usage;

mod guard;
mod sites;

#[cfg(feature = "defmt")]
mod defmt;

#[doc(hidden)]
pub mod internal;

pub use agent::Agent;
pub use dialect::Dialect;
pub use error::LoadError;
pub use explain::{Explainer, Rule};
pub use group::Group;
pub use guard::{Decision, Guard, Refusal};
pub use matcher::dfa::Dfa;
pub use robots::Robots;
pub use sites::Sites;
pub use url::site::{RobotsUrl, robots_url};
pub use usage::{ContentUse, Preference, Usage};
pub use values::{Records, Sitemaps};
