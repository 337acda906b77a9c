//! Standard output, and messages on standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use robots_build::Compiled;
use robots_build::lint::Finding;
use robots_compile::internal::text::excerpt;
use serde_json::Value;

use crate::host;
use crate::status::Status;

/// How many of a file's lints `check` and `compile` mention.
const MAX_MENTIONED: usize = 10;

/// Buffered standard output. A closed pipe is not an error, so that a command can finish its work and
/// give the answer in its exit code.
pub struct Output {
    stdout: BufWriter<Box<dyn Write>>,
    pub is_closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::new(host::stdout()), is_closed: false }
    }

    /// Writes a paragraph that has ANSI colours, in the form that the terminal takes, if any.
    pub fn styled(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        let result = writeln!(host::styled_stdout(), "{text}\n");
        self.unless_closed(result, ())
    }

    pub fn json(&mut self, value: &Value) -> io::Result<()> {
        writeln!(self, "{value:#}")
    }

    fn unless_closed<T>(&mut self, result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(instead)
            }
            result => result,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = if self.is_closed { Ok(bytes.len()) } else { self.stdout.write(bytes) };
        self.unless_closed(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.stdout.flush();
        self.unless_closed(result, ())
    }
}

fn say(style: Style, level: &str, message: impl Display) {
    // With standard error gone, there is nowhere left to report to.
    let _ = writeln!(host::styled_stderr(), "{style}{level}{style:#}: {message}");
}

pub fn fail(error: &anyhow::Error) -> Status {
    // The compiler's message has its cause in it already.
    let own = error.chain().position(|cause| cause.is::<robots_build::Error>());
    let causes = error.chain().take(own.map_or(usize::MAX, |at| at + 1)).map(|it| it.to_string());
    say(AnsiColor::Red.on_default().bold(), "error", Vec::from_iter(causes).join(": "));
    Status::Failed
}

pub fn warn(message: impl Display) {
    say(AnsiColor::Yellow.on_default().bold(), "warning", message);
}

/// Warns that the input has several hosts. `start` begins the sentence, as "the log has" does.
pub fn warn_of_several_hosts(start: &str, hosts: &BTreeSet<Vec<u8>>) {
    if let [first, second] = &Vec::from_iter(hosts.iter().take(2).map(excerpt))[..] {
        warn(format_args!(
            "{start} several hosts, such as {first} and {second}, and a robots.txt holds only for its own"
        ));
    }
}

/// A line of a summary, on standard error.
pub fn remark(message: impl Display) {
    let _ = writeln!(host::styled_stderr(), "{message}");
}

pub fn hint(message: impl Display) {
    say(AnsiColor::Cyan.on_default().bold(), "hint", message);
}

/// A line for each of the first findings of a build.
pub fn mention(compiled: &Compiled) {
    compiled.notices().iter().for_each(warn);
    mention_findings(compiled.warnings());
}

pub fn mention_findings(findings: &[Finding]) {
    for finding in findings.iter().take(MAX_MENTIONED) {
        let at = finding.location();
        let place = format!("{}:{}:{}", at.file(), at.line(), at.column());
        warn(format_args!(
            "{place}: {}; {} [{}]",
            finding.message(),
            finding.help(),
            finding.lint()
        ));
    }
    if findings.len() > MAX_MENTIONED {
        hint(format_args!("`robots lint` lists these and {} more", findings.len() - MAX_MENTIONED));
    }
}

pub fn verdict(allows: bool) -> &'static str {
    if allows { "allow" } else { "disallow" }
}
