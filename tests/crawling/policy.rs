//! The table of fetching, for `CachedRobots` and `FixedRules` alike.

use std::io::Read;
use std::time::Duration;

use fastrand::Rng;
use flate2::Compression;
use flate2::read::{DeflateEncoder, ZlibEncoder};
use robots_compile::{CachedRobots, Compiler, Fetch};
use robots_dfa::{Agent, robots};
use robots_stream::{FixedRules, Response};

const RULES: &[u8] = b"User-agent: *\nDisallow: /cart\n";
const DAY: u64 = 24 * 3600;

type Headers<'h> = &'h [(&'h str, &'h str)];
const CLOUDFLARE: Headers = &[("cf-mitigated", "challenge")];
const AWS: Headers = &[("X-Amzn-Waf-Action", "captcha")];

#[derive(Clone, Copy, Debug, PartialEq)]
enum InForce {
    Rules,
    Open,
    Closed,
}
use InForce::*;

/// One site in both types.
struct Site(CachedRobots, FixedRules<64>);

impl Site {
    fn new(has_file: bool) -> Self {
        let mut site = Self(CachedRobots::new(), FixedRules::new("abot"));
        if has_file {
            site.take(200, &[], RULES, 0);
        }
        site
    }

    /// What is in force in each type afterwards, and the seconds until each is due.
    fn take(&mut self, status: u16, headers: Headers, body: &[u8], at: u64) -> [(InForce, u64); 2] {
        let (Self(cached, fixed), now) = (self, Duration::from_secs(at));
        let fetch = headers
            .iter()
            .fold(Fetch::new(status, body), |it, (name, value)| it.header(name, value));
        cached.update(&Compiler::new(), fetch, now);
        let response =
            headers.iter().fold(Response::new(status), |it, (name, value)| it.header(name, value));
        let mut reader = fixed.update(response, now);
        reader.feed(body);
        reader.finish();
        let in_force = |verdicts: [bool; 2]| match verdicts {
            [true, _] => Open,
            [false, true] => Rules,
            [false, false] => Closed,
        };
        let urls = ["/cart", "/shop"];
        [
            (in_force(urls.map(|url| cached.allows(url))), cached.due_at().as_secs() - at),
            (in_force(urls.map(|url| fixed.allows(url))), fixed.due_at().as_secs() - at),
        ]
    }
}

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn each_answer_with_a_last_file_and_without() {
    let (stays, fails, opens) = ((Rules, 60), (Closed, 60), (Open, DAY));
    let deflate = packed(DeflateEncoder::new(RULES, Compression::best()));
    #[rustfmt::skip]
    let rows: [(u16, Headers, &[u8], _, _); 27] = [
        (299, &[], RULES, (Rules, DAY), (Rules, DAY)),
        (304, &[], b"", (Rules, DAY), fails),
        (0, &[], RULES, fails, fails),
        (301, &[], RULES, fails, fails),
        (408, &[], RULES, fails, fails),
        (503, &[], RULES, fails, fails),
        (202, &[], b"<html>wait", stays, fails),
        (202, &[], b"", stays, fails),
        (202, &[], b"Sitemap: https://e.example/s", stays, fails),
        (202, &[], b"User-agent: *", opens, opens),
        (204, &[], b"", opens, opens),
        (403, CLOUDFLARE, b"<html>", stays, fails),
        (405, AWS, b"", stays, fails),
        (404, CLOUDFLARE, b"", stays, fails),
        (200, AWS, b"User-agent: *", stays, fails),
        (429, CLOUDFLARE, b"", fails, fails),
        (401, &[], b"", stays, opens),
        (403, &[], b"", stays, opens),
        (410, &[("Content-Length", "30")], b"", opens, opens),
        (206, &[], b"User-agent: *", fails, fails),
        (200, &[("Content-Length", "30")], b"User-agent: *", fails, fails),
        (200, &[("Content-Length", "30"), ("Content-Encoding", "gzip")], b"User-agent: *", opens, opens),
        (200, &[("Content-Length", "13")], b"User-agent: *", opens, opens),
        (200, &[], "<p>Fehler: ung\u{FC}ltig".as_bytes(), stays, opens),
        (200, &[], b"# caf\xE9", opens, opens),
        (200, &[], b"%PDF-1.4", stays, fails),
        (200, &[], &deflate, stays, fails),
    ];
    for (status, headers, body, with_file, without) in rows {
        let found =
            [true, false].map(|has_file| Site::new(has_file).take(status, headers, body, DAY));
        assert_eq!(
            found,
            [[with_file; 2], [without; 2]],
            "{status} {headers:?} {}",
            body.escape_ascii()
        );
    }
}

