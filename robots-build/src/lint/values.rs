//! Patterns and delays that do not mean what they seem to.

use std::ops::Range;

use memchr::memmem::find;
use robots_core::Dialect;

use super::report::Report;
use super::whole_site::{WholeSiteRules, matches_all};
use super::{Lint, residue, sitemaps};
use crate::parse::key::{Key, SPELLINGS};
use crate::parse::{Line, Span, delay};
use crate::text::{quoted, starts_with_any_case};

super::kinds::declare! {
    /// A pattern starts with neither `/` nor `*`.
    ///
    /// Such a pattern matches nothing. A full URL is the commonest case.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: https://example.com/admin/
    /// ```
    UnmatchablePattern = "unmatchable-pattern": Error in Builds;

    /// A second key stands in a line's value.
    ///
    /// A line break is missing, so the second key is part of the first one's value.
    ///
    /// ```robots
    /// User-agent: * Disallow: /admin/
    /// ```
    JoinedLines = "joined-lines": Error in Builds;

    /// A backslash and `n` stand where a line should end.
    ///
    /// A script wrote the two characters in place of a line end, so they become part of the value.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /\n
    /// ```
    WrittenLineEnd = "written-line-end": Error in Builds;

    /// One rule lists several paths.
    ///
    /// They are read as one pattern, which matches none of them. This lint does not report a comma inside
    /// one path or in a query.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /cart,/account
    /// ```
    SeveralPaths = "several-paths": Error in Builds;

    /// A pattern has a space in it.
    ///
    /// The space is part of the pattern. `standard` reads it as `%20`; to Google, no encoded URL matches
    /// it.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: / *?
    /// ```
    SpaceInPattern = "space-in-pattern": Warning in Builds;

    /// A pattern is written as a regular expression.
    ///
    /// Only `*` and a final `$` are special, so the rest matches only that very text.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /archive/[0-9]*/
    /// ```
    RegexSyntax = "regex-syntax": Error in Builds;

    /// A `$` is not the last character of its pattern.
    ///
    /// Anywhere but at the end, `$` matches a dollar sign. Where that is meant, RFC 9309 spells it `%24`.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /*.pdf$/
    /// ```
    DollarInside = "dollar-inside": Warning in Builds;

    /// A `#` starts a comment in the middle of a pattern.
    ///
    /// Here the pattern is only `/`, which blocks the whole site. Crawlers never send a URL's fragment.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /#top
    /// ```
    HashInPattern = "hash-in-pattern": Error in Builds;

    /// A pattern has a byte that is not UTF-8.
    ///
    /// A file that was saved as Latin-1 has `/café` as `/caf%E9`, and so misses the `/caf%C3%A9` that
    /// crawlers ask for.
    NotUtf8 = "not-utf8": Warning in Builds;

    /// A pattern has a web framework's placeholder.
    ///
    /// A route's `:id`, `{id}` or `[id]` matches only that very text. So does a template's
    /// `{{ site.private }}` or `${PRIVATE}`, which means that the build did not render the file.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /orders/:id
    /// ```
    PlaceholderInPattern = "placeholder-in-pattern": Warning in Request;

    /// A `Crawl-delay` is not a number of seconds.
    ///
    /// A delay is decimal seconds, up to a year. Anything else is ignored.
    ///
    /// ```robots
    /// User-agent: *
    /// Crawl-delay: 5s
    /// ```
    BadCrawlDelay = "bad-crawl-delay": Warning in Builds;
}

