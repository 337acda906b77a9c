//! Files that are no robots.txt at all. Each is reported once, and not for every line.

use robots_core::Dialect;

use super::Lint;
use super::report::Report;
use crate::parse::key::{Key, among, known_records};
use crate::parse::{File, Line};
use crate::text::starts_with_any_case;

const PAGE_STARTS: [&str; 8] =
    ["<!doctype", "<html", "<head", "<body", "<script", "<meta", "<?xml", "<div"];

/// The lines that the other lints should look at.
pub fn readable_lines<'d>(file: &File, report: &mut Report<'d>) -> &'d [Line] {
    let document = report.document;
    let lines = document.lines_of(file);
    let Some(first) = lines.first() else {
        return lines;
    };
    if file.has_utf16_mark {
        let message = "the file is UTF-16, in which Google finds no rule";
        report.add(Lint::GoogleEncoding, first, first.fields.content, message, "save it as UTF-8");
        if document.dialect == Dialect::Google {
            return &[];
        }
    }

    let text = |line: &Line| &document[line.fields.content];
    let has_group = lines.iter().any(|line| line.fields.kind == Key::UserAgent);
    let starts_page = |line: &Line| {
        PAGE_STARTS.iter().any(|tag| starts_with_any_case(text(line), tag))
            || (!has_group && line.id == first.id && text(line).starts_with(b"<"))
    };
    if let Some(start) = lines.iter().position(starts_page) {
        let is_all_markup = !has_group || start == 0;
        let line = &lines[start];
        let (message, help) = match is_all_markup {
            true => ("this is an HTML page, not a robots.txt", "serve the rules as plain text"),
            false => ("HTML starts here; crawlers skip it", "remove the markup"),
        };
        report.add(Lint::HtmlPage, line, line.fields.content, message, help);
        return if is_all_markup { &[] } else { &lines[..start] };
    }

    let needs_group = |line: &&Line| {
        line.fields.kind != Key::Sitemap
            && among(&document[line.fields.key], known_records()).is_none()
    };
    match lines.iter().find(needs_group).filter(|_| !has_group) {
        Some(line) => {
            let message = "the file has no `User-agent` line, so it allows everything";
            let help = mend_for_no_group(&document[file.text]);
            report.add(Lint::NoGroup, line, line.fields.content, message, help);
            &[]
        }
        None => lines,
    }
}

fn mend_for_no_group(text: &[u8]) -> &'static str {
    match text {
        [0x1F, 0x8B, ..] => "it is compressed with gzip: unpack it first",
        [b'P', b'K', 3, 4, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            "it is an archive or a word processor's document: save it as plain UTF-8 text"
        }
        _ if text.contains(&0) => {
            "it has NUL bytes, as UTF-32 and UTF-16 without a byte-order mark do: save it as UTF-8"
        }
        _ => "put `User-agent: *` on a line of its own above the rules",
    }
}
