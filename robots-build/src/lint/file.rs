//! Lints for a file that is not a robots.txt at all. Such a file is reported once, and not for every line.

use robots_compile::WrongContent;
use robots_core::Dialect;

use super::report::Report;
use super::whole_site::WholeSiteRules;
use super::{Lint, keys};
use crate::parse::key::{Key, among, known_records};
use crate::parse::marks::TWICE_ENCODED_BOM;
use crate::parse::{File, Line};

super::kinds::declare! {
    /// The file is, or ends in, an HTML page.
    ///
    /// The server sent a page, or appended markup to the rules. It is reported once.
    ///
    /// ```robots
    /// <!DOCTYPE html>
    /// <title>Not found</title>
    /// ```
    HtmlPage = "html-page": Error in Builds;

    /// The file has content but no `User-agent` line.
    ///
    /// It therefore allows everything. The finding names the cause if the file is compressed, or is in an
    /// encoding that no crawler reads.
    ///
    /// ```robots
    /// Disallow: /admin/
    /// Disallow: /cart
    /// ```
    NoGroup = "no-group": Error in Builds;

    /// The file is UTF-16, or its byte-order mark was encoded twice; Google reads neither.
    ///
    /// In Windows PowerShell 5, `"User-agent: *" > robots.txt` writes UTF-16, in which Google finds no rule.
    /// After a mark that was encoded twice, Google loses the first line.
    GoogleEncoding = "google-encoding": Error in GoogleBuilds;
}

/// The lines that the other lints should look at.
pub fn readable_lines<'d>(file: &File, report: &mut Report<'d>) -> &'d [Line] {
    let document = report.document;
    let lines = document.lines_of(file);
    let Some(first) = lines.first() else {
        return lines;
    };
    let caution = || WholeSiteRules::of_lines(document, lines).caution();
    if file.has_twice_encoded_mark {
        let message = "the file starts with a byte-order mark that was encoded twice, so Google skips its first line";
        let line = first.fields.content;
        let help = format!("remove the characters `ï»¿`, and save it as UTF-8{}", caution());
        // Google loses nothing if that line is blank or a comment.
        let rest =
            document[file.text].strip_prefix(TWICE_ENCODED_BOM).unwrap_or(&document[file.text]);
        if !matches!(
            rest.iter().find(|byte| !b" \t".contains(byte)),
            None | Some(b'#' | b'\r' | b'\n')
        ) {
            report.add(Lint::GoogleEncoding, first, line, message, &help);
        }
    }
    if file.has_utf16_mark {
        let message = "the file is UTF-16, in which Google finds no rule";
        let help = format!("save it as UTF-8{}", caution());
        report.add(Lint::GoogleEncoding, first, first.fields.content, message, &help);
        if document.dialect == Dialect::Google {
            return &[];
        }
    }

    let has_group = lines.iter().any(|line| line.fields.kind == Key::UserAgent);
    let content = document.wrong_content(file);
    let page = lines.iter().position(|line| document.starts_page(line));
    if let Some(start) = if content == Some(WrongContent::Html) { Some(0) } else { page } {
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
            let broken = lines.iter().find(|line| keys::is_broken_agent(document, line));
            let (line, help) = match broken {
                Some(broken) => (broken, "start this line with `User-agent:`"),
                None => (line, fix_for_no_group(content)),
            };
            let help = format!("{help}{}", caution());
            report.add(Lint::NoGroup, line, line.fields.content, message, &help);
            &[]
        }
        None => lines,
    }
}

fn fix_for_no_group(content: Option<WrongContent>) -> &'static str {
    match content {
        Some(WrongContent::Compressed) => "it is compressed, as with gzip: unpack it first",
        Some(WrongContent::Document) => {
            "it is an archive or a word processor's document: save it as plain UTF-8 text"
        }
        Some(WrongContent::Binary) => {
            "it has NUL bytes, as UTF-32 and UTF-16 without a byte-order mark do: save it as UTF-8"
        }
        _ => "put `User-agent: *` on a line of its own above the rules",
    }
}
