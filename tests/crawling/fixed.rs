//! `FixedRules`, against the compiler and against `CachedRobots`. The ignored test needs `ROBOTS_CASES`.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use robots_compile::{CachedRobots, Compiler, Fetch, WrongContent};
use robots_dfa::{Agent, LoadError, Robots, robots};
use robots_stream::internal::MAX_LINE_LEN;
use robots_stream::{FixedRules, Response};
use robots_testkit::cases::{self, CaseFile};
use robots_testkit::random::{self, AGENTS, ESCAPED, PLAIN, WIDE};
use robots_testkit::stream::assert_is_safe;
use robots_testkit::utf16;

const TEXT: &str = "User-agent: *\nDisallow: /a\nCrawl-delay: 2\n";

fn read<const N: usize>(agent: &'static str, text: impl AsRef<[u8]>) -> FixedRules<N> {
    let mut site = FixedRules::new(agent);
    let mut reader = site.reader();
    reader.feed(text);
    reader.finish();
    site
}

#[test]
fn random_files_in_any_chunks_and_any_room_never_allow_too_much() {
    let (mut rng, mut exact) = (Rng::with_seed(1), [0; 4]);
    for round in 0..3000 {
        let (alphabet, agent) = ([PLAIN, WIDE, ESCAPED][round % 3], AGENTS[round % 5]);
        let file = random::file(&mut rng, alphabet, 6, 8);
        let urls = Vec::from_iter((0..30).map(|_| random::url(&mut rng, alphabet, &file)));
        let (text, mut chunk_len) = (file.text(), || rng.usize(..20));
        let claims = [
            assert_is_safe::<0>(&text, agent, &mut chunk_len, &urls),
            assert_is_safe::<16>(&text, agent, &mut chunk_len, &urls),
            assert_is_safe::<64>(&text, agent, &mut chunk_len, &urls),
            assert_is_safe::<2048>(&text, agent, &mut chunk_len, &urls),
        ];
        exact.iter_mut().zip(claims).for_each(|(count, claim)| *count += usize::from(claim));
    }
    assert!(exact.is_sorted() && exact[2] < 2800 && exact[3] == 3000, "{exact:?}");
}

#[test]
fn lines_of_any_length_never_allow_too_much() {
    #[rustfmt::skip]
    let lines = [
        "~User-agent~:~*~", "User-agent:~a~bot~1.0~", "User-agent~abot", "User-agent: abot~", "User-agent: b\u{2011}bot",
        "~Disallow~:~/a~", "Disallow~/b~", "Disallow: /~$~", "Disallow: /*b%61~", "Allow:~/a/~", "Allow~/",
        "Crawl-delay:~1~", "Sitemap: ~", "<p>~", "~", "Disallow\u{FF1A}~/c",
    ];
    let fillers = [" ", "\u{A0}", "\u{3000}", "a", "%61", "é", "#", "\t", "0", "\u{2011}"];
    let mut rng = Rng::with_seed(2);
    for round in 0..20_000 {
        let mut text = String::new();
        for _ in 0..rng.usize(1..6) {
            let (line, filler) = (rng.choice(lines).unwrap(), rng.choice(fillers).unwrap());
            let long = rng.usize(..8);
            for (position, part) in line.split('~').enumerate() {
                let len = if position == long {
                    rng.usize(MAX_LINE_LEN - 30..MAX_LINE_LEN + 20)
                } else {
                    0
                };
                text.extend([part, &filler.repeat(len / filler.len())]);
                text.extend((position == 0 && line.contains("agent~a")).then_some(" "));
            }
            text += "\n";
        }
        let values = text.lines().filter_map(|line| Some(&line[line.find('/')?..]));
        let urls = Vec::from_iter(
            values
                .map(|it| it.replace(['*', '$'], ""))
                .chain(["/", "/a", "/a/", "/b", "/ba", "/c"].map(String::from)),
        );
        assert_is_safe::<600>(text.as_bytes(), ["abot", "b-bot"][round % 2], || 100, &urls);
    }
}

/// The share of the files in which `examplebot` is exact, in percent.
fn check_cases(files: &[CaseFile]) -> f64 {
    let is_exact = |CaseFile { text, cases, .. }: &&CaseFile| {
        let urls = Vec::from_iter(cases.iter().map(|case| &case.url));
        for agent in ["Googlebot", "Applebot", "AdsBot-Google", "FooBot/1.0"] {
            assert_is_safe::<256>(text, agent, || 7, &urls);
        }
        assert_is_safe::<2048>(text, "examplebot", || 1460, &urls)
    };
    100.0 * files.iter().filter(is_exact).count() as f64 / files.len() as f64
}

