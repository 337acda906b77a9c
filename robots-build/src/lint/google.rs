//! Lines that Google reads differently from the `standard` dialect.

use std::collections::{BTreeSet, HashSet};

use memchr::memmem::find;
use robots_core::Dialect;
use robots_core::internal::name_run;

use super::Lint;
use super::report::Report;
use crate::analysis::dead::general_paths;
use crate::analysis::rule_set::{RuleSet, STEPS_PER_RULE};
use crate::analysis::work::{OutOfWork, WORK_LIMIT, Work};
use crate::crawlers;
use crate::parse::key::Key;
use crate::parse::line::{GOOGLE_LINE_LEN, WIDE_SPACES, split};
use crate::parse::pattern::Pattern;
use crate::parse::{File, Line};
use crate::resolve::{Site, names};
use crate::text::quoted;

super::kinds::declare! {
    /// A line has a space or a colon that Google does not take for one.
    ///
    /// The line has a no-break space, an ideographic space, a NUL or, as here, a full-width colon.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow：/cart
    /// ```
    GoogleWhitespace = "google-whitespace": Error in GoogleBuilds;

    /// Google cuts a name short, which changes what one of its own crawlers does.
    ///
    /// Google's parser ends a name at its first digit, dot or space. Here that gives the group to every
    /// Googlebot. This lint does not report the names of other crawlers, such as MJ12bot.
    ///
    /// ```robots
    /// User-agent: Googlebot Smartphone
    /// Disallow: /
    /// ```
    GoogleName = "google-name": Warning in GoogleBuilds;

    /// Google stops reading before the end of the file or of a line.
    ///
    /// Googlebot reads 500 KiB of a file, which is about 20,000 short rules, and 16,663 bytes of a line.
    GoogleSizeLimit = "google-size-limit": Error in GoogleBuilds;

    /// Only Google lets the `Allow` of an index page open its directory too.
    ///
    /// Google's parser lets this rule allow `/` as well. Other crawlers don't, and a guard refuses
    /// Googlebot there.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /
    /// Allow: /index.html
    /// ```
    GoogleIndexPage = "google-index-page": Warning in Request;
}

/// Googlebot reads this much of a file.
const GOOGLE_FILE_LEN: u32 = 500 << 10;

pub fn check(file: &File, lines: &[Line], report: &mut Report<'_>) {
    lines.iter().for_each(|line| check_separators(line, report));
    check_names(lines, report);

    let mut rules = lines.iter().filter(|line| line.fields.kind.is_rule());
    if let Some(line) =
        rules.find(|line| line.fields.content.end - file.text.start > GOOGLE_FILE_LEN)
    {
        let message = "Googlebot reads only 500 KiB, and misses the rules from here on";
        let help = "shorten the file; a wildcard can replace many rules";
        report.add(Lint::GoogleSizeLimit, line, line.fields.content, message, help);
    }
}

fn check_separators(line: &Line, report: &mut Report<'_>) {
    let document = report.document;
    let text = &document[line.whole];
    if text.len() <= GOOGLE_LINE_LEN && text.is_ascii() && !text.contains(&0) {
        return;
    }
    let read = |dialect| split(&document.text, line.whole, dialect);
    let Some(meant) = read(Dialect::Standard).filter(|fields| fields.kind.spelling().is_some())
    else {
        return;
    };
    let google = read(Dialect::Google);
    if google.is_some_and(|it| it.kind == meant.kind && document[it.value] == document[meant.value])
    {
        return;
    }
    if (meant.content.end - line.whole.start) as usize > GOOGLE_LINE_LEN {
        let message = format!("Google reads only the first {GOOGLE_LINE_LEN} bytes of a line");
        return report.add(Lint::GoogleSizeLimit, line, meant.content, &message, "shorten it");
    }
    let spaces = WIDE_SPACES.map(|(space, name)| (space, name, "remove it, or use a plain space"));
    let others =
        [("\u{FF1A}", "a full-width colon", "use a plain `:`"), ("\0", "a NUL byte", "remove it")];
    let found = spaces.into_iter().chain(others).filter_map(|(culprit, name, help)| {
        let start = find(text, culprit.as_bytes())?;
        Some((start, culprit.len(), name, help))
    });
    if let Some((start, len, name, help)) = found.min() {
        let message = format!("Google misreads this line, because it has {name}");
        let span = line.whole.part(start..start + len);
        report.add_rewrite(Lint::GoogleWhitespace, (line, span), &message, (help, text));
    }
}

