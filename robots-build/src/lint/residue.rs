//! What pasting and editors leave inside a pattern or a name.

use std::ops::Range;

use super::Lint;
use super::report::Report;
use crate::parse::Line;
use crate::text::{quoted, starts_with_any_case};

super::kinds::declare! {
    /// A pattern or a name has a character that can't be seen.
    ///
    /// Pasting can leave a zero-width space, a soft hyphen or a control character. A pattern then matches
    /// no real URL, and a name is cut there.
    InvisibleCharacter = "invisible-character": Error in Builds;

    /// A pattern or a name has an HTML tag, an entity or an RTF mark in it.
    ///
    /// HTML editors and word processors leave these, and crawlers read them as part of the value.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /admin/<br>
    /// ```
    MarkupInValue = "markup-in-value": Error in Builds;
}

const TAGS: [&str; 14] =
    ["br", "p", "div", "span", "pre", "code", "b", "i", "strong", "em", "font", "a", "li", "o:p"];
/// Entities of HTML, and then the paragraph marks of RTF.
const ESCAPES: [&str; 7] = ["&nbsp;", "&amp;", "&quot;", "&lt;", "&gt;", "\\par", "\\line"];

/// Reports the first residue in the value of `line`, and returns whether there is one.
pub fn check(line: &Line, report: &mut Report<'_>) -> bool {
    let span = line.fields.value;
    let value = &report.document[span];
    if let Some((place, character)) = invisible(value) {
        let message =
            format!("U+{:04X} can't be seen, but is read as part of this", character as u32);
        let edit = ("delete it, or type the line anew", "");
        report.add_edit(Lint::InvisibleCharacter, (line, span.part(place)), &message, edit);
    } else if let Some(place) = markup(value) {
        let message =
            format!("{} is markup, but is read as part of this", quoted(&value[place.clone()]));
        let help =
            "write the plain text that it stands for, if any, and edit the file as plain text";
        report.add_edit(Lint::MarkupInValue, (line, span.part(place)), &message, (help, ""));
    } else {
        return false;
    }
    true
}

fn invisible(value: &[u8]) -> Option<(Range<usize>, char)> {
    let mut start = 0;
    for chunk in value.utf8_chunks() {
        let text = chunk.valid();
        // Persian words and emoji need their joiners, so those count only after ASCII.
        let is_stray = |&(at, character): &(usize, char)| match character {
            '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}' => {
                text[..at].ends_with(|it: char| it.is_ascii())
            }
            '\u{A0}' | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{FEFF}' => true,
            '\u{2000}'..='\u{200F}' | '\u{2028}'..='\u{202F}' | '\u{205F}'..='\u{206F}' => true,
            _ => character.is_control() && character != '\t',
        };
        if let Some((at, character)) = text.char_indices().find(is_stray) {
            return Some((start + at..start + at + character.len_utf8(), character));
        }
        start += text.len() + chunk.invalid().len();
    }
    None
}

fn markup(value: &[u8]) -> Option<Range<usize>> {
    (0..value.len()).find_map(|at| {
        let len = match &value[at..] {
            [b'<', rest @ ..] => {
                let name = rest.strip_prefix(b"/").unwrap_or(rest);
                let is_it = |tag: &&str| {
                    starts_with_any_case(name, tag)
                        && matches!(name.get(tag.len()), Some(b'>' | b' ' | b'/'))
                };
                TAGS.iter()
                    .any(is_it)
                    .then(|| memchr::memchr(b'>', rest).unwrap_or(rest.len() - 1) + 2)?
            }
            // TextEdit ends each line of an RTF file with a backslash.
            b"\\" => 1,
            rest @ [b'&' | b'\\', ..] => {
                let is_it = |escape: &&&str| {
                    rest.starts_with(escape.as_bytes())
                        && (escape.ends_with(';') || rest.len() == escape.len())
                };
                ESCAPES.iter().find(is_it)?.len()
            }
            _ => return None,
        };
        Some(at..at + len)
    })
}
