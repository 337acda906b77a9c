//! `robots diff`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use crate::analysis::diff::{
    self, Change, Diff, Flips, Outcome, RecordChange, RuleText, UsageChange,
};
use anyhow::{Result, bail};
use robots_build::internal::work::WORK_LIMIT;
use robots_compile::internal::crawlers;
use robots_compile::internal::text::{excerpt, visible};
use robots_core::internal::usage::LABELS;
use serde_json::{Value, json};

use crate::doubts::{self, Doubts};
use crate::input;
use crate::options::Reading;
use crate::output::Output;
use crate::status::Status;

/// Show what changes in meaning between two files, with URLs that flip
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 0 if it is proved that nothing changes, 1 if something does, and 2 on an error or if
the work limit leaves it undecided. The agent `*` stands for every name that neither file has.

Examples:
  robots diff old.txt robots.txt
  robots diff --old old/ai.txt old/robots.txt --new ai.txt robots.txt --agent search,GPTBot
  git show main:robots.txt | robots diff - robots.txt --agent Googlebot --format json")]
pub struct Args {
    /// The robots.txt before the change
    #[arg(value_name = "OLD", required_unless_present = "old", requires = "new_file")]
    old_file: Option<PathBuf>,
    /// The robots.txt after it
    #[arg(value_name = "NEW")]
    new_file: Option<PathBuf>,
    /// In place of OLD: the site's files before the change, joined as a build joins them
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "new", conflicts_with = "old_file")]
    old: Vec<PathBuf>,
    /// In place of NEW: its files after the change
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "old", conflicts_with = "old_file")]
    new: Vec<PathBuf>,
    /// What `block` was before the change, if not the same as --block
    #[arg(long, value_name = "BLOCK", value_delimiter = ',')]
    old_block: Option<Vec<String>>,
    /// Compare only for these crawlers and kinds, with commas between them
    #[arg(long, value_name = "NAME")]
    agent: Vec<String>,
    /// Exit with 0 if the only change is that sitemaps are added
    #[arg(long)]
    allow_new_sitemaps: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The most steps that the search may take
    #[arg(long, value_name = "STEPS", default_value_t = WORK_LIMIT)]
    work_limit: u64,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let paths = [(&args.old_file, &args.old), (&args.new_file, &args.new)]
        .map(|(one, several)| Vec::from_iter(one.iter().chain(several)));
    input::check_one_dash(paths.concat())?;
    let agents = agents(args);
    let [old, new] = paths.map(|paths| {
        paths.iter().map(|path| input::source_to_analyse(path)).collect::<Result<Vec<_>>>()
    });
    let compiler = args.reading.compiler_after_notices();
    let mut old_compiler = compiler.clone();
    if let Some(block) = &args.old_block {
        old_compiler.options_mut().block =
            block.iter().filter(|it| !it.is_empty()).cloned().collect();
        old_compiler.options().block.iter().for_each(|word| doubts::typo("--old-block", word));
    }
    let diff =
        diff::of_sites([(&old_compiler, &old?), (&compiler, &new?)], &agents, args.work_limit)?;
    match args.format {
        Format::Text => print(&diff, out)?,
        Format::Json => out.json(&to_json(&diff))?,
    }
    match diff.outcome() {
        Outcome::Same => Ok(Status::Clean),
        Outcome::Different if args.allow_new_sitemaps && only_adds_sitemaps(&diff) => {
            Ok(Status::Clean)
        }
        Outcome::Different => Ok(Status::Found),
        Outcome::Undecided => {
            out.flush()?;
            let limit = args.work_limit;
            bail!("undecided: no difference was found or ruled out within --work-limit {limit}")
        }
    }
}

/// The words of `--agent`. A header is one word, whatever commas it has.
fn agents(args: &Args) -> Vec<String> {
    let words = args
        .agent
        .iter()
        .flat_map(|given| given.split(move |it| it == ',' && !given.contains('(')));
    let words = Vec::from_iter(words.map(|it| it.trim().to_owned()));
    let mut doubts = Doubts::new(args.reading.dialect());
    for word in words.iter().filter(|word| !crawlers::is_kind(word)) {
        doubts.agent(word.as_bytes());
        doubts::typo("--agent", word);
    }
    words
}

fn only_adds_sitemaps(diff: &Diff) -> bool {
    diff.agents.is_empty() && diff.records.iter().all(|it| it.is_added && it.key == "Sitemap")
}