pub fn check(lines: &[Line], report: &mut Report<'_>) {
    for line in lines.iter().filter(|line| line.fields.kind.spelling().is_some()) {
        let kind = line.fields.kind;
        let span = line.fields.value;
        let value = &report.document[span];
        if let Some(escape) = written_line_end(value) {
            let message = format!(
                "{} is read as part of the value, and not as a line end",
                quoted(&value[escape.clone()])
            );
            let help =
                "write a real line end; a script that made the file may have escaped its backslash";
            let text = String::from_utf8_lossy(&report.document[line.whole]);
            let edited = text.replace("\\n", "\n").replace("\\r", "\r");
            let rewrite = (help, edited.as_bytes());
            report.add_rewrite(Lint::WrittenLineEnd, (line, span.part(escape)), &message, rewrite);
        } else if let Some(key) = second_key(value) {
            let message = format!("{} is read as part of the value", quoted(&value[key.clone()]));
            let edit = ("start a new line here", [b"\n", &value[key.clone()]].concat());
            report.add_edit(Lint::JoinedLines, (line, span.part(key)), &message, edit);
        } else if kind.is_rule() && !value.is_empty() {
            if !check_hash(line, report) && !residue::check(line, report) {
                check_pattern(line, value, report);
            }
        } else if kind == Key::CrawlDelay && delay::parse(value).is_none() {
            let help = "give seconds, up to a year, as in `Crawl-delay: 5` or `Crawl-delay: 0.5`";
            report.add(Lint::BadCrawlDelay, line, span, "this delay is ignored", help);
        } else if kind == Key::Sitemap && !value.is_empty() {
            sitemaps::check_address(line, report);
        }
    }
}

/// Reports a `#` that touches a pattern and looks like a part of it, and returns whether there is one.
fn check_hash(line: &Line, report: &mut Report<'_>) -> bool {
    let document = report.document;
    let span = line.fields.value;
    let pattern = &document[span];
    let rest = Span { start: span.end, ..line.whole };
    let is_cut = match &document[rest] {
        // `# ` starts a real comment. It is reported only if the rule then covers the whole site.
        [b'#', b' ' | b'\t' | b'#', ..] => matches!(pattern, b"/" | b"/*" | b"*"),
        rest => rest.starts_with(b"#"),
    };
    if is_cut {
        let message = format!("`#` starts a comment, so the pattern is only {}", quoted(pattern));
        let help = "no crawler sends a URL's fragment; write `%23` for a literal `#`, or put a space before a comment";
        let caution = if matches_all(pattern) {
            "; without the `%23`, the rule is for the whole site"
        } else {
            ""
        };
        report.add(Lint::HashInPattern, line, rest, &message, &format!("{help}{caution}"));
    }
    is_cut
}

/// Reports the gravest fault of a pattern.
fn check_pattern(line: &Line, pattern: &[u8], report: &mut Report<'_>) {
    let span = line.fields.value;
    let position = |is_it: fn(&u8) -> bool| pattern.iter().position(is_it).map(|at| at..at + 1);
    if !matches!(pattern[0], b'/' | b'*') {
        let message = "a pattern that starts with neither `/` nor `*` matches nothing";
        let (help, fixed) = fix_for_unmatchable(pattern);
        report.add_edit(Lint::UnmatchablePattern, (line, span), message, (&help, fixed));
    } else if let Some(second) = second_path(pattern) {
        let message =
            "a rule has one pattern, so these paths are read as one and none of them matches";
        let help = format!("give each path its own line{}", caution_for_each_path(line, pattern));
        report.add(Lint::SeveralPaths, line, span.part(second), message, &help);
    } else if let Err(error) = str::from_utf8(pattern) {
        let message = "this byte is not UTF-8, so the pattern misses the URLs that crawlers send for the letter";
        let at = span.part(error.valid_up_to()..error.valid_up_to() + 1);
        report.add(
            Lint::NotUtf8,
            line,
            at,
            message,
            "save the file as UTF-8, or write the URL's own escapes",
        );
    } else if report.wants(Lint::PlaceholderInPattern)
        && regex_syntax(pattern).is_none()
        && let Some(found) = template_tag(pattern)
    {
        let message = format!(
            "{} matches only itself, since no template was rendered",
            quoted(&pattern[found.clone()])
        );
        let help = "check the step of the build that renders this file, or write the path itself";
        report.add(Lint::PlaceholderInPattern, line, span.part(found), &message, help);
    } else if let Some(space) = position(|byte| matches!(byte, b' ' | b'\t')) {
        let message = "the space is part of the pattern, which matches only URLs that have it";
        let help = "remove it, give each path its own line, or write `%20` if it is meant";
        let unspaced =
            Vec::from_iter(pattern.iter().copied().filter(|it| !it.is_ascii_whitespace()));
        let caution = match caution_for_each_path(line, &[pattern, b" ", &unspaced].concat()) {
            "" => "",
            _ => "; the first two can make it a rule for the whole site",
        };
        report.add(
            Lint::SpaceInPattern,
            line,
            span.part(space),
            message,
            &format!("{help}{caution}"),
        );
    } else if let Some(syntax) = regex_syntax(pattern) {
        let message =
            format!("{} is not a regular expression here", quoted(&pattern[syntax.clone()]));
        let help = "only `*` and a final `$` are special; write a rule for each alternative";
        report.add(Lint::RegexSyntax, line, span.part(syntax), &message, help);
    } else if let Some(dollar) = position(|&byte| byte == b'$').filter(|at| at.end < pattern.len())
    {
        let message = "`$` anchors only as the last character; here it matches a dollar sign";
        let help = help_for_dollar(&pattern[..dollar.end], report.document.dialect);
        report.add(Lint::DollarInside, line, span.part(dollar), message, &help);
    } else if report.wants(Lint::PlaceholderInPattern)
        && let Some(found) = placeholder(pattern)
    {
        let message = format!(
            "{} matches only itself, and not what a route puts in its place",
            quoted(&pattern[found.clone()])
        );
        let starred = [&pattern[..found.start], b"*", &pattern[found.end..]].concat();
        let help = match matches_all(&starred) {
            true => "list the paths of that route, because `*` here would match the whole site",
            false => "write `*` in its place",
        };
        report.add(Lint::PlaceholderInPattern, line, span.part(found), &message, help);
    }
}

