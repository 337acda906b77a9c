//! Warns about queries that are probably not read as they were meant.

use anyhow::{Result, ensure};
use robots_build::Dialect;
use robots_compile::internal::notices;
use robots_compile::internal::text::excerpt;
use robots_core::internal::{is_relative, is_rewritten};

use crate::output::warn;

/// Warns once for each kind of doubt.
pub struct Doubts {
    dialect: Dialect,
    has_seen_link: bool,
    has_seen_name: bool,
    has_seen_header: bool,
    has_seen_unencoded: bool,
}

impl Doubts {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            has_seen_link: false,
            has_seen_name: false,
            has_seen_header: false,
            has_seen_unencoded: false,
        }
    }

    pub fn agent(&mut self, name: &[u8]) {
        self.whole_name(name);
        if !self.has_seen_name {
            let doubt = match name.trim_ascii() {
                [] => Some("the agent's name is empty; give one such as Googlebot, or `*`".into()),
                _ => notices::of_agent(&String::from_utf8_lossy(name)).map(|it| it.to_string()),
            };
            if let Some(doubt) = doubt {
                self.has_seen_name = true;
                warn(doubt);
            }
        }
    }

    /// The one doubt about a name that the compiler does not raise itself.
    fn whole_name(&mut self, name: &[u8]) {
        let is_token =
            name.iter().all(|&byte| byte.is_ascii_alphabetic() || b"_-*".contains(&byte));
        if self.dialect == Dialect::Google && !is_token && !self.has_seen_header {
            self.has_seen_header = true;
            warn(format_args!(
                "the google dialect compares `{}` whole, so it matches no group; \
                 give a bare name such as Googlebot, not a header",
                excerpt(name)
            ));
        }
    }

    /// Refuses a relative link, for which no answer would be right.
    pub fn url(&mut self, url: &[u8]) -> Result<()> {
        if is_relative(url) {
            let url = excerpt(url);
            let advice = "give a path that starts with `/`, or a full URL";
            ensure!(
                self.dialect == Dialect::Google,
                "`{url}` is a relative link, so it names no path of its own; {advice}"
            );
            if !self.has_seen_link {
                self.has_seen_link = true;
                warn(format_args!(
                    "`{url}` is a relative link, which the google dialect reads as a host and a path; {advice}"
                ));
            }
        }
        let needs_escape =
            |&byte: &u8| !b"%#".contains(&byte) && is_rewritten(byte, Dialect::Standard);
        if self.dialect == Dialect::Google
            && !self.has_seen_unencoded
            && url.iter().any(needs_escape)
        {
            self.has_seen_unencoded = true;
            warn(format_args!(
                "`{}` is not percent-encoded, and the google dialect matches it as it is; \
                 encode it as a crawler would",
                excerpt(url)
            ));
        }
        Ok(())
    }
}

/// Warns if `word`, where a kind or a name may stand, is nearly a known one.
pub fn typo(flag: &'static str, word: &str) {
    if let Some(notice) = notices::of_word(flag, word) {
        warn(notice);
    }
}
