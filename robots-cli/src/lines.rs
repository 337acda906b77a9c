//! Reads standard input a line at a time, for the commands that answer as it arrives.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result};
use robots_build::MAX_SOURCE_LEN;

use crate::output::{self, Output};
use crate::status::Status;
use crate::stream::Stream;
use crate::{host, input};

/// The longest line of standard input.
const MAX_LINE_LEN: usize = MAX_SOURCE_LEN;

/// Why a line can't be used, as the end of a sentence about it.
pub type Fault = &'static str;

/// Calls `answer` with the number and the text of each line of `stdin` that is not blank, and returns
/// the worst status that it gave. `what` names the input, for a user who is to type it.
pub fn answer_each(
    what: &str,
    stdin: impl FnOnce() -> io::Result<Box<dyn Read>>,
    out: &mut Output,
    mut answer: impl FnMut(usize, Result<&[u8], Fault>, &mut Output) -> Result<Status>,
) -> Result<Option<Status>> {
    if host::is_terminal(Stream::Input) {
        output::hint(format_args!("reading {what} from standard input, one on each line"));
    }
    let cannot_read = "cannot read standard input";
    let mut reader = BufReader::new(input::text(stdin().context(cannot_read)?));
    let mut chunk = Vec::new();
    let mut number = 0;
    let mut status = None;
    loop {
        // Whoever feeds the input may be waiting for the answers so far.
        if !reader.buffer().contains(&b'\n') {
            out.flush()?;
        }
        chunk.clear();
        let read = (&mut reader).take(MAX_LINE_LEN as u64 + 1).read_until(b'\n', &mut chunk);
        if read.context(cannot_read)? == 0 {
            return Ok(status);
        }
        if out.is_closed {
            return Ok(status.filter(|&it| it != Status::Clean).or(Some(Status::Interrupted)));
        }
        if let Some(fault) = fault_of(&chunk) {
            number += 1;
            status = status.max(Some(answer(number, Err(fault), out)?));
            if !chunk.ends_with(b"\n") {
                reader.skip_until(b'\n').context(cannot_read)?;
            }
            continue;
        }
        let text = chunk.strip_suffix(b"\n").unwrap_or(&chunk);
        for line in text.strip_suffix(b"\r").unwrap_or(text).split(|&byte| byte == b'\r') {
            number += 1;
            if !line.trim_ascii().is_empty() {
                status = status.max(Some(answer(number, Ok(line), out)?));
            }
        }
    }
}

fn fault_of(line: &[u8]) -> Option<Fault> {
    if line.starts_with(b"\x1F\x8B") {
        Some("is gzipped; unpack it, or give a sitemap to --sitemap")
    } else if line.contains(&0) {
        Some("has NUL bytes, as UTF-16 without a byte-order mark does, or a log after its rotation")
    } else {
        (line.len() > MAX_LINE_LEN).then_some("is longer than 16 MiB")
    }
}