fn print(diff: &Diff, out: &mut Output) -> io::Result<()> {
    if diff.outcome() == Outcome::Same {
        return writeln!(out, "no change in meaning");
    }
    for (names, change) in &diff.agents {
        writeln!(out, "User-agent: {}", Vec::from_iter(names.iter().map(excerpt)).join(", "))?;
        print_flips("now disallowed", &change.now_disallowed, out)?;
        print_flips("now allowed", &change.now_allowed, out)?;
        if let Some(delays) = change.delays {
            let seconds = |delay: Duration| format!("{} s", delay.as_secs_f64());
            let [old, new] = delays.map(|delay| delay.map_or("none".to_owned(), seconds));
            writeln!(out, "  Crawl-delay: {old} -> {new}")?;
        }
        for UsageChange { number, preferences: [old, new], url } in &change.usage {
            writeln!(out, "  {}: {old} -> {new}: {}", LABELS[*number], excerpt(url))?;
        }
        print_records(&change.records, out)?;
        if is_undecided(change) {
            writeln!(out, "  undecided: the search did not finish, so other URLs may flip")?;
        }
    }
    if !diff.records.is_empty() {
        writeln!(out, "The whole file")?;
    }
    print_records(&diff.records, out)
}

fn is_undecided(change: &Change) -> bool {
    change.now_allowed.is_undecided || change.now_disallowed.is_undecided
}

fn print_flips(direction: &str, flips: &Flips, out: &mut Output) -> io::Result<()> {
    for flip in &flips.examples {
        writeln!(out, "  {direction}: {}", excerpt(&flip.url))?;
        for (side, rule) in [("old", &flip.old), ("new", &flip.new)] {
            match rule {
                Some(RuleText { file: None, line, text }) => {
                    writeln!(out, "    {side}: line {line}: {}", excerpt(text))?
                }
                Some(RuleText { file: Some(file), line, text }) => {
                    writeln!(out, "    {side}: {file}:{line}: {}", excerpt(text))?
                }
                None => writeln!(out, "    {side}: no rule matches")?,
            }
        }
    }
    if flips.has_more {
        writeln!(out, "  {direction}: more URLs, through other rules")?;
    }
    Ok(())
}

fn print_records(changes: &[RecordChange], out: &mut Output) -> io::Result<()> {
    changes.iter().try_for_each(|change| {
        writeln!(out, "  {} {}: {}", action(change), change.key, excerpt(&change.value))
    })
}

fn action(change: &RecordChange) -> &'static str {
    if change.is_added { "added" } else { "removed" }
}

fn usage_json(change: &UsageChange) -> Value {
    let [old, new] = change.preferences.map(|preference| preference.to_string());
    let url = String::from_utf8_lossy(&change.url);
    json!({ "use": LABELS[change.number], "old": old, "new": new, "url": url })
}

fn to_json(diff: &Diff) -> Value {
    let records = |changes: &[RecordChange]| -> Value {
        let one = |it| json!({ "change": action(it), "key": it.key, "value": visible(&it.value) });
        changes.iter().map(one).collect()
    };
    let examples = |flips: &Flips| -> Value {
        let rule = |rule: &Option<RuleText>| {
            rule.as_ref().map(|it| match &it.file {
                None => json!({ "line": it.line, "text": it.text }),
                Some(file) => json!({ "file": file, "line": it.line, "text": it.text }),
            })
        };
        (flips.examples.iter())
            .map(|it| json!({ "url": String::from_utf8_lossy(&it.url), "old": rule(&it.old), "new": rule(&it.new) }))
            .collect()
    };
    let agents = diff.agents.iter().map(|(names, change)| {
        let delays = change.delays.map(|delays| delays.map(|it| it.map(|it| it.as_secs_f64())));
        let mut value = json!({
            "names": names,
            "now_disallowed": examples(&change.now_disallowed),
            "now_allowed": examples(&change.now_allowed),
            "more": change.now_disallowed.has_more || change.now_allowed.has_more,
            "undecided": is_undecided(change),
            "crawl_delay": delays.map(|[old, new]| json!({ "old": old, "new": new })),
            "records": records(&change.records),
        });
        if !change.usage.is_empty() {
            value["usage"] = change.usage.iter().map(usage_json).collect();
        }
        value
    });
    let result = match diff.outcome() {
        Outcome::Same => "same",
        Outcome::Different => "different",
        Outcome::Undecided => "undecided",
    };
    json!({ "result": result, "agents": Value::from_iter(agents), "records": records(&diff.records) })
}
