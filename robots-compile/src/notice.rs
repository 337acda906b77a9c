//! Remarks on a table that was compiled all the same.

#![warn(missing_docs)]

use core::fmt;

use crate::error::Error;
use crate::parse::content::WrongContent;
use crate::prelude::*;
use crate::text::{quoted, some_of, visible, visible_field};

/// Something that did not do what it was given for. It displays as one line, which is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Notice {
    /// The `option` has no effect, for this `reason`.
    NoEffect { option: &'static str, reason: &'static str },
    /// No crawler fetches an `origin` with this `scheme`.
    OddScheme { scheme: String, meant: &'static str },
    /// `agent` was `given` a list, of which only the `first` name is read.
    SeveralAgents { given: String, first: String },
    /// `agent` was given a `kind` of crawler.
    KindAsAgent { kind: String },
    /// A `word` in `option` is a typo away from a known one.
    Typo { option: &'static str, word: String, meant: &'static str },
    /// A guard never finds the crawler that `option` has the `name` of.
    UnknownCrawler { option: &'static str, name: String },
    /// `exempt` overrides `option` for these `names`.
    AlsoExempt { option: &'static str, names: Vec<String> },
    /// `open` has a pattern for every path.
    AllOpen,
    /// These `agents` have the `fast` layout in place of a DFA. `rules` quotes the costliest lines.
    NoDfa { agents: Vec<String>, cause: &'static str, rules: String },
    /// So many more `groups` have no DFA.
    MoreWithoutDfa { groups: usize },
    /// The `file` has nothing but white space.
    EmptyFile { file: String },
    /// The `file` is not a robots.txt. `content` says what it is.
    WrongContent { file: String, content: WrongContent },
    /// A `file` in a folder of sites is left out, because its name is not that of a site.
    SkippedFile { file: String },
    /// A `file` in a folder of sites is read as a `host` that has no dot.
    OddHost { file: String, host: String },
    /// A fetched body was longer than the `limit` in bytes.
    Cut { limit: usize },
    /// A fetched body lacked so many bytes of its `Content-Length`.
    PartialBody { missing: usize },
    /// A fetched body could not be compiled.
    Failed(Error),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| some_of(names.iter().map(quoted));
        f.write_str(&match self {
            Self::NoEffect { option, reason } => format!("`{option}` has no effect, because {reason}"),
            Self::OddScheme { scheme, meant } => format!(
                "no crawler fetches an `origin` with the scheme {}; did you mean `{meant}`?",
                quoted(scheme)
            ),
            Self::SeveralAgents { given, first } => format!(
                "`agent` takes one name, so {} is not read past {}; give a crawler's other names in `aliases`",
                quoted(given),
                quoted(first)
            ),
            Self::KindAsAgent { kind } => {
                format!("`agent` takes one crawler's name, and {} is a kind", quoted(kind))
            }
            Self::Typo { option, word, meant } => format!(
                "{} in `{option}` is read as the name of an unknown crawler; did you mean `{meant}`?",
                quoted(word)
            ),
            Self::UnknownCrawler { option, name } => format!(
                "{} in `{option}` has no effect, because no file or list has it; add it to `crawlers`",
                quoted(name)
            ),
            Self::AlsoExempt { option, names } => format!(
                "the guard never refuses {}, though `{option}` has that, because `exempt` has it too",
                list(names)
            ),
            Self::AllOpen => "`open` has a pattern for every path, so the guard refuses nothing".into(),
            Self::NoDfa { agents, cause, rules } => format!(
                "the DFA for {} {cause}, so those rules have the `fast` layout, with the same answers; \
                 most to blame: {rules}",
                list(agents)
            ),
            Self::MoreWithoutDfa { groups } => {
                format!("{groups} more groups have the `fast` layout; `robots inspect` lists them")
            }
            Self::EmptyFile { file } => {
                format!("{} is empty, so it allows everything", visible_field(file))
            }
            Self::WrongContent { file, content } => {
                format!("{} is not a robots.txt but {content}, so it allows everything", visible_field(file))
            }
            Self::SkippedFile { file } => format!(
                "{} is skipped, because it is not named for a site; for a host of that name, put `https+` before it",
                visible(file)
            ),
            Self::OddHost { file, host } => format!(
                "{} is read as the site https://{}; if that is meant, put `https+` before its name",
                visible(file),
                visible(host)
            ),
            Self::Cut { limit } => format!("the robots.txt is larger than the limit of {limit} bytes"),
            Self::PartialBody { missing } => format!(
                "the body lacks {missing} bytes of its Content-Length, so the fetch counts as a failure; \
                 give all of its bytes, and not decoded text"
            ),
            Self::Failed(error) => return error.fmt(f),
        })
    }
}
