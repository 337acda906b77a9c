//! Lines whose key is missing, misspelt or unknown.

use std::collections::HashSet;

use robots_compile::internal::options::Options;

use super::Lint;
use super::fix::Fix;
use super::report::{Report, and_more};
use crate::parse::key::{Key, SPELLINGS, among, known_records};
use crate::parse::{Document, Line, Span};
use crate::text::{quoted, starts_with_any_case};

super::kinds::declare! {
    /// A key is close to a known one.
    ///
    /// Crawlers skip the line. A few misspellings are accepted, but only by some crawlers.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallop: /admin/
    /// ```
    MisspeltKey = "misspelt-key": Error in Builds;

    /// A key means nothing to crawlers.
    ///
    /// Each such key is reported once. A key that is named in `records` counts as known.
    ///
    /// ```robots
    /// User-agent: *
    /// Forbid: /admin/
    /// ```
    UnknownKey = "unknown-key": Warning in Builds;

    /// No colon follows a key.
    ///
    /// A line of exactly two words is still read, though not by every crawler. Any other is skipped.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow /admin/
    /// ```
    MissingColon = "missing-colon": Error in Builds;

    /// A path or a URL stands alone on its line.
    ///
    /// Crawlers skip the line.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /admin/
    /// /cart/
    /// ```
    MissingKey = "missing-key": Error in Builds;

    /// Text is neither a comment nor `key: value`.
    ///
    /// Crawlers skip it. One finding counts all such lines.
    ///
    /// ```robots
    /// Rules for our shop
    /// User-agent: *
    /// Disallow: /cart
    /// ```
    UnreadableLine = "unreadable-line": Note in Request;

    /// The file has the markers of a merge conflict.
    ///
    /// A merge was not finished, and crawlers read both of its sides.
    ///
    /// ```robots
    /// User-agent: *
    /// <<<<<<< HEAD
    /// Disallow: /a
    /// =======
    /// Disallow: /b
    /// >>>>>>> main
    /// ```
    ConflictMarker = "conflict-marker": Error in Builds;

    /// A `Noindex` line does nothing.
    ///
    /// Google has ignored this key since 2019.
    ///
    /// ```robots
    /// User-agent: *
    /// Noindex: /drafts/
    /// ```
    IgnoredNoindex = "ignored-noindex": Warning in Request;
}

pub fn check(lines: &[Line], options: &Options, report: &mut Report<'_>) {
    let document = report.document;
    let mut unknown_keys = HashSet::new();
    let mut prose = Vec::new();
    let mut markers = Vec::new();
    check_noindex(lines, report);
    for (position, line) in lines.iter().enumerate() {
        let fields = line.fields;
        let key = &document[fields.key];
        let content = &document[fields.content];
        if is_conflict_marker(content) || (content == b"=======" && !markers.is_empty()) {
            markers.push(line);
        } else if let Some(spelling) = fields.kind.spelling() {
            check_known(line, spelling, report);
        } else if fields.kind == Key::Other
            && (among(key, known_records()).is_some() || options.record_number(key).is_some())
        {
            continue;
        } else if let Some(spelling) = key_without_colon(content) {
            let message = format!("no colon follows `{spelling}`, so the line is skipped");
            let span = fields.content.part(0..spelling.len());
            // The colon takes the place of any other sign, as in `Disallow=/a`.
            let value = content[spelling.len()..].trim_ascii_start();
            let ([b'=' | b';', value @ ..] | value) = value;
            let edited = [spelling.as_bytes(), b":", value].concat();
            let help = format!("write `{spelling}:`");
            report.add_rewrite(Lint::MissingColon, (line, span), &message, (&help, &edited));
        } else if is_bare_address(content) {
            let message = "a path or a URL without a key is skipped";
            let help = "start the line with `Disallow:`, `Allow:` or `Sitemap:`";
            report.add(Lint::MissingKey, line, fields.content, message, help);
        } else if let Some(spelling) = closest_key(key).filter(|_| fields.kind == Key::Other) {
            let message = format!("{} is not a key, so the line is skipped", quoted(key));
            let edit = (&*format!("write `{spelling}`"), spelling);
            report.add_edit(Lint::MisspeltKey, (line, fields.key), &message, edit);
        } else if !fields.has_colon || !key.iter().all(is_key_byte) {
            prose.push(line);
        } else if report.wants(Lint::UnknownKey) && unknown_keys.insert(key.to_ascii_lowercase()) {
            let message = format!("{} is not a known key, so its lines do nothing", quoted(key));
            let help = match is_between_agents(&lines[..position], &lines[position + 1..]) {
                true => {
                    "name the key in `records`; without the line, the agents around it share delays and records"
                }
                false => "remove the line, start it with `#`, or name the key in `records`",
            };
            report.add(Lint::UnknownKey, line, fields.key, &message, help);
        }
    }
    if let Some(line) = markers.first() {
        let message = "this is a marker of a merge conflict, and crawlers read both of its sides";
        report.add(Lint::ConflictMarker, line, line.fields.content, message, "finish the merge");
    }
    if let Some(line) = prose.first() {
        let message = format!("this line is skipped{}", and_more(prose.len(), "line"));
        let help = "write `key: value`, or start a comment with `#`";
        report.add(Lint::UnreadableLine, line, line.fields.content, &message, help);
    }
}

