//! Reads the files that commands are given.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use robots_build::Source;
use robots_compile::internal::parse::marks::is_utf16;
use robots_compile::internal::text::visible;
use robots_core::internal::envelope::{self, HEADER_LEN, stated_len};

use crate::{host, output};

pub const STDIN_NAME: &str = "<stdin>";

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name_of(path: &Path) -> String {
    if is_dash(path) { STDIN_NAME.to_owned() } else { visible(path.as_os_str().as_encoded_bytes()) }
}

/// Whether `start` is how a table begins: the magic, then a version that is not a printable character.
pub fn is_table(start: &[u8]) -> bool {
    matches!(start.strip_prefix(&envelope::MAGIC), Some([1..=8, ..]))
}

/// A robots.txt. A compiled table in its place would silently allow everything.
pub fn source(path: &Path) -> Result<Source> {
    let source = match is_dash(path) {
        true => Source::from_reader(STDIN_NAME, host::stdin())?,
        false => Source::from_reader(path.to_string_lossy(), open(path)?)?,
    };
    let name = name_of(path);
    ensure!(!is_table(source.bytes()), "{name} is a compiled table; give its robots.txt instead");
    Ok(source)
}

/// A robots.txt, for a command that makes no table and so would not show that it is empty.
pub fn source_to_analyse(path: &Path) -> Result<Source> {
    let source = source(path)?;
    if source.bytes().trim_ascii().is_empty() {
        output::warn(format_args!("{} is empty, so it allows everything", name_of(path)));
    }
    Ok(source)
}

pub fn check_one_dash<'p>(paths: impl IntoIterator<Item = &'p PathBuf>) -> Result<()> {
    let dashes = paths.into_iter().filter(|path| is_dash(path)).count();
    ensure!(dashes <= 1, "standard input (`-`) can be read only once");
    Ok(())
}

pub fn sources(paths: &[PathBuf]) -> Result<Vec<Source>> {
    check_one_dash(paths)?;
    paths.iter().map(|path| source(path)).collect()
}

/// The file at `path`, or standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    let opened = if is_dash(path) { Ok(host::stdin()) } else { host::open(path) };
    opened.with_context(|| format!("cannot read {}", name_of(path)))
}

/// `bytes` without a byte-order mark, and in UTF-8 if that mark says UTF-16.
pub fn text(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// What a command that takes both was given.
pub enum SourceOrTable {
    Source(Source),
    Table(Vec<u8>),
}

pub fn source_or_table(path: &Path) -> Result<SourceOrTable> {
    let name = name_of(path);
    let mut reader = open(path)?;
    let mut bytes = Vec::new();
    let cannot_read = || format!("cannot read {name}");
    (&mut reader).take(HEADER_LEN as u64).read_to_end(&mut bytes).with_context(cannot_read)?;
    if !is_table(&bytes) {
        let source = Source::from_reader(&name, bytes.chain(reader))?;
        // Every table has zeros among the lengths at its start, and text has none but in UTF-16.
        let start = &source.bytes()[..source.bytes().len().min(4 * HEADER_LEN)];
        ensure!(
            !start.contains(&0) || is_utf16(start),
            "{name} is binary: a damaged table, a compressed file, or UTF-16 without a byte-order mark"
        );
        return Ok(SourceOrTable::Source(source));
    }
    // A table may be larger than any source, but not than its header says.
    let stated = stated_len(&bytes).unwrap_or(0);
    reader.take(stated.into()).read_to_end(&mut bytes).with_context(cannot_read)?;
    Ok(SourceOrTable::Table(bytes))
}