#[test]
fn of_several_waits_the_longest_holds() {
    const DATE: &str = "Wed, 21 Oct 2026 07:28:00 GMT";
    let rows: [(&[&str], u64); 6] = [
        (&["7200", "300"], 7200),
        (&["7200, 7200"], 7200),
        (&["120,300"], 300),
        (&[DATE], 3600),
        (&[DATE, "7200"], 7200),
        (&["7200, Wed, 21 Oct 2026 07:28:00 GMT"], 7200),
    ];
    for (values, wait) in rows {
        let headers = Vec::from_iter(values.iter().map(|&value| ("Retry-After", value)));
        assert_eq!(
            Site::new(true).take(429, &headers, b"", DAY),
            [(Closed, wait); 2],
            "{values:?}"
        );
    }
}

#[test]
fn a_retry_after_is_a_number_or_a_date_and_only_a_host_has_a_calendar() {
    const DATE: &str = "Tue, 01 Dec 2026 10:00:00 GMT";
    // The response's date, its `Retry-After`, and the waits of `CachedRobots` and of `FixedRules`.
    for (date, value, waits) in [
        (DATE, "Tue, 01 Dec 2026 16:00:00 GMT", [6 * 3600, 3600]),
        (DATE, "Tue, 01 Dec 2026 10:00:03 GMT", [60, 3600]),
        (DATE, "Mon, 30 Nov 2026 16:00:00 GMT", [60, 3600]),
        (DATE, "Fri, 31 Dec 9999 23:59:59 GMT", [DAY, 3600]),
        (DATE, "Tue, 01 Dec 2026 10:02:00 GMT, 100, Tue, 01 Dec 2026 10:05:00 GMT", [300, 3600]),
        (DATE, "Tuesday, 01-Dec-26 16:00:00 GMT", [3600; 2]),
        (DATE, "Tue Dec  1 16:00:00 2026", [3600; 2]),
        ("", "Tue, 01 Dec 2026 16:00:00 GMT", [3600; 2]),
        ("Tue Dec  1 10:00:00 2026", "Tue, 01 Dec 2026 16:00:00 GMT", [3600; 2]),
        ("Thu, 31 Dec 2026 23:59:00 GMT", "Fri, 01 Jan 2027 00:01:01 GMT", [121, 3600]),
        ("Sun, 28 Feb 2027 23:00:00 GMT", "Mon, 01 Mar 2027 01:00:00 GMT", [7200, 3600]),
        ("Tue, 29 Feb 2028 23:00:00 GMT", "Wed, 01 Mar 2028 01:00:00 GMT", [7200, 3600]),
        ("Sun, 28 Feb 2100 23:00:00 GMT", "Mon, 01 Mar 2100 01:00:00 GMT", [7200, 3600]),
        ("Fri, 31 Jul 2026 23:00:00 GMT", "Sat, 01 Aug 2026 01:00:00 GMT", [7200, 3600]),
        ("Wed, 30 Sep 2026 23:00:00 GMT", "Thu, 01 Oct 2026 01:00:00 GMT", [7200, 3600]),
        (DATE, "-5", [60; 2]),
        (DATE, "soon", [60; 2]),
        (DATE, "2026-12-01T16:00:00Z", [60; 2]),
        (DATE, "90.5", [91; 2]),
        (DATE, "90.000", [90; 2]),
        (DATE, "90.5.5", [60; 2]),
    ] {
        for headers in
            [[("Date", date), ("Retry-After", value)], [("Retry-After", value), ("date", date)]]
        {
            let found = Site::new(true).take(503, &headers, b"", DAY);
            assert_eq!(found, waits.map(|wait| (Closed, wait)), "{value}");
        }
    }
}

#[test]
fn thirty_days_of_refusals_forget_the_file() {
    let rows: [(u16, Headers, &[u8], _); 5] = [
        (403, &[], b"", Open),
        (403, CLOUDFLARE, b"", Closed),
        (200, &[], b"<html>wait", Open),
        (202, &[], b"<html>wait", Closed),
        (200, &[], b"\x1F\x8B\x08", Closed),
    ];
    for (status, headers, body, at_last) in rows {
        let mut site = Site::new(true);
        let found = [DAY, 31 * DAY - 1, 31 * DAY]
            .map(|at| site.take(status, headers, body, at).map(|it| it.0));
        assert_eq!(found, [[Rules; 2], [Rules; 2], [at_last; 2]]);
    }
}

#[test]
fn a_body_that_nobody_unpacked_never_opens_a_site() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..2000 {
        let rule = |_| format!("Disallow: /{}\n", rng.u32(..) >> rng.u8(..32));
        let text = format!("User-agent: *\n{}", String::from_iter((0..3).map(rule)));
        let level = Compression::new(rng.u32(1..10));
        for body in [
            packed(DeflateEncoder::new(text.as_bytes(), level)),
            packed(ZlibEncoder::new(text.as_bytes(), level)),
        ] {
            let mut site = Site::new(false);
            site.take(404, &[], b"", 0);
            let found = [DAY, 2 * DAY].map(|at| site.take(200, &[], &body, at).map(|it| it.0));
            assert_eq!(found, [[Closed; 2]; 2], "{}", body.escape_ascii());
        }
    }
}

