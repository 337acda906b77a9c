//! `robots check`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use robots_compile::internal::text::visible_field;
use robots_core::Rule;

use crate::loaded::{self, Loaded};
use crate::options::Building;
use crate::output::{self, Output};
use crate::queries::Queries;
use crate::status::Status;

/// Say whether a crawler may fetch each URL
#[derive(clap::Args)]
#[command(after_help = "\
Prints `allow|disallow<TAB>line or -<TAB>url` for each URL. Exits with 0 if every verdict is
the expected one, 1 if not, and 2 on an error or if there is no URL. If the output is closed
before all URLs are read, it stops and exits with 141 in place of 0. A table of sites gives
`unknown` for an origin that it lacks, which is never the expected verdict.

Examples:
  robots check robots.txt /shop https://example.com/cart --agent Googlebot
  robots check robots.txt --expect disallow < private-urls.txt
  robots check dist/robots.txt --sitemap dist --agent Googlebot
  robots check robots.txt --sitemap sitemap.xml.gz --agent Googlebot
  robots check --joined ai.txt robots.txt --sitemap sitemap.xml --agent bingbot")]
pub struct Args {
    /// The robots.txt, or a table from `robots compile`
    #[arg(value_name = "FILE|TABLE")]
    file: PathBuf,
    #[command(flatten)]
    queries: Queries,
    /// Take every argument as a file of one site, and name a rule's file before its line; the URLs come
    /// from --sitemap or standard input
    #[arg(long)]
    joined: bool,
    /// The verdict that every URL should get
    #[arg(long, value_enum, default_value = "allow")]
    expect: Verdict,
    #[command(flatten)]
    building: Building,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Verdict {
    Allow,
    Disallow,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let mut files = vec![args.file.clone()];
    let mut queries = args.queries.clone();
    queries.reports_blocked_sitemaps = true;
    if args.joined {
        files.extend(queries.take_arguments());
    }
    files.iter().try_for_each(|file| queries.check_input(file))?;
    let (table, names) =
        loaded::table(&files, &args.building, |it| queries.with_agent(it).explain(true))?;
    let place = |rule: Rule<'_>| match names.get(rule.file()).filter(|_| names.len() > 1) {
        Some(name) => format!("{name}:{}", rule.line()),
        None => rule.line().to_string(),
    };
    let loaded = Loaded::new(&table, &args.file)?;
    let answer = |name: &[u8], url: &[u8], out: &mut Output| {
        let agent = loaded.agent(name, url)?;
        let allows = agent.map(|agent| agent.allows(url));
        let rule = agent.and_then(|agent| agent.explainer()?.rule_for(url));
        let line = rule.map_or("-".to_owned(), place);
        writeln!(
            out,
            "{}\t{line}\t{}",
            allows.map_or("unknown", output::verdict),
            visible_field(url)
        )?;
        Ok(if allows == Some(args.expect == Verdict::Allow) {
            Status::Clean
        } else {
            Status::Found
        })
    };
    queries.answer(&loaded, out, answer)
}
