//! Prints the findings of `robots lint`, for people and for other programs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use robots_build::internal::styled;
use robots_build::lint::{Finding, Level, Lint, Location};
use robots_compile::internal::text::visible;
use serde_json::{Value, json};

use crate::output::Output;

/// How many findings of one lint are shown as text, unless all are asked for.
const SHOWN_OF_EACH: usize = 3;

/// What is escaped in a segment of a URI.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The gravest come first, and the repeats of a lint are folded unless `shows_all`.
pub fn text(found: &[Finding], shows_all: bool, out: &mut Output) -> io::Result<()> {
    let mut totals: HashMap<Lint, usize> = HashMap::new();
    let mut numbered = Vec::from_iter(found.iter().map(|finding| {
        (finding, *totals.entry(finding.lint()).and_modify(|total| *total += 1).or_insert(1))
    }));
    numbered.sort_by_key(|(finding, _)| Reverse(finding.level()));
    for (finding, number) in numbered {
        let lint = finding.lint();
        let folded = totals[&lint] - number;
        if shows_all || number <= SHOWN_OF_EACH {
            out.styled(&styled(finding))?;
        }
        if !shows_all && number == SHOWN_OF_EACH && folded > 0 {
            writeln!(out, "… and {folded} more of `{lint}`; --all shows them\n")?;
        }
    }
    let counts = [Level::Error, Level::Warning, Level::Note].map(|level| {
        let count = found.iter().filter(|finding| finding.level() == level).count();
        format!("{count} {level}{}", if count == 1 { "" } else { "s" })
    });
    if found.is_empty() { Ok(()) } else { writeln!(out, "{}", counts.join(", ")) }
}

pub fn json(found: &[Finding]) -> Value {
    json!({ "findings": Value::from_iter(found.iter().map(to_json)) })
}

fn to_json(finding: &Finding) -> Value {
    let related = finding.related().map(|(location, label)| {
        let mut related = location_json(location);
        related["label"] = label.into();
        related
    });
    let mut value = location_json(finding.location());
    value["lint"] = finding.lint().name().into();
    value["level"] = finding.level().to_string().into();
    value["message"] = finding.message().into();
    value["help"] = finding.help().into();
    value["related"] = related.collect();
    value
}

fn location_json(at: &Location) -> Value {
    json!({ "file": at.file(), "line": at.line(), "column": at.column(), "excerpt": at.excerpt() })
}

/// Workflow commands. A runner turns each into an annotation.
pub fn github(found: &[Finding], out: &mut Output) -> io::Result<()> {
    // A finding's text has no line end, so only `%` and a property's separators could be misread.
    let escaped = |text: &str| text.replace('%', "%25");
    found.iter().try_for_each(|finding| {
        let at = finding.location();
        let lint = finding.lint();
        let level = if finding.level() == Level::Note {
            "notice".into()
        } else {
            finding.level().to_string()
        };
        let file = escaped(at.file()).replace(':', "%3A").replace(',', "%2C");
        let line = at.line();
        let column = at.column();
        let message = escaped(&sentence(finding));
        writeln!(out, "::{level} file={file},line={line},col={column},title={lint}::{message}")
    })
}

/// A log in SARIF 2.1.0.
pub fn sarif(found: &[Finding], files: &[PathBuf]) -> Value {
    // A finding has its file's name as text for people, and an address needs the bytes.
    let uris = HashMap::<_, _>::from_iter(
        files.iter().map(|it| (visible(&*it.to_string_lossy()), uri(it))),
    );
    let rules = Lint::ALL.iter().map(|lint| {
        json!({
            "id": lint.name(),
            "shortDescription": { "text": lint.description() },
            "fullDescription": { "text": format!("{} {}", lint.description(), meaning(lint.level())) },
            "help": { "text": format!("Each result says how to fix it. `--allow {lint}` leaves this lint out.") },
            "defaultConfiguration": { "level": lint.level().to_string() },
        })
    });
    let results = found.iter().map(|finding| {
        let place = |at: &Location| {
            let region = json!({
                "startLine": at.line(), "startColumn": at.column(), "endLine": at.line(), "endColumn": at.end_column(),
            });
            json!({ "artifactLocation": { "uri": uris.get(at.file()).cloned().unwrap_or_else(|| uri(Path::new(at.file()))) }, "region": region })
        };
        let related = finding.related().enumerate().map(|(id, (at, label))| {
            json!({ "id": id, "physicalLocation": place(at), "message": { "text": label } })
        });
        json!({
            "ruleId": finding.lint().name(),
            "level": finding.level().to_string(),
            "message": { "text": sarif_text(&sentence(finding)) },
            "locations": [{ "physicalLocation": place(finding.location()) }],
            "relatedLocations": Value::from_iter(related),
        })
    });
    let driver = json!({ "name": "robots", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules) });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(results),
        }],
    })
}

fn meaning(level: Level) -> &'static str {
    match level {
        Level::Error => "A rule is lost or misread.",
        Level::Warning => "The file may not do what was meant, or some crawlers read it otherwise.",
        Level::Note => "The file works, and could be tidier.",
    }
}

fn sentence(finding: &Finding) -> String {
    format!("{}; {}", finding.message(), finding.help())
}

/// In a SARIF message, braces mark placeholders and `[text](target)` is a link.
fn sarif_text(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
    } else {
        text
    }
}

fn uri(path: &Path) -> String {
    let parts =
        path.components().filter(|part| !matches!(part, Component::CurDir | Component::RootDir));
    let parts =
        parts.map(|part| percent_encode(part.as_os_str().as_encoded_bytes(), RESERVED).to_string());
    let scheme = if path.has_root() { "file:///" } else { "" };
    format!("{scheme}{}", Vec::from_iter(parts).join("/"))
}