/// Each body, and whether it is a robots.txt and has a group. None of them disallows anything.
const BODIES: [(&[u8], bool, bool); 8] = [
    (b"User-agent: *\nAllow: /\n", true, true),
    (b"", true, false),
    (b"Sitemap: https://e.example/s", true, false),
    (b"<html>", false, false),
    (b"Not found", false, false),
    (b"\x1F\x8B\x08", false, false),
    (b"%PDF-1.4", false, false),
    (b"\x0B\x2D\x4E\xD2\x4D", false, false),
];
const SHORT: Headers = &[("Content-Length", "99")];
const HEADERS: [Headers; 5] = [&[], CLOUDFLARE, AWS, SHORT, &[("Retry-After", "7200")]];

/// Whether a response is a whole file, a 404 or a 410.
fn may_replace(
    status: u16,
    headers: Headers,
    (_, is_file, has_group): (&[u8], bool, bool),
) -> bool {
    let is_whole = status / 100 == 2 && status != 206 && headers != SHORT;
    ![CLOUDFLARE, AWS].contains(&headers)
        && ([404, 410].contains(&status) || (is_whole && is_file && (has_group || status != 202)))
}

#[test]
fn every_response_opens_a_site_only_as_the_table_says() {
    for status in (0..=600).chain([999, u16::MAX]) {
        for (headers, body) in
            HEADERS.iter().flat_map(|&headers| BODIES.map(|body| (headers, body)))
        {
            let is_page = status == 200
                && headers != SHORT
                && [&b"<html>"[..], b"Not found"].contains(&body.0);
            let is_refusal = (is_page || (status / 100 == 4 && ![408, 429].contains(&status)))
                && ![CLOUDFLARE, AWS].contains(&headers);
            for has_file in [true, false] {
                let [cached, fixed] = Site::new(has_file).take(status, headers, body.0, DAY);
                let opens = may_replace(status, headers, body) || (is_refusal && !has_file);
                assert_eq!(
                    (cached.0 == Open, fixed),
                    (opens, cached),
                    "{status} {headers:?} {body:?}"
                );
                let may_be_file = status / 100 == 2 || status == 304;
                if !has_file && headers.is_empty() && !body.2 {
                    let allows = Agent::for_status(status).map(|agent| agent.allows("/cart"));
                    assert!(allows.map_or(may_be_file, |it| it == opens), "{status}");
                }
            }
        }
    }
}

#[test]
fn in_any_history_a_disallowed_url_opens_only_after_a_file_a_404_or_thirty_days() {
    let (mut rng, mut expired) = (Rng::with_seed(4), 0);
    let statuses = [0, 200, 200, 202, 206, 301, 304, 401, 403, 403, 404, 429, 503];
    for _ in 0..5000 {
        let (mut site, mut now, mut confirmed_at) = (Site::new(true), 0, 0);
        for _ in 0..10 {
            now += rng.choice([60, DAY, 16 * DAY]).unwrap();
            let status = rng.choice(statuses).unwrap();
            let (headers, body) = (rng.choice(HEADERS).unwrap(), rng.choice(BODIES).unwrap());
            let [cached, fixed] = site.take(status, headers, body.0, now).map(|it| it.0);
            assert!(fixed == cached || fixed == Closed || now - confirmed_at >= 30 * DAY);
            if may_replace(status, headers, body) {
                break;
            } else if [cached, fixed].contains(&Open) {
                assert!(now - confirmed_at >= 30 * DAY, "{status} {headers:?} {body:?}");
                expired += 1;
                break;
            } else if status == 304 && fixed == Rules {
                confirmed_at = now;
            }
        }
    }
    assert!(expired > 20, "{expired}");
}

#[test]
fn a_304_renews_only_a_file_that_was_fetched_and_is_still_held() {
    const BUILT_IN: Agent = robots!(text = "User-agent: *\nDisallow: /cart", agent = "abot");
    let (mut broken, mut built_in) =
        (Site::new(true).1, FixedRules::<64>::with_built_in("abot", BUILT_IN));
    broken.reader().feed("User-agent: *");
    broken.update(Response::new(304), Duration::ZERO).finish();
    built_in.update(Response::new(304), Duration::ZERO).finish();
    assert!(broken.is_unreachable() && built_in.is_unreachable());
    assert_eq!([broken.due_at(), built_in.due_at()].map(|it| it.as_secs()), [120, 60]);
}
