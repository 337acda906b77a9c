//! Why a request is refused, and its line in a log.

use core::fmt::{self, Write};

use crate::explain::Rule;
use crate::url::escaping::Escaping;
use crate::url::path::Path;
use crate::usage::Usage;

/// A log line has at most this much of a path.
const MAX_LOGGED_LEN: usize = 512;

/// Why a request is refused. It displays as one line for a log, in which the request's path is
/// percent-encoded and cut to 512 bytes.
#[derive(Clone, Copy)]
pub struct Refusal<'a, 'u> {
    pub(super) crawler: &'a str,
    pub(super) cause: Option<(&'a str, Rule<'a>)>,
    pub(super) path: Path<'u>,
    pub(super) usage: Usage,
}

impl<'a> Refusal<'a, '_> {
    /// The crawler's name, as the table spells it, or `unlisted` for a robot that it does not know.
    pub const fn crawler(&self) -> &'a str {
        self.crawler
    }

    /// The name of the file that has the [`rule`](Self::rule), which is `block` for that option.
    pub fn file(&self) -> Option<&'a str> {
        self.cause.map(|(file, _)| file)
    }

    /// The rule that is broken, with its line. It is `None` only for a path that a server would
    /// respell and that is too long for that.
    pub fn rule(&self) -> Option<Rule<'a>> {
        self.cause.map(|(_, rule)| rule)
    }

    /// The preferences for the URL, for a guard that only reports and lets the request through.
    pub const fn usage(&self) -> Usage {
        self.usage
    }
}

impl fmt::Display for Refusal<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [self.crawler, " at "].into_iter().try_for_each(|part| f.write_str(part))?;
        let mut path = Path::new(self.path.raw(), Escaping::Canonical).start();
        path.by_ref().take(MAX_LOGGED_LEN).try_for_each(|byte| f.write_char(byte.into()))?;
        f.write_str(if path.next().is_some() { "...: " } else { ": " })?;
        let Some((file, rule)) = self.cause else {
            return f.write_str("the path is too long to be read as a server would");
        };
        [file, ":"].into_iter().try_for_each(|part| f.write_str(part))?;
        write_decimal(rule.line(), f)?;
        [": ", rule.text()].into_iter().try_for_each(|part| f.write_str(part))
    }
}

/// Writes a number in decimal. Formatting it with `{}` would link the code for padding, which makes a wasm
/// module larger.
fn write_decimal(number: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if number >= 10 {
        write_decimal(number / 10, f)?;
    }
    f.write_char((b'0' + (number % 10) as u8).into())
}

impl fmt::Debug for Refusal<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Refusal").field(&format_args!("{self}")).finish()
    }
}
