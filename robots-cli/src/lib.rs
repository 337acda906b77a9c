//! The `robots` command, as a library so that the npm package can run the same code as wasm. It is not a
//! public interface, and may change in any release.

// A module imports only from those that stand above it here.
#[doc(hidden)]
pub mod analysis;
mod stream;

#[doc(hidden)]
#[cfg_attr(target_family = "wasm", path = "host/node.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "host/native.rs")]
pub mod host;

mod status;

mod output;

mod doubts;
mod findings;
mod gzip;
mod input;
mod lines;
mod options;
mod requests;
mod skipped;
mod tally;

mod files;
mod generated;
mod loaded;
mod sitemap;

mod queries;

mod commands;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;
use commands::{build, check, compile, crawlers, diff, explain, guard, inspect, lint, usage};

/// Check URLs against a robots.txt, compile it, lint it, and see what a change does.
#[derive(Parser)]
#[command(
    name = "robots",
    version,
    after_help = "\
Examples:
  robots check robots.txt https://example.com/cart --agent Googlebot
  robots lint robots.txt
  robots diff old.txt robots.txt

`-` in place of a file is standard input. Every command exits with 2 on an error."
)]
enum Command {
    Check(check::Args),
    Usage(usage::Args),
    Compile(compile::Args),
    Build(build::Args),
    Lint(lint::Args),
    Explain(explain::Args),
    Diff(diff::Args),
    Inspect(inspect::Args),
    Guard(guard::Args),
    Crawlers(crawlers::Args),
}

/// Runs a command line, whose first word is the program's name, and returns its exit code.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Command::try_parse_from(arguments) {
        Ok(command) => command,
        Err(reply) => {
            let mut stream =
                if reply.use_stderr() { host::styled_stderr() } else { host::styled_stdout() };
            // With the stream gone, there is nowhere left to report to.
            let _ = write!(stream, "{}", reply.render().ansi());
            return reply.exit_code() as u8;
        }
    };
    let mut out = output::Output::new();
    let status = match command {
        Command::Check(args) => check::run(&args, &mut out),
        Command::Usage(args) => usage::run(&args, &mut out),
        Command::Guard(args) => guard::run(&args, &mut out),
        Command::Crawlers(args) => crawlers::run(&args, &mut out),
        Command::Compile(args) => compile::run(&args, &mut out),
        Command::Build(args) => build::run(&args, &mut out),
        Command::Lint(args) => lint::run(&args, &mut out),
        Command::Explain(args) => explain::run(&args, &mut out),
        Command::Diff(args) => diff::run(&args, &mut out),
        Command::Inspect(args) => inspect::run(&args, &mut out),
    };
    let status = status.and_then(|status| Ok(out.flush().map(|()| status)?));
    status.unwrap_or_else(|error| output::fail(&error)) as u8
}
