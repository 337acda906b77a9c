//! `User-agent` lines that name nobody, or somebody else.

use std::collections::HashSet;
use std::sync::LazyLock;

use robots_core::Dialect;
use robots_core::internal::name_run;

use super::report::Report;
use super::{Lint, residue};
use crate::crawlers::typos::{is_typo, letters_of};
use crate::crawlers::{self, KINDS};
use crate::parse::Line;
use crate::parse::key::Key;
use crate::resolve::usage::POLICY_AGENT;
use crate::resolve::{Site, names};
use crate::text::quoted;

super::kinds::declare! {
    /// One `User-agent` line lists several names.
    ///
    /// A line names one crawler, so only the first is read.
    ///
    /// ```robots
    /// User-agent: FooBot, BarBot
    /// Disallow: /
    /// ```
    AgentList = "agent-list": Error in Builds;

    /// A `User-agent` line gives no name.
    ///
    /// Names have no wildcards, so no crawler obeys this group.
    ///
    /// ```robots
    /// User-agent: *bot*
    /// Disallow: /
    /// ```
    UnusableName = "unusable-name": Error in Builds;

    /// A `User-agent` line names a kind of crawler.
    ///
    /// Kinds are words of this tool, and no crawler answers to one. Give the kind to the `block` option.
    ///
    /// ```robots
    /// User-agent: ai-training
    /// Disallow: /
    /// ```
    KindAsName = "kind-as-name": Error in Builds;

    /// Punctuation or an escape ends a name early, so that it names something else.
    ///
    /// Here the backslash ends it after `archive`, so archive.org_bot does not get the group.
    ///
    /// ```robots
    /// User-agent: archive\.org_bot
    /// Disallow: /
    /// ```
    CutName = "cut-name": Warning in Request;

    /// A name is a typo away from that of a known crawler.
    ///
    /// No crawler obeys the group. This lint does not report a file that also has the right spelling.
    ///
    /// ```robots
    /// User-agent: GTPBot
    /// Disallow: /
    /// ```
    MisspeltCrawler = "misspelt-crawler": Warning in Request;
}

/// The name of a known crawler, with its letters and digits in lower case for comparing.
struct Known {
    name: &'static str,
    letters: Vec<u8>,
}

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let names =
        crawlers::all().flat_map(|it| it.spellings()).map(|it| it.name).chain([POLICY_AGENT]);
    names.map(|name| Known { name, letters: letters_of(name) }).collect()
});

pub fn check(lines: &[Line], site: &Site<'_>, report: &mut Report<'_>) {
    let mut seen = HashSet::new();
    for line in lines.iter().filter(|line| line.fields.kind == Key::UserAgent) {
        if !residue::check(line, report)
            && let Some(name) = whole_name(line, report)
            && !check_kind(line, &name, report)
            && report.wants(Lint::MisspeltCrawler)
            && seen.insert(name.to_ascii_lowercase())
            // A file that has the right spelling too is covering every case on purpose.
            && let Some(meant) = meant_by(&name).filter(|meant| site.find(meant).is_none())
        {
            let message =
                format!("{} is not the name that {meant} answers to", quoted(name.as_bytes()));
            let help =
                format!("write `{meant}` if that crawler is meant; it then gets these rules");
            report.add_renaming(Lint::MisspeltCrawler, line, &message, &help);
        }
    }
}

/// Reports a name that is a kind of crawler, and returns whether it is.
fn check_kind(line: &Line, name: &str, report: &mut Report<'_>) -> bool {
    let spelt = name.to_ascii_lowercase().replace(['_', ' '], "-");
    // Old block lists have `archive` as the name of a program.
    let is_kind = KINDS.contains(&&*spelt) && spelt != "archive";
    if is_kind {
        let message = format!(
            "{} is a kind of crawler, and no crawler answers to it",
            quoted(name.as_bytes())
        );
        let help = format!(
            "name each crawler, as `robots crawlers --crawlers {spelt}` lists them, or use `block`"
        );
        report.add_renaming(Lint::KindAsName, line, &message, &help);
    }
    is_kind
}

/// The name that `line` gives. If it gives none, several or a cut one, that is reported instead.
fn whole_name(line: &Line, report: &mut Report<'_>) -> Option<String> {
    let span = line.fields.value;
    let value = &*names::as_typed(&report.document[span]);
    let Some(name) = names::in_file(value, Dialect::Standard) else {
        let message = "this line names no crawler, so nobody gets its group's rules through it";
        let help = "give a name in ASCII letters, or `*` alone; names have no wildcards";
        report.add_renaming(Lint::UnusableName, line, message, help);
        return None;
    };
    let run = name_run(value);
    let read = || quoted(name.as_bytes());
    match &value[run.len()..] {
        [b',' | b';', more @ ..] if more.iter().any(u8::is_ascii_alphabetic) => {
            let message = format!("only {} is read; a line names one crawler", read());
            report.add_renaming(
                Lint::AgentList,
                line,
                &message,
                "write a `User-agent` line for each",
            );
        }
        // A version, a remark or a possessive may follow a name.
        [b'/' | b'(' | b'\t', ..] | [b'+', b'(', ..] | [b'\'', b's', ..] => {
            return Some(name.into());
        }
        rest if !run.is_empty()
            && !run.ends_with(b" ")
            && rest.iter().any(u8::is_ascii_alphabetic) =>
        {
            let help = match rest {
                [b'\\' | b'%' | b'&', ..] => "write the name without another tool's escapes",
                _ => {
                    "a name has only letters, digits, `_`, `.`, `-` and spaces; check what the crawler answers to"
                }
            };
            report.add_renaming(
                Lint::CutName,
                line,
                &format!("this name is cut to {}", read()),
                help,
            );
        }
        _ => return Some(name.into()),
    }
    None
}

/// The known name that `name` is a typo of.
fn meant_by(name: &str) -> Option<&'static str> {
    if KNOWN.iter().any(|known| known.name.eq_ignore_ascii_case(name)) {
        return None;
    }
    let letters = letters_of(name);
    KNOWN.iter().find(|known| is_typo(&letters, &known.letters)).map(|known| known.name)
}
