//! `robots lint`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use robots_build::internal::FileKind;
use robots_build::lint::{Level, Lint};
use robots_build::{Compiler, Source};

use crate::options::Reading;
use crate::output::{self, Output};
use crate::status::Status;
use crate::{analysis, files, findings, host, input};

/// Find rules that are lost, dead or misread
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 0 if no finding is as grave as --fail-on, 1 if one is, and 2 on an error.

Examples:
  robots lint robots.txt
  robots lint robots.txt --fail-on error --format github
  robots lint robots.txt --fix
  robots lint --joined ai.txt robots.txt
  robots lint sites/*/robots.txt --format json
  robots lint robots.txt --allow google-name,duplicate-rule")]
pub struct Args {
    /// Each is linted on its own, unless --joined is given
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Lint the files as one site, as a build joins them, to find rules that another file cancels
    #[arg(long)]
    joined: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The lowest level of finding that exits with 1
    #[arg(long, value_enum, default_value = "note", value_name = "LEVEL")]
    fail_on: FailOn,
    /// Show every finding as text, and not just the first few of each lint
    #[arg(long)]
    all: bool,
    /// First apply the fixes that are proved to change nothing, in either dialect
    #[arg(long)]
    fix: bool,
    /// Lints to leave out
    #[arg(long, value_name = "LINTS", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = lint_names())]
    allow: Vec<String>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// Annotations for a GitHub workflow
    Github,
    Sarif,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Note,
}

fn lint_names() -> Vec<&'static str> {
    Lint::ALL.iter().map(|lint| lint.name()).collect()
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    input::check_one_dash(&args.files)?;
    ensure!(
        !args.fix || !args.files.iter().any(|it| input::is_dash(it)),
        "--fix needs a file to write to"
    );
    // A rule that is dead in its own file may still be needed beside another's.
    ensure!(
        !(args.fix && args.joined),
        "--fix fixes each file on its own, so it does not go with --joined"
    );
    let compiler = args.reading.compiler_after_notices();
    let wants = |lint: Lint| !args.allow.iter().any(|name| name == lint.name());
    let mut status = Status::Clean;
    let mut found = Vec::new();
    for site in args.files.chunks(if args.joined { args.files.len() } else { 1 }) {
        let read = |file: &PathBuf| {
            let source = input::source_to_analyse(file)?;
            if args.fix { fix(&compiler, file, &source, wants) } else { Ok(source) }
        };
        match site.iter().map(read).collect::<Result<Vec<_>>>() {
            Ok(sources) => {
                found.extend(compiler.lint(&sources)?.into_iter().filter(|it| wants(it.lint())))
            }
            Err(error) => status = output::fail(&error),
        }
    }
    match args.format {
        Format::Text => findings::text(&found, args.all, out)?,
        Format::Json => out.json(&findings::json(&found))?,
        Format::Github => findings::github(&found, out)?,
        Format::Sarif => out.json(&findings::sarif(&found, &args.files))?,
    }
    out.flush()?;
    if let Some(file) = args.files.iter().find(|file| !args.joined && is_misnamed(file)) {
        let name = input::name_of(file);
        output::hint(format_args!(
            "crawlers look only for `/robots.txt`; serve {name} under that name"
        ));
    }
    let least = match args.fail_on {
        FailOn::Error => Level::Error,
        FailOn::Warning => Level::Warning,
        FailOn::Note => Level::Note,
    };
    let fails = found.iter().any(|finding| finding.level() >= least);
    Ok(status.max(if fails { Status::Found } else { Status::Clean }))
}

/// Fixes the file, and returns what it then holds.
fn fix(
    compiler: &Compiler,
    file: &Path,
    source: &Source,
    wants: impl Fn(Lint) -> bool,
) -> Result<Source> {
    let fixed = analysis::fix::fix(compiler, source, wants)?;
    let name = input::name_of(file);
    if fixed.count > 0 {
        ensure!(!host::is_read_only(file), "{name} is read-only, so --fix leaves it alone");
        files::replace(&[(file, &fixed.bytes)])?;
        output::remark(format_args!("{name}: fixed {}, with no change in meaning", fixed.count));
    }
    if fixed.is_cut_short {
        output::warn(format_args!(
            "{name}: some fixes are left, because proving them reached the work limit"
        ));
    }
    Ok(Source::new(source.name(), fixed.bytes))
}

fn is_misnamed(path: &Path) -> bool {
    host::kind(path) == Some(FileKind::File)
        && path.file_name().is_some_and(|name| name != "robots.txt")
}
