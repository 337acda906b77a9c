//! `robots explain`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use crate::analysis::explain::{self, Explanation, Use, explain};
use anyhow::Result;
use robots_build::internal::marked_lines;
use robots_build::internal::work::WORK_LIMIT;
use robots_compile::internal::text::excerpt;
use robots_core::Group;

use crate::doubts::Doubts;
use crate::input;
use crate::options::Reading;
use crate::output::{Output, verdict};
use crate::status::Status;

/// How many of the `User-agent` lines of a group are shown.
const MAX_GROUP_LINES: usize = 10;

/// Show which group and which rules decide a URL
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 0 whatever the verdict is.

Examples:
  robots explain robots.txt /shop/cart?item=7 --agent Googlebot-Image")]
pub struct Args {
    /// The robots.txt
    file: PathBuf,
    /// A path or a URL
    url: OsString,
    /// The crawler's name, or its User-Agent header
    #[arg(long, value_name = "NAME", default_value = "*")]
    agent: String,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let url = args.url.as_encoded_bytes();
    let compiler = args.reading.compiler_after_notices().agent(&args.agent);
    let explanation = explain(&compiler, &[input::source_to_analyse(&args.file)?], url)?;
    let mut doubts = Doubts::new(args.reading.dialect());
    doubts.agent(args.agent.as_bytes());
    doubts.url(url)?;

    writeln!(out, "{}: {}\n", verdict(explanation.allows), excerpt(&explanation.path))?;
    match explanation.reading {
        explain::Reading::AsSent => {}
        explain::Reading::AsRequested => {
            writeln!(out, "an HTTP client requests that path for {}\n", excerpt(url))?
        }
        explain::Reading::Unknown => {
            writeln!(out, "an HTTP client would rewrite it, and it is too long to tell how")?;
            return Ok(Status::Clean);
        }
    }
    let lines = explanation.group_lines.iter().take(MAX_GROUP_LINES).map(|line| (line, ""));
    out.styled(&marked_lines(&why_this_group(&explanation), &Vec::from_iter(lines)))?;

    if explanation.is_exempt {
        writeln!(out, "/robots.txt is always allowed, whatever the rules say")?;
    }
    match explanation.matches.first() {
        None if explanation.is_cut_short => {}
        None => writeln!(out, "no rule matches, so the URL is allowed")?,
        Some(winner) => {
            writeln!(out, "matching rules, by priority (the longest wins; Allow wins a tie):")?;
            for found in &explanation.matches {
                let line = found.location.line();
                let text = found.location.excerpt().trim();
                writeln!(out, "  line {line}, length {}: {text}", found.length)?;
            }
            if !explanation.is_exempt {
                writeln!(out)?;
                let heading = format!("line {} wins", winner.location.line());
                out.styled(&marked_lines(&heading, &[(&winner.location, verdict(winner.allows))]))?;
            }
        }
    }
    if !explanation.uses.is_empty() {
        writeln!(out, "what the content may be used for:")?;
    }
    for found in &explanation.uses {
        writeln!(out, "  {}={}: {}", found.label, found.preference, why_this_use(found))?;
    }
    if explanation.is_cut_short {
        writeln!(out, "weaker rules were not tried: the limit of {WORK_LIMIT} steps was reached")?;
    }
    Ok(Status::Clean)
}

fn why_this_use(found: &Use) -> String {
    let Some((at, said)) = &found.decided_by else {
        return "no line speaks of it".to_owned();
    };
    let but = if *said == found.preference { "" } else { " (but the URL may not be fetched)" };
    format!("line {}: {}{but}", at.line(), at.excerpt().trim())
}

fn why_this_group(explanation: &Explanation) -> String {
    let name = match explanation.name.as_str() {
        "*" => "this crawler".to_owned(),
        name => excerpt(name),
    };
    let obeys = explanation.obeys.as_deref().map(excerpt).unwrap_or_default();
    let why = match explanation.group {
        Group::Named => return format!("{name} has a group of its own, so `*` does not apply"),
        Group::Family => format!("it follows {obeys}, which leads its family"),
        Group::Default => "the group of `*` applies".to_owned(),
        Group::Exempt => "it is known to ignore `*`, so no group applies".to_owned(),
        _ => "there is no group for `*`, so none applies".to_owned(),
    };
    format!("the file does not name {name}: {why}")
}
