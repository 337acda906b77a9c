//! Sitemaps that crawlers can't get.

use std::net::IpAddr;

use robots_core::internal::{Origin, Path};

use super::Lint;
use super::report::Report;
use crate::analysis::rule_set::RuleSet;
use crate::analysis::work::{OutOfWork, WORK_LIMIT, Work};
use crate::parse::Line;
use crate::parse::key::Key;
use crate::resolve::Site;
use crate::text::{quoted, starts_with_any_case};

super::kinds::declare! {
    /// One `Sitemap` line lists several addresses.
    ///
    /// They are read as one address, so none of them is found.
    ///
    /// ```robots
    /// Sitemap: https://example.com/a.xml,https://example.com/b.xml
    /// ```
    SeveralSitemaps = "several-sitemaps": Error in Builds;

    /// A build put the address of a `Sitemap` together wrongly.
    ///
    /// It has the site's URL twice, or a word such as `undefined` in place of its host.
    ///
    /// ```robots
    /// Sitemap: https://undefined/sitemap.xml
    /// ```
    BrokenSitemap = "broken-sitemap": Error in Builds;

    /// A `Sitemap` is not an absolute URL.
    ///
    /// Crawlers do not resolve it against the site.
    ///
    /// ```robots
    /// Sitemap: /sitemap.xml
    /// ```
    RelativeSitemap = "relative-sitemap": Warning in Request;

    /// A `Sitemap` is on a host that no crawler can reach.
    ///
    /// The host is a loopback or private address, has no dot, or ends in a name such as `.local`.
    ///
    /// ```robots
    /// Sitemap: http://localhost:3000/sitemap.xml
    /// ```
    UnreachableSitemap = "unreachable-sitemap": Warning in Request;

    /// The rules keep search crawlers from a `Sitemap`.
    ///
    /// Googlebot or bingbot may not fetch the sitemap. The file does not say its own host, so one on
    /// another host counts too.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /
    /// Allow: /help/
    /// Sitemap: https://example.com/sitemap.xml
    /// ```
    BlockedSitemap = "blocked-sitemap": Warning in Request;
}

/// Top-level names that are reserved, or by custom never resolve outside a private network.
const PRIVATE_ENDINGS: [&str; 7] =
    ["localhost", "local", "localdomain", "internal", "lan", "test", "invalid"];

/// Reports the gravest fault in the value of a `Sitemap` line.
pub fn check_address(line: &Line, report: &mut Report<'_>) {
    let span = line.fields.value;
    let address = &report.document[span];
    let starts_url = |at: usize| {
        ["http://", "https://"].iter().any(|it| starts_with_any_case(&address[at..], it))
    };
    if let Some(at) =
        (1..address.len()).find(|&at| b",;| \t".contains(&address[at - 1]) && starts_url(at))
    {
        let message =
            "a `Sitemap` line has one address, so these are read as one and none is found";
        report.add(
            Lint::SeveralSitemaps,
            line,
            span.part(at..address.len()),
            message,
            "give each sitemap its own line",
        );
    } else if let Some(fault) = broken_address(address) {
        let message = format!("no crawler can reach this address, because {fault}");
        report.add(
            Lint::BrokenSitemap,
            line,
            span,
            &message,
            "check the setting that gives the build the site's URL",
        );
    } else if Origin::of(address).is_none() {
        let message = "a sitemap's address must be an absolute URL";
        let help = "give the scheme and host, as in `https://example.com/sitemap.xml`";
        report.add(Lint::RelativeSitemap, line, span, message, help);
    }
}

