//! The options that the macro, the `Compiler` and the CLI share.

use robots_core::internal::{cut_name, name_run};
use robots_core::{Dialect, robots_url};

use crate::Error;
use crate::automata::Tuning;
use crate::parse::key::{Key, classify};
use crate::resolve::names::{collapse_spaces, is_browser_name};

/// What a table is optimised for. Both have one format and give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Spends up to 256 KiB on DFAs and indexes.
    #[default]
    Fast,
    /// Keeps only tries, for flash.
    Small,
}

/// What to do about lints that mean a rule is lost or misread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lints {
    /// Don't look for them.
    Allow,
    /// Report them and compile.
    #[default]
    Warn,
    /// Fail.
    Deny,
}

/// In `crawlers`, this stands for the built-in list.
const COMMON: &str = "common";

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub agent: Option<String>,
    pub dialect: Dialect,
    pub layout: Layout,
    pub no_families: bool,
    pub explain: bool,
    pub crawlers: Vec<String>,
    pub records: Vec<String>,
    pub origin: Option<String>,
    pub lints: Lints,
    pub tuning: Option<Tuning>,
}

impl Options {
    pub fn validate(&self) -> Result<(), Error> {
        if let Some(agent) = &self.agent
            && cut_name(agent.as_bytes()).is_empty()
            && agent != "*"
        {
            return Err(Error::option("agent", agent, "give a crawler's name, such as FooBot"));
        }
        for name in &self.crawlers {
            let cut = cut_name(name.as_bytes());
            if cut.is_empty() || name_run(name.as_bytes()).len() < name.len() {
                let expected = "a name has only letters, digits, `_`, `.`, `-` and spaces";
                return Err(Error::option("crawlers", name, expected));
            }
            if is_browser_name(&collapse_spaces(cut)) {
                return Err(Error::option("crawlers", name, "browsers send that too"));
            }
        }
        for key in &self.records {
            let is_word = |byte: u8| byte.is_ascii_graphic() && byte != b':' && byte != b'#';
            if key.is_empty() || !key.bytes().all(is_word) {
                return Err(Error::option("records", key, "give a key, such as Content-Signal"));
            }
            if !matches!(classify(key.as_bytes(), self.dialect), Key::Other | Key::CrawlDelay) {
                return Err(Error::option(
                    "records",
                    key,
                    "that key is compiled, not kept as text",
                ));
            }
        }
        match &self.origin {
            Some(origin) if self.canonical_origin().is_none() => {
                Err(Error::option("origin", origin, "give a site, such as https://example.com"))
            }
            _ => Ok(()),
        }
    }

    /// The origin spelt one way, so that a device can compare bytes.
    pub fn canonical_origin(&self) -> Option<String> {
        let url = robots_url(self.origin.as_ref()?)?.to_string();
        url.strip_suffix("/robots.txt").map(str::to_owned)
    }

    /// The names of `crawlers`, with the built-in list spelt out.
    pub fn crawler_names(&self) -> Vec<String> {
        let common = include_str!("resolve/common-crawlers.txt").lines();
        let common = common.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let (asks_for_common, own): (Vec<&str>, Vec<&str>) =
            self.crawlers.iter().map(String::as_str).partition(|&name| name == COMMON);
        let names = own.into_iter().chain(common.filter(|_| !asks_for_common.is_empty()));
        names.map(|name| collapse_spaces(cut_name(name.as_bytes()))).collect()
    }

    /// The position of `key` in `records`.
    pub fn record_number(&self, key: &[u8]) -> Option<usize> {
        self.records.iter().position(|kept| kept.as_bytes().eq_ignore_ascii_case(key))
    }

    pub fn tuning(&self) -> Tuning {
        self.tuning.unwrap_or(match self.layout {
            Layout::Fast => Tuning::FAST,
            Layout::Small => Tuning::SMALL,
        })
    }
}
