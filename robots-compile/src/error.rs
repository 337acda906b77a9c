//! Why the compiler gave up. A line of a robots.txt is never the reason.

#![warn(missing_docs)]

use core::fmt;

use crate::prelude::*;
use crate::text::excerpt;

/// Why the compiler gave up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The source is longer than the limit.
    TooLarge {
        /// The limit, in bytes.
        limit: usize,
    },
    /// An option has a value that it can't take.
    InvalidOption {
        /// The option's name.
        option: &'static str,
        /// The value that was given.
        value: String,
        /// What to give instead.
        expected: &'static str,
    },
    /// A site was added under something that is not an absolute URL.
    InvalidOrigin {
        /// What was given.
        given: String,
    },
    /// A site was added twice.
    RepeatedOrigin {
        /// The site, as `scheme://host[:port]`.
        origin: String,
    },
    /// The file of a site is compressed, so its rules are unknown.
    CompressedSite {
        /// The site, as `scheme://host[:port]`.
        origin: String,
    },
    /// The sites of one table were compiled in different dialects.
    MixedDialects,
    /// A table of sites would be larger than 4 GiB.
    TooManySites,
    /// The rules have more wildcards than the limit. Only a source of several megabytes can.
    TooManyWildcards {
        /// The most `*` that the rules of one table may have.
        limit: usize,
    },
}

impl Error {
    pub(crate) fn option(option: &'static str, value: &str, expected: &'static str) -> Self {
        Self::InvalidOption { option, value: value.into(), expected }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { limit } => {
                write!(f, "the robots.txt is larger than the limit of {limit} bytes")
            }
            Self::InvalidOrigin { given } => {
                write!(
                    f,
                    "`{}` is not a site; give one such as https://example.com, with its host in ASCII (xn--…)",
                    excerpt(given)
                )
            }
            Self::RepeatedOrigin { origin } => write!(f, "{} is given twice", excerpt(origin)),
            Self::CompressedSite { origin } => {
                write!(f, "the robots.txt of {} is compressed; unpack it first", excerpt(origin))
            }
            Self::TooManyWildcards { limit } => {
                write!(f, "the rules have more than the limit of {limit} wildcards")
            }
            Self::MixedDialects => f.write_str("the sites of a table must have one dialect"),
            Self::TooManySites => {
                f.write_str("the table of sites is larger than the limit of 4 GiB")
            }
            Self::InvalidOption { option, value, expected } => {
                write!(f, "`{}` is not valid for `{option}`: {expected}", excerpt(value))
            }
        }
    }
}

impl core::error::Error for Error {}