/// What a build has done wrong, if it put `address` together from a missing or a doubled part.
fn broken_address(address: &[u8]) -> Option<&'static str> {
    let address = String::from_utf8_lossy(address).to_ascii_lowercase();
    let rest = ["https://", "http://"].iter().find_map(|it| address.strip_prefix(it));
    let from_host = rest.unwrap_or(&address);
    let (host, path) = from_host.split_once('/').unwrap_or((from_host, ""));
    let second_host =
        ["https://", "http://"].iter().find_map(|it| path.strip_prefix(it)?.split('/').next());
    if ["undefined", "null", "none", "nil", "false", "[object object]"].contains(&host)
        || host.contains(['{', '$', '<'])
    {
        Some("a variable was not set where its host should be")
    } else if (rest.is_some() || host.contains('.'))
        && ["http:", "https:"].iter().any(|it| host.ends_with(it))
        || second_host == Some(host)
    {
        Some("it has the site's URL twice")
    } else {
        None
    }
}

/// Why no crawler can reach `address`, if it is broken or its host is private.
pub fn unreachable_address(address: &[u8]) -> Option<&'static str> {
    let is_private = || Origin::of(address).is_some_and(|it| is_private(it.host()));
    broken_address(address).or_else(|| is_private().then_some("its host is not public"))
}

pub fn check(site: &Site<'_>, report: &mut Report<'_>) {
    let document = site.document;
    let mut public = Vec::new();
    for line in document.lines.iter().filter(|line| line.fields.kind == Key::Sitemap) {
        let address = Some(&document[line.fields.value]).filter(|it| broken_address(it).is_none());
        match address.and_then(Origin::of).map(|origin| origin.host()) {
            Some(host) if is_private(host) => {
                let message = format!("no crawler can reach the host {}", quoted(host));
                let help = "give the site's public address; a build may have written in that of a development server";
                report.add(Lint::UnreachableSitemap, line, line.fields.value, &message, help);
            }
            Some(_) => public.push(line),
            None => {}
        }
    }
    if let Some(first) = public.first()
        && check_blocked(site, &public, report).is_err()
    {
        report.add_limit(first, "blocked sitemaps");
    }
}

fn is_private(host: &[u8]) -> bool {
    let host = String::from_utf8_lossy(host).to_ascii_lowercase();
    match host.trim_matches(['[', ']']).parse() {
        Ok(IpAddr::V4(it)) => {
            it.is_loopback() || it.is_private() || it.is_link_local() || it.is_unspecified()
        }
        Ok(IpAddr::V6(it)) => {
            it.is_loopback()
                || it.is_unique_local()
                || it.is_unicast_link_local()
                || it.is_unspecified()
        }
        Err(_) => host
            .trim_end_matches('.')
            .rsplit_once('.')
            .is_none_or(|(_, last)| PRIVATE_ENDINGS.contains(&last)),
    }
}

fn check_blocked(
    site: &Site<'_>,
    sitemaps: &[&Line],
    report: &mut Report<'_>,
) -> Result<(), OutOfWork> {
    let mut work = Work(WORK_LIMIT);
    let mut crawlers = Vec::new();
    for name in ["Googlebot", "bingbot"] {
        let agent = site.resolve(name).agent;
        crawlers.push((
            name,
            site.shuts_out(agent),
            RuleSet::of(site, site.blocks_of(agent), &mut work)?,
        ));
    }
    // A site that is closed to only one of them has chosen that, so only the other is checked.
    if crawlers.iter().any(|(_, is_shut_out, _)| !is_shut_out) {
        crawlers.retain(|(_, is_shut_out, _)| !is_shut_out);
    }
    for line in sitemaps {
        let path = Vec::from_iter(
            Path::of(&site.document[line.fields.value], site.options.dialect).start(),
        );
        for (name, _, rules) in &crawlers {
            if let Some(rule) = rules.winner(&path, &mut work)?.filter(|rule| !rule.allows) {
                let message = format!("{name} may not fetch this sitemap, if it is on this site");
                let help = "add an `Allow` for its path, with `$` after it";
                let related = [(rule.line, "this blocks it")];
                report.add_related(
                    Lint::BlockedSitemap,
                    (line, line.fields.value),
                    &message,
                    help,
                    &related,
                );
                break;
            }
        }
    }
    Ok(())
}
