//! Reads a robots.txt in chunks into a buffer of fixed size, with no `std` and no heap.
//!
//! ```
//! let mut site = robots_stream::FixedRules::<2048>::new("sensorbot");
//! let mut reader = site.reader();
//! reader.feed(b"User-agent: *\nDisal");
//! reader.feed(b"low: /admin/\n");
//! reader.finish();
//! assert!(site.allows("/today") && !site.allows("/admin/") && site.is_exact());
//! ```
//!
//! [`FixedRules::update`] also takes the HTTP status and the time, and says when to fetch again.
//! [`FixedRules::save`] keeps all of that through a deep sleep.
//! Nothing that a site sends can cause a panic.
//!
//! `robots-compile` reads lines and treats responses with this crate's code, so the two agree.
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

// A module imports only from those that stand above it here.
#[allow(missing_docs, reason = "it is public only for robots-compile")]
mod families;
#[allow(missing_docs, reason = "it is public only for robots-compile")]
mod syntax;

#[allow(missing_docs, reason = "it is public only for robots-compile")]
mod policy;

mod built_in;
mod response;
mod rule_list;

mod groups;
mod lookup;

mod lines;

mod site;

pub use built_in::BuiltIn;
pub use response::Response;
pub use robots_core::LoadError;
pub use site::{FixedRules, Reader};
pub use syntax::content::WrongContent;

/// What `robots-compile` shares with this crate. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod families {
        pub use crate::families::*;
    }

    pub use crate::lines::MAX_LINE_LEN;
    pub use crate::policy::{answer, etag, head, record, schedule};
    pub use crate::syntax::{content, delay, key, line, marks, pattern};
}