/// The caution for advice to give each of the paths in `pattern` a line of its own.
fn caution_for_each_path(line: &Line, pattern: &[u8]) -> &'static str {
    let each =
        pattern.split(is_separator).map(|path| WholeSiteRules::of_rule(line.fields.kind, path));
    each.fold(WholeSiteRules::default(), WholeSiteRules::or).caution()
}

/// `anchored` is the pattern up to and with its first `$`. That is often meant, as in OData's `/$metadata`.
fn help_for_dollar(anchored: &[u8], dialect: Dialect) -> String {
    let literal = match dialect {
        // Google's parser matches `%24` only where the URL has that escape too.
        Dialect::Google => "keep it if a dollar sign is meant",
        _ => "write `%24` if a dollar sign is meant, though Google then matches only that spelling",
    };
    match matches_all(anchored) {
        true => format!("{literal}; to end the pattern there would match the whole site"),
        false => format!("{literal}; to end the pattern there, remove what follows it"),
    }
}

/// The first tag of a template language in `pattern`.
fn template_tag(pattern: &[u8]) -> Option<Range<usize>> {
    let brackets = [("{{", "}}"), ("{%", "%}"), ("${", "}"), ("<%", "%>"), ("<?", "?>")];
    brackets.into_iter().find_map(|(opening, closing)| {
        let start = find(pattern, opening.as_bytes())?;
        let inside = start + opening.len();
        let end = inside + find(&pattern[inside..], closing.as_bytes())? + closing.len();
        Some(start..end)
    })
}

/// The first segment of `pattern` that is written as in a route: `:id`, `{id}`, `[id]` or `<id>`.
fn placeholder(pattern: &[u8]) -> Option<Range<usize>> {
    let mut start = 0;
    pattern.split(|byte| b"/=".contains(byte)).find_map(|segment| {
        let segment_start = start;
        start += segment.len() + 1;
        let name =
            match segment.strip_suffix(b"$").or(segment.strip_suffix(b"*")).unwrap_or(segment) {
                [b':', name @ ..]
                | [b'{', name @ .., b'}']
                | [b'[', name @ .., b']']
                | [b'<', name @ .., b'>'] => name,
                _ => return None,
            };
        let is_name = name.iter().any(u8::is_ascii_alphabetic)
            && name.iter().all(|it| it.is_ascii_alphanumeric() || b"_-.:?[]".contains(it));
        is_name.then_some(segment_start..segment_start + segment.len())
    })
}

