//! Counts what a replay has decided, and prints the summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use robots_compile::internal::crawlers;
use robots_compile::internal::text::{char_boundary, excerpt, some_of};
use robots_core::internal::{UNLISTED_NAME, looks_like_a_robot};

use crate::output;

/// How many rows of each table are shown.
const SHOWN_ROWS: usize = 10;
/// How many different unknown robots are counted.
const MAX_UNKNOWN: usize = 10_000;
const MAX_HEADER_LEN: usize = 200;

#[derive(Default)]
pub struct Tally<'g> {
    passed: usize,
    /// The requests of each crawler, and how many of them were refused.
    by_crawler: BTreeMap<&'g str, [usize; 2]>,
    /// The refusals of each crawler, by the place and the text of the rule.
    by_rule: BTreeMap<(&'g str, String, &'g str), usize>,
    unknown: BTreeMap<Vec<u8>, usize>,
}

impl<'g> Tally<'g> {
    pub fn pass(&mut self, crawler: Option<&'g str>) {
        self.passed += 1;
        if let Some(name) = crawler {
            self.by_crawler.entry(name).or_default()[0] += 1;
        }
    }

    pub fn refuse(&mut self, crawler: &'g str, place: String, rule: &'g str) {
        self.by_crawler.entry(crawler).or_default().iter_mut().for_each(|count| *count += 1);
        *self.by_rule.entry((crawler, place, rule)).or_default() += 1;
    }

    /// Takes a header that names no known crawler. It counts unless it is a browser's.
    pub fn see_unknown(&mut self, header: &[u8]) {
        let is_browser =
            [&b"Mozilla/"[..], b"Opera/"].iter().any(|start| header.starts_with(start));
        let start = &header[..char_boundary(header, MAX_HEADER_LEN)];
        let has_room = self.unknown.len() < MAX_UNKNOWN || self.unknown.contains_key(start);
        if has_room && !header.is_empty() && (!is_browser || looks_like_a_robot(header)) {
            *self.unknown.entry(start.into()).or_default() += 1;
        }
    }

    /// The names of the crawlers that were refused.
    pub fn refused(&self) -> Vec<&'g str> {
        self.by_crawler.iter().filter(|(_, counts)| counts[1] > 0).map(|(name, _)| *name).collect()
    }

    pub fn print(&self, is_shut_out: impl Fn(&str) -> bool) {
        let total: usize = self.by_rule.values().sum();
        output::remark(format_args!("{} passed, {total} refused", self.passed));
        let by_crawler =
            most_first(&self.by_crawler, |[asked, refused]| format!("{asked:>8} {refused:>8}"));
        section(
            "requests  refused  crawler",
            by_crawler.map(|(counts, name)| format!("{counts}  {}", excerpt(name))),
        );
        let by_rule = most_first(&self.by_rule, |count| format!("{count:>8}"));
        let line = |(count, (name, place, rule)): (_, &(_, _, _))| {
            format!("{count}  {}  {place}  {}", excerpt(name), excerpt(rule))
        };
        section(" refused  crawler and rule", by_rule.map(line));
        let refused = self.by_crawler.iter().map(|(name, counts)| (*name, counts[1]));
        point_out_harm(&Vec::from_iter(refused.filter(|(_, count)| *count > 0)), is_shut_out);
        let unknown = most_first(&self.unknown, |count| format!("{count:>8}"));
        let heading = "requests  robots that the guard does not know; --crawlers takes a name";
        section(heading, unknown.map(|(count, header)| format!("{count}  {}", excerpt(header))));
    }
}

fn most_first<K, V: Ord>(
    counts: &BTreeMap<K, V>,
    show: impl Fn(&V) -> String,
) -> impl Iterator<Item = (String, &K)> {
    let mut sorted = Vec::from_iter(counts);
    sorted.sort_by_key(|&(_, count)| Reverse(count));
    sorted.into_iter().map(move |(key, count)| (show(count), key))
}

fn section(heading: &str, lines: impl Iterator<Item = String>) {
    let mut lines = Vec::from_iter(lines);
    if lines.len() > SHOWN_ROWS + 1 {
        let more = lines.split_off(SHOWN_ROWS).len();
        lines.push(format!("{:>8}  and {more} more rows", "…"));
    }
    if !lines.is_empty() {
        output::remark(format_args!("\n{heading}\n{}", lines.join("\n")));
    }
}

/// Programs that old block lists name, and that sites run themselves: HTTP clients and monitors.
const TOOLS: [&str; 18] = [
    "wget",
    "curl",
    "python",
    "go-http",
    "java",
    "libwww",
    "lwp",
    "okhttp",
    "axios",
    "node",
    "httpclient",
    "wordpress",
    "drupal",
    "uptime",
    "pingdom",
    "statuscake",
    "site24x7",
    "monitor",
];

/// Says which of the refused crawlers a site is likely to want, and the option that lets them in.
fn point_out_harm(refused: &[(&str, usize)], is_shut_out: impl Fn(&str) -> bool) {
    let mut by_harm = BTreeMap::<_, (usize, Vec<_>)>::new();
    for &(name, count) in refused {
        let is_tool = TOOLS.iter().any(|tool| name.to_ascii_lowercase().contains(tool));
        let harm = match crawlers::find(name).map(|crawler| crawler.kind) {
            Some("search") if is_shut_out(name) => {
                "search crawlers that may fetch nothing, so pages may drop out of search; `--exempt search` lets them in, and `--enforce` refuses only what it lists"
            }
            Some("ads") => "ad crawlers; `--open /ads.txt` or `--exempt ads` lets them in",
            Some("ai-user") => "fetchers that act for a person; `--exempt ai-user` lets them in",
            None if name == UNLISTED_NAME => {
                "robots that no list knows, which may be webhooks and monitors; `--open` lets them reach a path"
            }
            None if is_tool => {
                "tools, which may be the site's own jobs and monitors; `--enforce` refuses only what it lists, and `--exempt` takes a name"
            }
            _ => continue,
        };
        let (total, names) = by_harm.entry(harm).or_default();
        *total += count;
        names.push(name);
    }
    for (harm, (total, names)) in by_harm {
        let names = some_of(names.into_iter().map(String::from));
        output::hint(format_args!("{total} of the refusals ({names}) are of {harm}"));
    }
}