#[test]
fn own_edge_cases() {
    assert!(check_cases(&cases::read(Path::new("fixtures/edges"))) > 80.0);
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn shared_corpus() {
    let share = check_cases(&cases::shared("corpus"));
    println!("2,048 bytes are exact for {share:.1}% of the corpus");
    assert!(share >= 96.7, "{share}");
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn a_full_buffer_closes_few_of_the_corpus_urls() {
    let closed = |CaseFile { text, cases, .. }: &CaseFile| {
        let site = read::<2048>("examplebot", text);
        let compiled = Compiler::new().agent("examplebot").compile(text).unwrap();
        cases.iter().filter(|case| compiled.allows(&case.url) && !site.allows(&case.url)).count()
    };
    let count: usize = cases::shared("corpus").iter().map(closed).sum();
    assert!(count <= 2324, "{count}");
}

#[test]
fn a_full_buffer_shortens_rules_and_leaves_the_rest_of_the_site_open() {
    let rules = String::from_iter(
        (0..5000).map(|number| format!("Disallow: /stations/{number}/archive\n")),
    );
    let site = read::<256>("abot", format!("User-agent: *\n{rules}"));
    assert_eq!(["/stations/77/archive", "/today"].map(|url| site.allows(url)), [false, true]);
    assert!(!site.is_exact());
    let site = read::<256>("abot", format!("User-agent: *\n{rules}User-agent: abot\nDisallow: /b"));
    assert!(site.is_exact() && site.allows("/stations/77/archive"));
    assert!(
        read::<2048>("abot", format!("User-agent: *\nDisallow: /{}", "*a".repeat(MAX_LINE_LEN)))
            .allows("/b")
    );
}

#[test]
fn the_order_of_rules_and_their_repeats_take_no_room() {
    let mut rng = Rng::with_seed(4);
    let mut rules = Vec::from_iter((0..300).map(|number| {
        let key = if number % 7 == 0 { "Allow" } else { "Disallow" };
        format!("{key}: /{}/page.html\n", number % 150 * 7919 % 10007)
    }));
    let mut saved_len = |rules: &mut [String]| {
        rng.shuffle(rules);
        let text = format!("User-agent: *\n{}", rules.concat());
        let site = read::<4096>("abot", &text);
        assert!(site.is_exact());
        // Every `Disallow` is shortened, to the slash and two digits or fewer.
        let shortened = read::<300>("abot", &text);
        assert!(!shortened.allows("/7919/other") && shortened.allows("/today"));
        site.save().len()
    };
    let mut doubled = [rules.clone(), rules.clone()].concat();
    assert_eq!([saved_len(&mut rules), saved_len(&mut doubled)], [saved_len(&mut rules); 2]);
}

#[test]
fn what_it_cannot_read_disallows_everything() {
    let far_colon = format!("User-agent{}: *", "\u{3000}".repeat(MAX_LINE_LEN));
    for site in [read::<64>("abot", utf16(TEXT, u16::to_le_bytes)), read("abot", far_colon)] {
        assert!(!site.allows("/b") && !site.is_exact() && site.allows("/robots.txt"));
    }
    let mut site = read::<64>("abot", TEXT);
    site.reader().feed(TEXT);
    assert!(!site.allows("/b") && site.is_unreachable());
}

#[test]
fn a_name_that_no_file_could_have_is_refused() {
    let is_taken = |name| std::panic::catch_unwind(|| FixedRules::<8>::new(name)).is_ok();
    let refused = ["Mozilla/5.0 (compatible; sensorbot/1.0)", "", "/1.0", "sensor\u{2011}bot"];
    assert_eq!(refused.map(is_taken), [false; 4]);
    assert_eq!(["*", "sensorbot", "Sensor Bot/1.0 (+https://e.example)"].map(is_taken), [true; 3]);
}

/// Panics unless both types make the same of `body`, with a last file and without.
fn assert_same_as_cached(body: &[u8], name: &str) {
    for bodies in [&[body][..], &[TEXT.as_bytes(), body]] {
        let mut fixed = FixedRules::<64>::new("abot");
        let mut cached = CachedRobots::new();
        for body in bodies {
            cached.update(&Compiler::new(), Fetch::new(200, body), Duration::ZERO);
            let mut reader = fixed.reader();
            reader.feed(body);
            reader.finish();
        }
        assert_eq!(
            (["/a", "/b"].map(|url| fixed.allows(url)), fixed.is_unreachable()),
            (["/a", "/b"].map(|url| cached.allows(url)), cached.is_unreachable()),
            "{name}"
        );
        assert_eq!(
            (fixed.due_at(), fixed.wrong_content()),
            (cached.due_at(), cached.wrong_content())
        );
    }
}

#[test]
fn no_indent_or_long_line_of_a_page_makes_it_differ_from_cached_robots() {
    let prose = " the quick brown fox".repeat(20);
    let lines = [
        format!("<a href='/'>{prose}"),
        format!("Allow us to say{prose}"),
        format!("Sitemap{prose}"),
        format!("<a{}href='/'>", " ".repeat(200)),
        "User-agent: *\nDisallow: /b".to_owned(),
    ];
    for indent in (0..400).flat_map(|len| [" ", "\t", "\u{A0}"].map(|space| space.repeat(len))) {
        for line in &lines {
            for start in ["", "\u{FEFF}", "<html>\n"] {
                let body = format!("{start}{indent}{line}\n</html>");
                assert_same_as_cached(body.as_bytes(), &body);
            }
        }
    }
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn no_wrong_content_in_the_corpus_makes_it_differ_from_cached_robots() {
    let mut count = 0;
    for entry in std::fs::read_dir(cases::shared_folder("corpus").join("files")).unwrap() {
        let path = entry.unwrap().path();
        let body = std::fs::read(&path).unwrap();
        if Compiler::new().agent("abot").compile(&body).unwrap().wrong_content().is_some() {
            assert_same_as_cached(&body, &path.to_string_lossy());
            count += 1;
        }
    }
    println!("{count} bodies are not a robots.txt");
    assert!(count > 100);
}

#[test]
fn its_schedule_is_that_of_cached_robots_and_so_are_its_verdicts() {
    let bodies: [&[u8]; 4] = [TEXT.as_bytes(), b"", b"<html>", b"\x1F\x8B\x08"];
    let headers = [("Retry-After", "7200"), ("Retry-After", "60, 7200"), ("Server", "x")];
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let (mut fixed, mut cached, mut now) =
            (FixedRules::<64>::new("abot"), CachedRobots::new(), Duration::ZERO);
        for _ in 0..8 {
            let status = rng.choice([0, 200, 200, 202, 301, 304, 404, 408, 429, 503]).unwrap();
            let (body, (name, value)) = (rng.choice(bodies).unwrap(), rng.choice(headers).unwrap());
            cached.update(&Compiler::new(), Fetch::new(status, body).header(name, value), now);
            let mut reader = fixed.update(Response::new(status).header(name, value), now);
            reader.feed(body);
            reader.finish();
            assert_eq!(
                (fixed.due_at(), fixed.wrong_content()),
                (cached.due_at(), cached.wrong_content())
            );
            for url in ["/a", "/b"] {
                assert_eq!(fixed.allows(url), cached.allows(url));
            }
            now += Duration::from_secs(rng.choice([60, 50_000, 2_000_000]).unwrap());
        }
    }
}

#[test]
fn a_page_in_place_of_the_file_leaves_the_rules_in_force() {
    const BUILT_IN: Agent =
        robots!(text = "User-agent: *\nDisallow: /a\nCrawl-delay: 2", agent = "abot");
    let (mut fetched, mut built_in) =
        (read::<64>("abot", TEXT), FixedRules::<64>::with_built_in("abot", BUILT_IN));
    assert!(built_in.is_due(Duration::ZERO) && built_in.allows("/b"));
    for mut reader in [fetched.reader(), built_in.reader()] {
        reader.feed("<html>");
        reader.finish();
    }
    assert_eq!((fetched.allows("/b"), fetched.wrong_content()), (true, Some(WrongContent::Html)));
    assert!(!fetched.allows("/a") && fetched.crawl_delay() == built_in.crawl_delay());
    assert_eq!(["/a", "/b"].map(|url| built_in.allows(url)), [false, true]);
    assert_eq!(built_in.crawl_delay(), Some(Duration::from_secs(2)));
}

#[test]
fn a_built_in_table_must_be_for_the_same_crawler() {
    const ONE: Agent = robots!(text = "User-agent: ABot 2\nDisallow: /a", agent = "abot");
    const ALL: Robots = robots!(text = "User-agent: abot\nDisallow: /a");
    for (name, rules, is_right) in [
        ("ABOT/1.0", ONE, true),
        ("abot v1.2", ONE, true),
        ("abot pro", ONE, false),
        ("abo", ONE, false),
        ("*", ONE, false),
        ("abot", robots!(text = "User-agent: *", agent = "*"), false),
        ("*", robots!(text = "User-agent: *", agent = "*"), true),
        ("bbot", ALL.agent("bbot"), true),
        ("abot", ALL.agent("abot"), true),
        ("abot", ALL.agent("bbot"), false),
        ("abot", Agent::DISALLOW_ALL, true),
    ] {
        let made = std::panic::catch_unwind(|| FixedRules::<8>::with_built_in(name, rules));
        assert_eq!(made.is_ok(), is_right, "{name} {rules:?}");
    }
}

#[test]
fn saved_state_follows_the_built_in_table_of_the_new_firmware() {
    let saved = Vec::from_iter(FixedRules::<8>::with_built_in("abot", Agent::ALLOW_ALL).save());
    let (mut with, mut without) =
        (FixedRules::<8>::with_built_in("abot", Agent::ALLOW_ALL), FixedRules::<8>::new("abot"));
    with.restore(&saved, Duration::ZERO).unwrap();
    without.restore(&saved, Duration::ZERO).unwrap();
    assert!(with.allows("/a") && without.is_unreachable());
    assert_eq!(CachedRobots::load(&Compiler::new(), &saved).unwrap_err(), LoadError::Cached);
}
