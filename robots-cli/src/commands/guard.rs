//! `robots guard`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use robots_build::{Compiled, Compiler, ErrorKind, Source, WrongContent};
use robots_compile::internal::text::visible_field;
use robots_core::Decision;

use crate::analysis::access::{self, Access};
use crate::options::Guarding;
use crate::output::{self, Output};
use crate::requests::{self, Entry, Request};
use crate::skipped::Skipped;
use crate::status::Status;
use crate::tally::Tally;
use crate::{gzip, host, input, lines};

/// The options that only shape a stored table. They are taken, so that a build's options can be pasted.
const FOR_TABLES: [&str; 7] =
    ["layout", "prefilter", "explain", "usage", "records", "sitemaps", "origin"];

/// Replay requests against a guard, to see whom it would refuse
#[derive(clap::Args)]
#[command(after_help = "\
Reads a log from standard input, plain or gzipped: the combined format of nginx and Apache, the JSON lines
of Caddy or of Cloudflare's Logpush, or `HEADER<TAB>URL` lines. A stray line is skipped and counted.
Prints `pass|refuse<TAB>crawler or -<TAB>file:line or -<TAB>url` for each request. A summary follows on
standard error: the totals of each crawler, the refusals by rule, those that are likely to hurt, and
the robots that it does not know. Exits with 0 whatever is refused.

Examples:
  robots guard robots.txt --block ai-training < access.log > /dev/null
  robots guard robots.txt --block ai-training --enforce ai-search --open /ads.txt < access.log
  robots guard ai.txt robots.txt --exempt search --crawlers FooBot < requests.tsv")]
#[command(mut_args(|flag| {
    let name = flag.get_id().as_str();
    let does_not_apply = FOR_TABLES.contains(&name) || ["agent", "aliases"].contains(&name);
    flag.hide(does_not_apply)
}))]
pub struct Args {
    /// The robots.txt; with several, each group ends with its file
    #[arg(value_name = "FILE", required_unless_present = "block")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    table: Guarding,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let is_taken = args.files.iter().any(|file| input::is_dash(file));
    ensure!(!is_taken, "the requests are on standard input, so give the robots.txt as a file");
    for flag in
        args.table.typed.iter().filter(|flag| FOR_TABLES.contains(&flag.trim_start_matches("no-")))
    {
        output::warn(format_args!("--{flag} has no effect, because it changes no decision"));
    }
    let compiler = args.table.compiler().warning_by_default();
    let (sources, compiled) = compile(&compiler, &args.files)?;
    output::mention(&compiled);
    let guard = compiled.guard().expect("compiled for a guard");

    let mut tally = Tally::default();
    let mut skipped = Skipped::default();
    let mut hosts = BTreeSet::new();
    let mut has_header = false;
    let mut judged = 0;
    let mut without_url = 0;
    let mut subrequests = 0;
    let stdin = || gzip::unpacked(host::stdin());
    let status = lines::answer_each("requests", stdin, out, |number, line, out| {
        let Request { header, url, host } = match line.and_then(requests::parse) {
            Ok(Entry::Request(request)) => request,
            Ok(Entry::Subrequest) => {
                subrequests += 1;
                return Ok(Status::Clean);
            }
            Ok(Entry::WithoutUrl) => {
                without_url += 1;
                return Ok(Status::Clean);
            }
            Err(fault) => {
                skipped.add(number, fault);
                return Ok(Status::Clean);
            }
        };
        has_header |= !header.is_empty();
        judged += 1;
        hosts.extend(host.filter(|_| hosts.len() < 2));
        let crawler = guard.robots().identify(&header).and_then(|crawler| crawler.name());
        if crawler.is_none() {
            tally.see_unknown(&header);
        }
        if let Decision::Refuse(refusal) = guard.decide(&header, &url) {
            let cause = refusal.file().zip(refusal.rule());
            let place = cause
                .map_or("-".into(), |(file, it)| format!("{}:{}", visible_field(file), it.line()));
            write!(out, "refuse\t{}\t{place}", refusal.crawler())?;
            tally.refuse(
                refusal.crawler(),
                place,
                refusal.rule().map_or("the path is too long", |rule| rule.text()),
            );
        } else {
            write!(out, "pass\t{}\t-", crawler.unwrap_or("-"))?;
            tally.pass(crawler);
        }
        writeln!(out, "\t{}", visible_field(url))?;
        Ok(Status::Clean)
    })?;
    if status == Some(Status::Interrupted) {
        return Ok(Status::Interrupted);
    }
    out.flush()?;
    skipped.report(judged + without_url + subrequests)?;
    ensure!(
        judged > 0,
        "no request to replay: give a log, or `HEADER<TAB>URL` lines, on standard input"
    );
    ensure!(
        has_header,
        "no request has a User-Agent header, so no crawler could be told from a browser"
    );
    if without_url > 0 {
        output::warn(format_args!(
            "{without_url} lines of the log ask for no URL, and are left out"
        ));
    }
    if subrequests > 0 {
        output::remark(format_args!(
            "{subrequests} subrequests of Cloudflare and its Workers are left out"
        ));
    }
    output::warn_of_several_hosts("the log has", &hosts);
    let refused = tally.refused();
    let access = access::of_each(&compiler, &sources, &refused)?;
    tally.print(|name| {
        refused.iter().zip(&access).any(|(it, access)| *it == name && *access == Access::Nothing)
    });
    Ok(Status::Clean)
}

/// The natural mistake is to give the log as one more file, so that gets its own advice.
fn compile(compiler: &Compiler, files: &[PathBuf]) -> Result<(Vec<Source>, Compiled)> {
    let advice = |name: &str| {
        format!("give a log on standard input, as in `robots guard robots.txt < {name}`")
    };
    let sources = input::sources(files).map_err(|error| {
        match error.downcast_ref::<robots_build::Error>().map(robots_build::Error::kind) {
            Some(ErrorKind::TooLarge) => anyhow!("{error}; {}", advice("access.log")),
            _ => error,
        }
    })?;
    match compiler.compile_guard(&sources) {
        Ok(compiled) => Ok((sources, compiled)),
        Err(error) => {
            let document = compiler.parse(&sources)?;
            let may_be_a_log = |content: WrongContent| content != WrongContent::Html;
            let log = document
                .files
                .iter()
                .find(|it| document.wrong_content(it).is_some_and(may_be_a_log));
            match log.map(|file| visible_field(file.name)) {
                Some(name) => Err(anyhow!("{name} is not a robots.txt; {}", advice(&name))),
                None => Err(error.into()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use robots_build::internal::specs;
    use robots_compile::internal::options::Concern;

    use super::*;

    #[test]
    fn the_options_for_tables_are_the_declared_ones() {
        // A guard refuses the first two, and the others can make it fail.
        let matter = ["agent", "aliases", "source_limit", "lints"];
        let declared = specs().filter(|spec| match spec.concern {
            Concern::Building | Concern::Table => !matter.contains(&spec.name),
            // Only `diff` finds a meaning in records.
            Concern::Meaning | Concern::Guard => spec.name == "records",
        });
        assert_eq!(Vec::from_iter(declared.map(|spec| spec.name)), FOR_TABLES);
    }
}
