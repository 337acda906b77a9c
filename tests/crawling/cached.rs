//! `CachedRobots`: its policy and its stored form.

use std::time::Duration;

use robots_compile::{Agent, CachedRobots, Compiler, Dialect, Fetch, LoadError, WrongContent};
use robots_testkit::tables::reseal;
use robots_testkit::utf16;

const TEXT: &str = "User-agent: *\nDisallow: /a\nCrawl-delay: 2\n";
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);

fn after(fetches: &[(Fetch<'_>, Duration)]) -> CachedRobots {
    let mut site = CachedRobots::new();
    fetches.iter().for_each(|&(fetch, now)| site.update(&Compiler::new(), fetch, now));
    site
}

fn load(bytes: &[u8]) -> Result<CachedRobots, LoadError> {
    CachedRobots::load(&Compiler::new(), bytes)
}

/// Whether `/a` and `/b` are allowed, and whether the site is unreachable.
fn state(site: &CachedRobots) -> [bool; 3] {
    [site.allows("/a"), site.allows("/b"), site.is_unreachable()]
}

const BY_FILE: [bool; 3] = [false, true, false];
const ALLOWS_ALL: [bool; 3] = [true, true, false];
const UNREACHABLE: [bool; 3] = [false, false, true];

#[test]
fn it_is_due_at_first_after_its_wait_and_when_the_clock_goes_back() {
    let new = CachedRobots::new();
    assert!(state(&new) == UNREACHABLE && new.is_due(Duration::ZERO));
    let site = after(&[(Fetch::new(200, TEXT), HOUR)]);
    let tick = Duration::from_nanos(1);
    let times = [HOUR - tick, HOUR, 25 * HOUR - tick, 25 * HOUR];
    assert_eq!(times.map(|now| site.is_due(now)), [true, false, false, true]);
}

#[test]
fn max_age_is_kept_between_a_minute_and_a_day() {
    let wait = |seconds: u64| {
        let fetch = Fetch::new(200, TEXT).header("Cache-Control", format!("max-age={seconds}"));
        after(&[(fetch, Duration::ZERO)]).due_at()
    };
    assert_eq!([0, 3600, u64::MAX].map(wait), [MINUTE, HOUR, 24 * HOUR]);
    assert!(after(&[(Fetch::new(200, TEXT), Duration::MAX)]).allows("/b"));
}

#[test]
fn failures_back_off_and_a_long_outage_brings_the_last_rules_back() {
    let (mut site, mut now, mut waits) =
        (after(&[(Fetch::new(200, TEXT), HOUR)]), 30 * HOUR, Vec::new());
    for _ in 0..300 {
        site.update(&Compiler::new(), Fetch::FAILED, now);
        assert_eq!(state(&site), if now < 42 * HOUR { UNREACHABLE } else { BY_FILE });
        waits.push((site.due_at() - now).as_secs() / 60);
        now = site.due_at();
    }
    assert_eq!((&waits[..8], waits[299]), (&[1, 2, 4, 8, 16, 32, 60, 60][..], 60));

    // A 304 confirms the last rules, and the next outage starts afresh.
    site.update(&Compiler::new(), Fetch::new(304, ""), now);
    assert_eq!((state(&site), site.agent().crawl_delay()), (BY_FILE, Some(Duration::from_secs(2))));
    site.update(&Compiler::new(), Fetch::FAILED, now);
    assert_eq!((state(&site), site.due_at()), (UNREACHABLE, now + MINUTE));

    let outage = [(Fetch::FAILED, HOUR), (Fetch::FAILED, 13 * HOUR)];
    assert_eq!(state(&after(&outage)), UNREACHABLE);
    assert_eq!(state(&after(&[(Fetch::new(404, TEXT), HOUR), outage[0], outage[1]])), ALLOWS_ALL);
}

fn good() -> (Fetch<'static>, Duration) {
    (Fetch::new(200, TEXT).header("ETag", "\"v1\""), HOUR)
}

#[test]
fn wrong_content_keeps_the_etag_and_a_failure_restarts_its_thirty_days() {
    let wall = |now| (Fetch::new(200, "<html>wait"), now);
    assert_eq!(after(&[good(), wall(2 * HOUR)]).etag(), Some("\"v1\""));
    let late = 2 * HOUR + 30 * 24 * HOUR;
    let site = after(&[good(), wall(2 * HOUR), (Fetch::FAILED, 3 * HOUR), wall(late)]);
    assert_eq!(state(&site), BY_FILE);
}

#[test]
fn headers_set_the_wait() {
    for (status, name, value, wait) in [
        (503, "retry-after", "1", MINUTE),
        (503, "Retry-After", "99999999999999999999", 24 * HOUR),
        (200, "Retry-After", "7200", 24 * HOUR),
        (200, "cache-control", "public, s-maxage=1, Max-Age=\"600\"", 10 * MINUTE),
        (200, "Cache-Control", "max-age=soon", 24 * HOUR),
        (200, "Cache-Control", "no-cache", MINUTE),
        (200, "Cache-Control", "max-age=600, No-Store", MINUTE),
        (200, "Cache-Control", "no-cache=\"Set-Cookie\"", 24 * HOUR),
    ] {
        let fetch = Fetch::new(status, TEXT).header(name, value);
        assert_eq!(after(&[(fetch, Duration::ZERO)]).due_at(), wait, "{value}");
    }
    let brief = good().0.header("Cache-Control", "max-age=600");
    assert_eq!(
        after(&[(brief, HOUR), (Fetch::new(304, ""), 2 * HOUR)]).due_at(),
        2 * HOUR + 10 * MINUTE
    );
    assert_eq!(after(&[(Fetch::new(200, TEXT).header("ETag", "a\r\nHost: b"), HOUR)]).etag(), None);
}

#[test]
fn a_404_forgets_the_file_and_its_etag() {
    let gone = (Fetch::new(404, "").header("ETag", "\"page\""), 2 * HOUR);
    assert_eq!(after(&[good(), gone]).etag(), None);
    assert_eq!(state(&after(&[good(), gone, (Fetch::new(304, ""), 3 * HOUR)])), UNREACHABLE);
}

#[test]
fn the_rules_of_another_crawler_are_not_used() {
    let foo = || Compiler::new().agent("FooBot");
    let mut site = CachedRobots::new();
    site.update(&foo(), good().0, HOUR);
    for other in [Compiler::new(), Compiler::new().agent("BarBot").aliases(["FooBot"])] {
        let loaded = CachedRobots::load(&other, &site.to_bytes()).unwrap();
        assert_eq!((state(&loaded), loaded.etag(), loaded.is_due(HOUR)), (UNREACHABLE, None, true));
        let mut unchecked = site.clone();
        unchecked.update(&other, Fetch::new(304, ""), 2 * HOUR);
        assert_eq!((state(&unchecked), unchecked.etag()), (UNREACHABLE, None));
    }
    let same = Compiler::new().agent("foobot/2.0").source_limit(1 << 20);
    assert_eq!(state(&CachedRobots::load(&same, &site.to_bytes()).unwrap()), BY_FILE);
}

#[test]
fn a_file_that_was_compiled_with_other_options_stays_until_a_new_one_comes() {
    let foo = || Compiler::new().agent("FooBot");
    let mut first = CachedRobots::new();
    first.update(&foo(), good().0, HOUR);
    for other in [
        foo().sitemaps(false),
        foo().usage(true).records(["License"]),
        foo().aliases(["BarBot"]),
        foo().dialect(Dialect::Google),
        foo().agent("Mozilla/5.0 (compatible; FooBot/1.0)"),
    ] {
        let load = |site: &CachedRobots| CachedRobots::load(&other, &site.to_bytes()).unwrap();
        let loaded = load(&first);
        assert_eq!((state(&loaded), loaded.etag(), loaded.is_due(HOUR)), (BY_FILE, None, true));
        for mut site in [loaded, first.clone()] {
            site.update(&other, Fetch::new(200, "<html>"), 2 * HOUR);
            site = load(&site);
            assert_eq!((state(&site), site.due_at()), (BY_FILE, 2 * HOUR + MINUTE));
            site.update(&other, Fetch::new(304, ""), 3 * HOUR);
            assert_eq!(state(&site), UNREACHABLE);
            site.update(&other, good().0, 4 * HOUR);
            assert_eq!(load(&site).etag(), Some("\"v1\""));
        }
    }
}

#[test]
fn a_caller_that_stops_at_the_limit_has_a_cut_file_with_no_etag() {
    let (limit, body) = (500 << 10, format!("{TEXT}{}", "Allow: /c\n".repeat(60_000)));
    for read in [limit - 1, limit, limit + 1] {
        let fetch = Fetch::new(200, &body[..read]).header("ETag", "\"v1\"");
        let mut site = CachedRobots::new();
        let compiler = Compiler::new().source_limit(limit);
        site.update(&compiler, fetch.header("Content-Length", body.len().to_string()), HOUR);
        let expected = if read < limit { UNREACHABLE } else { BY_FILE };
        assert_eq!((state(&site), site.is_cut(), site.etag()), (expected, read >= limit, None));
        assert_eq!(site.notices()[0].to_string().contains("Content-Length"), read < limit);
    }
}

#[test]
fn a_body_past_a_small_limit_disallows_everything() {
    let text = format!("<p>Hello</p>\n{TEXT}");
    for limit in 0..=text.len() {
        let mut site = CachedRobots::new();
        site.update(&Compiler::new().source_limit(limit), Fetch::new(200, &text), HOUR);
        let site = load(&site.to_bytes()).unwrap();
        assert_eq!([site.allows("/b"), !site.is_cut()], [limit == text.len(); 2]);
    }
}

#[test]
fn a_body_past_500_kib_keeps_its_whole_lines() {
    let text = format!("User-agent: *\nDisallow: /a\n#{}\nDisallow: /bcd\n", "x".repeat(500 << 10));
    let saved = [
        text.replace('\n', "\r").into(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        text.into(),
    ];
    for body in saved {
        for limit in body.len() - 8..=body.len() {
            let mut site = CachedRobots::new();
            site.update(&Compiler::new().source_limit(limit), Fetch::new(200, &body), HOUR);
            let is_cut = limit < body.len();
            assert_eq!(["/a", "/bc", "/bcd"].map(|url| site.allows(url)), [false, true, is_cut]);
            assert_eq!([site.is_cut(), !site.notices().is_empty()], [is_cut; 2]);
        }
    }
}

#[test]
fn it_says_what_went_wrong_and_never_fails() {
    let content = |body: &[u8]| after(&[(Fetch::new(200, body), HOUR)]).wrong_content();
    assert_eq!(
        [content(b"<html>"), content(b"\x1F\x8B\x08")],
        [WrongContent::Html, WrongContent::Compressed].map(Some)
    );
    let mut site = CachedRobots::new();
    site.update(&Compiler::new().agent(""), Fetch::new(200, TEXT), HOUR);
    assert!(state(&site) == UNREACHABLE && site.notices()[0].to_string().contains("`agent`"));
}

#[test]
fn the_stored_form_keeps_all_state_and_refuses_damage() {
    let fetches = [
        good(),
        (Fetch::FAILED, 2 * HOUR),
        (Fetch::FAILED, 14 * HOUR),
        (Fetch::new(200, "<html>"), 15 * HOUR),
    ];
    for count in 0..=fetches.len() {
        let mut site = CachedRobots::new();
        for &(fetch, now) in &fetches[..count] {
            site.update(&Compiler::new(), fetch, now);
            site = load(&site.to_bytes()).unwrap();
        }
        let bytes = after(&fetches[..count]).to_bytes();
        assert_eq!(
            (site.to_bytes(), format!("{site:?}")),
            (bytes.clone(), format!("{:?}", after(&fetches[..count])))
        );
        assert_eq!(Agent::from_bytes(&bytes).unwrap_err(), LoadError::Cached);
        for at in 0..bytes.len() {
            assert_eq!(load(&bytes[..at]).unwrap_err(), LoadError::Truncated);
            let mut changed = bytes.clone();
            changed[at] ^= 0xFF;
            assert!(load(&changed).is_err());
            reseal(&mut changed);
            if let Ok(mut site) = load(&changed) {
                site.update(&Compiler::new(), Fetch::new(200, TEXT), HOUR);
                assert_eq!(state(&site), BY_FILE);
            }
        }
    }
    let table = Compiler::new().compile(TEXT).unwrap();
    assert_eq!(load(table.table()).unwrap_err(), LoadError::NotCached);
}

/// Never regenerate the file: crawlers keep such bytes.
#[test]
fn a_stored_site_of_format_3_loads() {
    let stored = std::fs::read("../robots-core/tests/format-3/cached.rdfa").unwrap();
    let load = |compiler| CachedRobots::load(&compiler, &stored).unwrap().due_at();
    assert_eq!(
        [Compiler::new(), Compiler::new().agent("BarBot")].map(load),
        [2 * HOUR + MINUTE, Duration::ZERO]
    );
    let mut site = CachedRobots::load(&Compiler::new(), &stored).unwrap();
    assert_eq!((state(&site), site.due_at()), (UNREACHABLE, 2 * HOUR + MINUTE));
    site.update(&Compiler::new(), Fetch::FAILED, 14 * HOUR);
    assert_eq!((state(&site), site.due_at()), (BY_FILE, 14 * HOUR + 2 * MINUTE));
}

/// Never regenerate the file. It is `good()` with `max-age=600`, then an HTML page an hour later.
#[test]
fn a_stored_site_of_format_4_loads() {
    let stored = std::fs::read("../robots-core/tests/format-4/cached.rdfa").unwrap();
    let site = CachedRobots::load(&Compiler::new(), &stored).unwrap();
    assert_eq!(
        (state(&site), site.etag(), site.due_at()),
        (BY_FILE, Some("\"v1\""), 2 * HOUR + MINUTE)
    );
    let [mut confirmed, mut walled] = [site.clone(), site];
    confirmed.update(&Compiler::new(), Fetch::new(304, ""), 3 * HOUR);
    walled.update(&Compiler::new(), Fetch::new(200, "<html>"), 2 * HOUR + 30 * 24 * HOUR);
    assert_eq!((confirmed.due_at(), state(&walled)), (3 * HOUR + 10 * MINUTE, ALLOWS_ALL));
}
