//! `robots crawlers`.

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::access::{self, Access};
use anyhow::{Result, ensure};
use robots_build::{ErrorKind, Guard, Lints};
use robots_compile::internal::crawlers::{self, Crawler};
use robots_compile::internal::resolve::Site;
use robots_core::Group;
use robots_core::internal::index::Reach;
use robots_core::internal::{named_agents, reach_of};

use crate::analysis::diff::MAX_NAMES;
use crate::input;
use crate::options::Guarding;
use crate::output::{self, Output};
use crate::status::Status;

/// List the known crawlers, and what a site lets each of them fetch
#[derive(clap::Args)]
#[command(after_help = "\
Prints `name<TAB>kind<TAB>operator<TAB>other spellings<TAB>documentation` for each crawler. Given
files, it adds what the crawler may fetch (all, some or nothing) and whether a guard enforces that
(enforced, exempt, or unenforceable if no header has the name). `--crawlers` picks kinds and names.
With --named, the last column is `narrow` for a name that is found only at a header's start or after
`compatible;`; give such a name to `--crawlers` if its crawler sends it elsewhere.

Examples:
  robots crawlers
  robots crawlers robots.txt --crawlers ai-training,ai-search,ai-user | grep -v nothing")]
pub struct Args {
    /// A site's robots.txt; with several, each group ends with its file
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List the names that the files have, in place of the known crawlers
    #[arg(long, requires = "files")]
    named: bool,
    #[command(flatten)]
    table: Guarding,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let compiler = args.table.compiler().warning_by_default();
    let sources = input::sources(&args.files)?;
    if args.named {
        let names = Site::new(&compiler.parse(&sources)?, compiler.options()).agents.len();
        ensure!(
            names <= MAX_NAMES,
            "the files name more than the limit of {MAX_NAMES} crawlers for --named"
        );
    }
    // A file that is not a robots.txt still has an answer here, so it gets a warning and not an error.
    let compiled = compiler.compile_guard(&sources).or_else(|error| match error.kind() {
        ErrorKind::WrongContent => compiler.clone().lints(Lints::Allow).compile_guard(&sources),
        _ => Err(error),
    })?;
    output::mention(&compiled);
    let guard = compiled.guard().expect("compiled for a guard");
    let rows = if args.named { named_in(guard) } else { listed(&compiler.options().crawlers) };
    let access =
        access::of_each(&compiler, &sources, &Vec::from_iter(rows.iter().map(|row| row.name)))?;

    for (Row { name, crawler, reach }, access) in rows.into_iter().zip(access) {
        let [kind, operator, documentation] =
            crawler.map_or(["-"; 3], |it| [it.kind, it.operator, it.documentation]);
        let others = crawler.iter().flat_map(Crawler::spellings).map(|it| it.name);
        let others = Vec::from_iter(others.filter(|it| !it.eq_ignore_ascii_case(name))).join(",");
        let others = if others.is_empty() { "-" } else { &others };
        write!(out, "{name}\t{kind}\t{operator}\t{others}\t{documentation}")?;
        if !sources.is_empty() || !compiler.options().block.is_empty() {
            let fetches = match access {
                Access::All => "all",
                Access::Some => "some",
                Access::Nothing => "nothing",
                Access::Undecided => "undecided",
            };
            let enforcement = match reach {
                _ if crawler.is_some_and(|it| !it.is_sent) => "unenforceable",
                Reach::Never => "unenforceable",
                _ if guard.exempts(name) => "exempt",
                Reach::Plain => "narrow",
                _ => "enforced",
            };
            write!(out, "\t{fetches}\t{enforcement}")?;
        }
        writeln!(out)?;
    }
    Ok(Status::Clean)
}

struct Row<'n> {
    name: &'n str,
    /// Its row in the list, if it has one.
    crawler: Option<Crawler>,
    reach: Reach,
}

/// The crawlers of the list that `wanted` picks. Each is found wherever it sends its name.
fn listed(wanted: &[String]) -> Vec<Row<'static>> {
    let is_wanted =
        |it: &Crawler| wanted.is_empty() || wanted.iter().any(|word| it.is_meant_by(word));
    let row = |it: Crawler| Row { name: it.name(), crawler: Some(it), reach: Reach::Distinctive };
    crawlers::all().filter(is_wanted).map(row).collect()
}

/// The names of the files, in alphabetical order.
fn named_in(guard: Guard<'_>) -> Vec<Row<'_>> {
    let named = named_agents(guard.robots()).filter(|agent| agent.group() == Group::Named);
    let mut rows = Vec::from_iter(named.filter_map(|agent| {
        let name = agent.name()?;
        let reach = if name.starts_with("__usage_") { Reach::Never } else { reach_of(agent) };
        Some(Row { name, crawler: crawlers::find(name), reach })
    }));
    rows.sort_by_key(|row| row.name.to_ascii_lowercase());
    rows
}
