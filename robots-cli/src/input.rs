//! Reads the files that commands are given, and warns about doubtful arguments.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use robots_build::internal::visible;
use robots_build::{Dialect, Source};
use robots_core::internal::{envelope, is_rewritten};

use crate::output::warn;

pub const STDIN_NAME: &str = "<stdin>";

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name_of(path: &Path) -> String {
    if is_dash(path) { STDIN_NAME.to_owned() } else { visible(path.as_os_str().as_encoded_bytes()) }
}

/// Whether `start` is how a table begins: the magic, then a version that is no printable text.
pub fn is_table(start: &[u8]) -> bool {
    matches!(start.strip_prefix(&envelope::MAGIC), Some([1..=8, ..]))
}

/// A robots.txt. A compiled table in its place would silently allow everything.
pub fn source(path: &Path) -> Result<Source> {
    let source = match is_dash(path) {
        true => Source::from_reader(STDIN_NAME, io::stdin().lock())?,
        false => Source::read(path)?,
    };
    let name = name_of(path);
    ensure!(!is_table(source.bytes()), "{name} is a compiled table; give its robots.txt instead");
    Ok(source)
}

pub fn check_one_dash<'p>(paths: impl IntoIterator<Item = &'p PathBuf>) -> Result<()> {
    let dashes = paths.into_iter().filter(|path| is_dash(path)).count();
    ensure!(dashes <= 1, "standard input (`-`) can be read only once");
    Ok(())
}

/// Warns, once for each kind, about queries that are probably not read as they were meant.
pub struct Doubts {
    dialect: Dialect,
    has_seen_link: bool,
    has_seen_header: bool,
    has_seen_unencoded: bool,
}

impl Doubts {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, has_seen_link: false, has_seen_header: false, has_seen_unencoded: false }
    }

    pub fn agent(&mut self, name: &[u8]) {
        let is_token =
            name.iter().all(|&byte| byte.is_ascii_alphabetic() || b"_-*".contains(&byte));
        if self.dialect == Dialect::Google && !is_token && !self.has_seen_header {
            self.has_seen_header = true;
            warn(format_args!(
                "the google dialect compares `{}` whole, so it matches no group; \
                 give a bare name such as Googlebot, not a header",
                visible(name)
            ));
        }
    }

    pub fn url(&mut self, url: &[u8]) {
        if !self.has_seen_link && is_relative(url) {
            self.has_seen_link = true;
            let path: Vec<u8> =
                robots_core::internal::Path::of(url, self.dialect).start().collect();
            warn(format_args!(
                "`{}` looks like a relative link, and is read as the path `{}`; \
                 give a path that starts with `/`, or a full URL",
                visible(url),
                visible(path)
            ));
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
                visible(url)
            ));
        }
    }
}

fn is_relative(url: &[u8]) -> bool {
    let first_slash = url.iter().position(|&byte| byte == b'/');
    !first_slash.is_some_and(|at| at == 0 || url[at - 1..].starts_with(b"://"))
}