/// The help, and the pattern that it leads to.
fn fix_for_unmatchable(pattern: &[u8]) -> (String, Vec<u8>) {
    if let Some(scheme_end) = find(pattern, b"://") {
        let rest = &pattern[scheme_end + 3..];
        let (host, path) = rest.split_at(find(rest, b"/").unwrap_or(rest.len()));
        // The host is often another site's, and its path alone might block all of this one.
        let path = if path.is_empty() { b"/" } else { path };
        return (
            format!("write {}, in the robots.txt of {}", quoted(path), quoted(host)),
            path.into(),
        );
    }
    let fixed = match pattern {
        [b'^', path @ ..] if path.starts_with(b"/") => path.to_vec(),
        [quote @ (b'"' | b'\''), ..] => {
            let unquoted = pattern.iter().copied().filter(|byte| byte != quote);
            return ("remove the quotes".to_owned(), unquoted.collect());
        }
        [b'.' | b'?' | b'&', next, ..] if *next != b'/' => [b"/*", pattern].concat(),
        [first, ..] if first.is_ascii_alphanumeric() => [b"/", pattern].concat(),
        _ => return ("start it with `/`".to_owned(), [b"/", pattern].concat()),
    };
    (format!("write {}", quoted(&fixed)), fixed)
}

/// A backslash with `n` or `r`, at a place where a line could end.
fn written_line_end(value: &[u8]) -> Option<Range<usize>> {
    memchr::memchr_iter(b'\\', value).find_map(|at| {
        let [_, b'n' | b'r', rest @ ..] = &value[at..] else {
            return None;
        };
        let starts_key =
            SPELLINGS.iter().any(|(_, spellings)| starts_with_any_case(rest, spellings[0]));
        (starts_key || !rest.first().is_some_and(u8::is_ascii_lowercase)).then_some(at..at + 2)
    })
}

/// The separator before a second path, as in `/a,/b` or `/a /b`. In a query, a comma alone does not
/// separate paths.
fn second_path(pattern: &[u8]) -> Option<Range<usize>> {
    let query = memchr::memchr(b'?', pattern)
        .filter(|&at| pattern[at..].contains(&b'='))
        .unwrap_or(pattern.len());
    let mut start = 0;
    pattern.chunk_by(|a, b| is_separator(a) == is_separator(b)).find_map(|run| {
        let place = start..start + run.len();
        start = place.end;
        let has_space = run.iter().any(u8::is_ascii_whitespace);
        let starts_path = match &pattern[place.end..] {
            [b'/', next, ..] => {
                has_space || next.is_ascii_alphanumeric() || matches!(next, b'*' | b'_' | b'.')
            }
            [b'*', b'.', ..] => true,
            _ => false,
        };
        let is_between = is_separator(&run[0])
            && place.start > 1
            && (has_space || (place.start < query && run != b"|"));
        (is_between && starts_path).then_some(place)
    })
}

fn is_separator(byte: &u8) -> bool {
    b",;| \t".contains(byte)
}

/// A `Key:` that starts a word of `value`.
fn second_key(value: &[u8]) -> Option<Range<usize>> {
    let mut colons = (0..value.len()).filter(|&at| value[at] == b':');
    colons.find_map(|colon| {
        SPELLINGS.iter().find_map(|(_, spellings)| {
            let start = colon.checked_sub(spellings[0].len())?;
            let is_key = starts_with_any_case(&value[start..], spellings[0])
                && (matches!(value[..start], [] | [.., b' ' | b'\t'])
                    || matches!(value[colon + 1..], [b' ', ..]));
            is_key.then_some(start..colon + 1)
        })
    })
}

/// The first piece of `pattern` that makes sense only in a regular expression.
fn regex_syntax(pattern: &[u8]) -> Option<Range<usize>> {
    let mut open_parenthesis = None;
    (0..pattern.len()).find_map(|at| {
        let len = match pattern[at..] {
            [b'\\', b'.' | b'?' | b'/' | b'd' | b'w' | b'-', ..] | [b'[', b'^', ..] => 2,
            [b'[', from, b'-', to, ..] if from.is_ascii_alphanumeric() && from < to => 4,
            [b'(', b'.', b'*' | b'+', ..] => 3,
            [b'.', b'+', ..] if pattern[..at].ends_with(b"/") => 2,
            // `/.*` alone may well be meant for hidden files.
            [b'.', b'*', _, ..] if pattern[..at].ends_with(b"/") => 2,
            [b'(', ..] => {
                open_parenthesis = Some(at);
                return None;
            }
            [b')', ..] => {
                let start = open_parenthesis.take()?;
                return pattern[start..at].contains(&b'|').then_some(start..at + 1);
            }
            _ => return None,
        };
        Some(at..at + len)
    })
}
