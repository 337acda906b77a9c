//! Compiles a robots.txt at build time into a static table, and matches URLs against it with no
//! `std`, no allocator and no start-up work.
//!
//! ```
//! use robots_dfa::{Robots, robots};
//!
//! // Or `robots!("robots.txt")`, for a file beside Cargo.toml.
//! static SITE: Robots = robots!(text = "User-agent: *\nDisallow: /cart\nDisallow: /*.pdf$");
//!
//! let me = SITE.agent("FooBot");
//! assert!(me.allows("https://example.com/shop"));
//! assert!(!me.allows("/papers/a.pdf"));
//! ```
//!
//! A table comes from `robots!`, from a build script through [`include_robots!`], or at run time
//! from bytes that `robots compile` wrote ([`Robots::from_bytes`], [`Agent::from_bytes`]). A crawler
//! that fetches files as it goes adds [robots-compile](https://docs.rs/robots-compile), for its
//! `CachedRobots`.
//!
//! **In firmware**, give the macro an `agent`, so that the table has only your crawler's rules. A built-in
//! table goes stale, so add [robots-stream](https://docs.rs/robots-stream), whose `FixedRules` fetches
//! new rules with no heap and keeps them through a deep sleep.
//!
//! [The manual](manual) has the options, [what a file means](manual#what-a-robotstxt-means) and
//! [the limits](manual#limits).
//!
//! The `macro` feature, on by default, provides `robots!`, `dfa!`, `guard!` and `robots_txt!`. Without it, the
//! compiler is not built. The `tower` feature provides `tower::GuardLayer`, which enforces a site's rules
//! in a server or an edge function, and needs `std`. The `defmt` feature implements `defmt::Format`.

#![cfg_attr(not(feature = "tower"), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "tower")]
pub mod tower;

pub use robots_core::{
    Agent, ContentUse, Decision, Dfa, Dialect, Explainer, Group, Guard, LoadError, Preference,
    Records, Refusal, Robots, RobotsUrl, Rule, Sitemaps, Sites, Usage, robots_url,
};

/// The options of the macros, what a robots.txt means, and the limits.
///
// The first definition of a link holds, so these replace those that lead to other files.
/// [crawlers]: https://docs.rs/crate/robots-dfa/latest/source/docs/cli.md
/// [format page]: https://docs.rs/crate/robots-dfa/latest/source/docs/format.md
/// [frameworks]: https://docs.rs/crate/robots-dfa/latest/source/docs/site.md
/// [hostile files]: https://docs.rs/crate/robots-dfa/latest/source/docs/performance.md
/// [lints page]: https://docs.rs/crate/robots-dfa/latest/source/docs/lints.md
/// [microcontroller]: #microcontrollers
/// [many sites]: https://docs.rs/crate/robots-dfa/latest/source/docs/library.md
/// [performance page]: https://docs.rs/crate/robots-dfa/latest/source/docs/performance.md
/// [reading]: https://docs.rs/crate/robots-dfa/latest/source/docs/performance.md
///
#[doc = include_str!("../docs/options.md")]
///
#[doc = include_str!("../docs/semantics.md")]
///
#[doc = include_str!("../docs/limits.md")]
#[cfg(doc)]
pub mod manual {}

#[cfg(all(doctest, feature = "macro"))]
#[doc = include_str!("../docs/crates-io.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// A built-in table for another crawler fails the build. The two examples differ only in the name.
///
/// ```
/// # use {robots_dfa::{Agent, robots}, robots_stream::FixedRules};
/// static SITE: FixedRules<64, Agent> = FixedRules::with_built_in("abot", robots!(text = "Host: a", agent = "abot"));
/// ```
///
/// ```compile_fail,E0080
/// # use {robots_dfa::{Agent, robots}, robots_stream::FixedRules};
/// static SITE: FixedRules<64, Agent> = FixedRules::with_built_in("bbot", robots!(text = "Host: a", agent = "abot"));
/// ```
#[cfg(all(doctest, feature = "macro"))]
struct BuiltInForAnotherCrawler;

/// What generated code refers to. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use robots_core::internal::{IS_MICROCONTROLLER, WIDE, agent, dfa, guard, robots, sites};
    #[cfg(feature = "macro")]
    pub use robots_macro::{expand_dfa, expand_guard, expand_robots, expand_robots_txt};
}