/// Whether `line` is skipped, though it was meant to be a `User-agent` line.
pub fn is_broken_agent(document: &Document, line: &Line) -> bool {
    let fields = line.fields;
    let misspelt = || closest_key(&document[fields.key]).filter(|_| fields.kind == Key::Other);
    fields.kind.spelling().is_none()
        && key_without_colon(&document[fields.content]).or_else(misspelt) == Some("User-agent")
}

/// A marker has exactly seven equal signs. That tells it from most rulers and arrows in a drawing.
fn is_conflict_marker(content: &[u8]) -> bool {
    let signs = [b"<<<<<<<", b">>>>>>>", b"|||||||"];
    signs.iter().any(|it| matches!(content.strip_prefix(*it), Some([] | [b' ', ..])))
}

fn check_noindex(lines: &[Line], report: &mut Report<'_>) {
    let document = report.document;
    let mut found =
        lines.iter().filter(|line| document[line.fields.key].eq_ignore_ascii_case(b"Noindex"));
    if report.wants(Lint::IgnoredNoindex)
        && let Some(line) = found.next()
    {
        let message = format!(
            "Google has ignored `Noindex` since 2019, so the pages stay in search{}",
            and_more(found.count() + 1, "line")
        );
        let help = "send `X-Robots-Tag: noindex` or a meta tag with those pages, and leave them open to crawlers";
        report.add(Lint::IgnoredNoindex, line, line.fields.key, &message, help);
    }
}

/// Reports a misspelt key or a missing colon that this parser and Google's accept, but others do not.
fn check_known(line: &Line, spelling: &'static str, report: &mut Report<'_>) {
    let span = line.fields.key;
    let key = &report.document[span];
    if !key.eq_ignore_ascii_case(spelling.as_bytes()) {
        let message = format!("{} is read as `{spelling}`, but not by every crawler", quoted(key));
        report.add(Lint::MisspeltKey, line, span, &message, &format!("write `{spelling}`"));
        report.fixes.push(Fix::replace(Lint::MisspeltKey, span, spelling));
    } else if !line.fields.has_colon {
        let message = format!("no colon follows `{spelling}`, so some crawlers skip the line");
        report.fixes.push(Fix::replace(Lint::MissingColon, Span { start: span.end, ..span }, ":"));
        report.add(Lint::MissingColon, line, span, &message, &format!("write `{spelling}:`"));
    }
}

/// Whether a line stands between two `User-agent` lines. Without it, those two agents would share
/// the delays and records below them.
fn is_between_agents(before: &[Line], after: &[Line]) -> bool {
    let kind = |line: &Line| Some(line.fields.kind).filter(|&kind| kind != Key::Unreadable);
    [before.iter().rev().find_map(kind), after.iter().find_map(kind)] == [Some(Key::UserAgent); 2]
}

fn is_key_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

fn proper_spellings() -> impl Iterator<Item = &'static str> {
    SPELLINGS.iter().map(|(_, spellings)| spellings[0])
}

/// The key that starts a line such as `Disallow /a /b` or `Disallow=/a`, but not a sentence.
fn key_without_colon(content: &[u8]) -> Option<&'static str> {
    let spelling = proper_spellings().find(|key| starts_with_any_case(content, key))?;
    let rest = content[spelling.len()..].trim_ascii_start();
    let has_value = matches!(rest, [b'/' | b'*' | b'=' | b';', ..]) || is_bare_address(rest);
    let names_agent = spelling == "User-agent" && content.get(spelling.len()) == Some(&b' ');
    (has_value || (names_agent && !rest.contains(&b':'))).then_some(spelling)
}

fn is_bare_address(content: &[u8]) -> bool {
    let is_path = matches!(content, [b'/', next, ..] if *next != b'/');
    (is_path || ["http://", "https://"].iter().any(|scheme| starts_with_any_case(content, scheme)))
        && content.iter().any(u8::is_ascii_alphanumeric)
        && !content.contains(&b' ')
}

/// The known key that `key` is a typo of. Only letters count, so that a stray mark, such as a
/// byte-order mark in the middle of a file, does not hide it.
fn closest_key(key: &[u8]) -> Option<&'static str> {
    const LONGEST_TYPO: usize = 24;
    let letters = |text: &[u8]| -> String {
        let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic());
        letters.map(|&byte| char::from(byte.to_ascii_lowercase())).collect()
    };
    let key = (key.len() <= LONGEST_TYPO).then(|| letters(key))?;
    let typos = |known: &'static str| {
        let known_letters = letters(known.as_bytes());
        let most = if known.len() > 7 { 2 } else { 1 };
        let is_near = key.len().abs_diff(known_letters.len()) <= most;
        let distance = is_near.then(|| strsim::osa_distance(&key, &known_letters))?;
        (distance <= most).then_some((distance, known))
    };
    let candidates = proper_spellings().chain(known_records().filter(|known| known.len() > 4));
    candidates.filter_map(typos).min().map(|(_, known)| known)
}