/// Reports a name that Google's parser cuts short, if one of Google's crawlers gains or loses a group
/// by that. Other crawlers read their own names whole, so their lines need no fix.
fn check_names(lines: &[Line], report: &mut Report<'_>) {
    let document = report.document;
    let googles = Vec::from_iter(
        crawlers::all().filter(|it| it.operator == "Google").flat_map(|it| it.spellings()),
    );
    let is_googles = |name: &str| googles.iter().any(|it| it.name.eq_ignore_ascii_case(name));
    for group in lines.split(|line| line.fields.kind.is_rule()) {
        let agents = group.iter().filter(|line| line.fields.kind == Key::UserAgent);
        let readings = Vec::from_iter(agents.filter_map(|line| {
            let name = |dialect| names::in_file(&document[line.fields.value], dialect);
            Some((line, name(Dialect::Standard)?, name(Dialect::Google)?))
        }));
        let whole = readings.iter().filter(|(_, meant, read)| meant == read);
        let whole = HashSet::<_>::from_iter(whole.map(|(_, name, _)| name.to_ascii_lowercase()));
        let changes = |name: &str| is_googles(name) && !whole.contains(&name.to_ascii_lowercase());
        for (line, _, read) in
            readings.iter().filter(|(_, meant, read)| changes(meant) || changes(read))
        {
            let value = &document[line.fields.value];
            let message = format!("Google's parser cuts this name to {}", quoted(&**read));
            let help = match name_run(&names::as_typed(value)).len() > name_run(value).len() {
                true => "the name has a typeset hyphen or dash; write a plain `-`",
                false => "write the name as Google documents it, with only letters and `-`",
            };
            report.add_renaming(Lint::GoogleName, line, &message, help);
        }
    }
}

/// Finds each `Allow: /d/index.html` that opens `/d/` to Google's parser and to no other.
pub fn check_index_pages(site: &Site<'_>, report: &mut Report<'_>) {
    let document = site.document;
    let directory = |line: &Line| {
        Pattern::directory_of_index(&document[line.fields.value])
            .filter(|_| line.fields.kind == Key::Allow)
    };
    let Some(first) = document.lines.iter().find(|line| directory(line).is_some()) else {
        return;
    };
    let mut work = Work(WORK_LIMIT);
    let mut reported = HashSet::new();
    let mut lists = BTreeSet::from_iter(site.agents.iter().map(|agent| &agent.blocks)).into_iter();
    let searched: Result<(), OutOfWork> = lists.try_for_each(|blocks| {
        let mut rules = site.rules_of(blocks);
        work.spend(STEPS_PER_RULE * rules.len())?;
        // The `google` dialect adds a second rule for the directory. Drop it to see what other crawlers do.
        rules.dedup_by_key(|rule| rule.line);
        let set = RuleSet::new(rules.clone());
        for line in rules.iter().map(|rule| &document[rule.line]) {
            if let Some(Pattern { tokens, length }) = directory(line)
                && let Some(block) = set.winner(&general_paths(&tokens)[0], &mut work)?
                && !block.allows && block.pattern.length <= length && reported.insert(line.id)
            {
                let message = "Google also lets this rule allow the page's directory, which other crawlers and a guard refuse";
                let help = "add an `Allow` of the directory with `$` after it, as in `Allow: /$`";
                let related = [(block.line, "this blocks the directory")];
                report.add_related(Lint::GoogleIndexPage, (line, line.fields.value), message, help, &related);
            }
        }
        Ok(())
    });
    if searched.is_err() {
        report.add_limit(first, "index pages");
    }
}