/// Compiles a robots.txt into a constant [`Robots`], or with `agent` into an [`Agent`].
///
/// The source is a path relative to the package's Cargo.toml, a list of paths whose groups end
/// with their file, or `text = "…"`. Editing a file rebuilds the crate.
///
/// With `sites = "folder"` as the source, it gives the [`Sites`] of a folder that has `HOST.txt` or
/// `HOST/robots.txt` for each. A stable macro can't notice that a file is added to the folder: touch
/// the Rust file then, or use `Compiler::build_sites` in a build script.
///
/// The options follow the source, and [the manual](manual#options) lists them. With no `layout`, the table
/// has a DFA. [A microcontroller](manual#microcontrollers) may get `small` instead.
///
/// ```
/// use robots_dfa::{Agent, robots};
///
/// static ME: Agent = robots!(
///     text = "User-agent: sensorbot\nDisallow: /admin/\nCrawl-delay: 2",
///     agent = "sensorbot",
///     sitemaps = off,
/// );
/// assert!(!ME.allows("/admin/users"));
/// assert_eq!(ME.crawl_delay().unwrap().as_secs(), 2);
/// ```
#[cfg(feature = "macro")]
#[macro_export]
macro_rules! robots {
    ($($input:tt)*) => {
        $crate::internal::expand_robots!(($crate) $($input)*)
    };
}

/// Compiles the rules of one crawler into a constant [`Dfa`] of up to 64 KiB, on every target.
///
/// It takes the sources of [`robots!`], and the options that decide a verdict. The `agent` is `*` by
/// default. If the rules are too large for a DFA, the build fails and names the lines to blame.
///
/// ```
/// use robots_dfa::{Dfa, dfa};
///
/// const RULES: Dfa = dfa!(text = "User-agent: *\nDisallow: /*.pdf$", agent = "sensorbot");
/// assert!(!RULES.allows("/papers/a.pdf"));
/// ```
#[cfg(feature = "macro")]
#[macro_export]
macro_rules! dfa {
    ($($input:tt)*) => {
        $crate::internal::expand_dfa!(($crate) $($input)*)
    };
}

/// Compiles a site's robots.txt files into a constant [`Guard`].
///
/// It takes what [`robots!`] does, except `agent`, `aliases` and `sites`. `explain` and `usage` are
/// always on, and `common` is always among the `crawlers`. `block = [ai-training]` keeps a kind of
/// crawler out, and [more options](manual#options) say who passes whatever the files say.
///
/// ```
/// use robots_dfa::{Decision, Guard, guard};
///
/// // Or `guard!(["ai.txt", "robots.txt"])`.
/// static SITE: Guard = guard!(text = "User-agent: *\nDisallow: /cart");
///
/// let status = |header: &str, url: &str| match SITE.decide(header, url) {
///     Decision::Serve(_text) => 200,
///     Decision::Refuse(_refusal) => 403,
///     Decision::Pass(_usage) => 200,
/// };
/// assert_eq!(status("GPTBot/1.2", "https://example.com//cart"), 403);
/// assert_eq!(status("Twitterbot/1.0", "https://example.com/cart"), 200);
/// ```
#[cfg(feature = "macro")]
#[macro_export]
macro_rules! guard {
    ($($input:tt)*) => {
        $crate::internal::expand_guard!(($crate) $($input)*)
    };
}

/// The text to serve for what [`robots!`] compiles, as a `&'static [u8]`. It takes the same input.
///
/// Several files are joined so that each group still ends with its file, which plain
/// concatenation does not ensure.
///
/// ```
/// static TEXT: &[u8] = robots_dfa::robots_txt!(text = "User-agent: *\nDisallow: /a\n");
/// assert!(TEXT.starts_with(b"User-agent"));
/// ```
#[cfg(feature = "macro")]
#[macro_export]
macro_rules! robots_txt {
    ($($input:tt)*) => {
        $crate::internal::expand_robots_txt!(($crate) $($input)*)
    };
}

/// The constant [`Robots`] or [`Agent`] that a build script made with
/// `robots_build::Compiler::build(path, name)`, the [`Dfa`] of `build_dfa`, the [`Guard`] of
/// `build_guard`, or the [`Sites`] of
/// `build_sites`.
///
/// ```ignore
/// static SITE: robots_dfa::Robots = robots_dfa::include_robots!("site");
/// ```
#[macro_export]
macro_rules! include_robots {
    ($name:literal $(,)?) => {{
        use $crate::internal as __robots_dfa;
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".robots.rs"))
    }};
}

/// The text to serve for what [`include_robots!`] holds, as a `&'static [u8]`.
#[macro_export]
macro_rules! include_robots_txt {
    ($name:literal $(,)?) => {
        ::core::include_bytes!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".robots.txt"))
            .as_slice()
    };
}
