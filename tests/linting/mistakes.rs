//! Faults that a check of a pull request must not pass, each in several forms, and their sound twins.

use robots_build::internal::work::WORK_LIMIT;
use robots_build::lint::{Finding, Level, Lint};
use robots_build::{Compiler, Source};
use robots_cli::analysis::diff;
use robots_cli::analysis::diff::Outcome;
use robots_cli::analysis::fix::fix;
use robots_compile::internal::crawlers::KINDS;

fn lints(files: &[&str]) -> Vec<Lint> {
    let sources = Vec::from_iter(files.iter().map(|&text| Source::new("robots.txt", text)));
    Compiler::new().lint(&sources).unwrap().iter().map(Finding::lint).collect()
}

/// `|` stands for a line end, and `UA` for `User-agent:`.
fn assert_finds(lint: Lint, faulty: &[&str], sound: &[&str]) {
    for (text, is_faulty) in
        faulty.iter().map(|it| (it, true)).chain(sound.iter().map(|it| (it, false)))
    {
        for end in ["\n", "\r\n"] {
            let text = text.replace('|', end).replace("UA", "User-agent:");
            assert_eq!(
                lints(&Vec::from_iter(text.split("&&"))).contains(&lint),
                is_faulty,
                "{lint}: {text}"
            );
        }
    }
}

#[test]
fn groups_that_join_or_lift_blocks() {
    assert_finds(
        Lint::MergedGroups,
        &[
            "UA *||UA GPTBot|Disallow: /",
            "UA *|# AI||UA a|UA b|Disallow: /",
            "UA Googlebot||UA *|Disallow: /",
            "UA bingbot||UA GPTBot|Disallow: /",
        ],
        &[
            "UA *|# and|UA a|Disallow: /",
            "UA a||UA b|Disallow: /",
            "UA *||UA a||Disallow: /",
            "UA *||UA a|Disallow:",
        ],
    );
    let lifted = |own: &str| format!("UA *|Disallow: /account/|Disallow: /*?q=||{own}");
    let faulty =
        ["UA Googlebot|Allow: /", "UA bingbot|Disallow: /account/", "UA GPTBot|Disallow: /b"]
            .map(lifted);
    let sound = [
        "UA Googlebot|Disallow: /",
        "UA Googlebot|Allow: /account/|Disallow: /*?",
        "UA Twitterbot|Allow: /",
        "UA OurOwnBot|Allow: /",
    ]
    .map(lifted);
    assert_finds(
        Lint::LiftedBlocks,
        &faulty.each_ref().map(|it| &**it),
        &sound.each_ref().map(|it| &**it),
    );
    assert_finds(
        Lint::OverruledRule,
        &["UA a|UA GPTBot|Disallow: /&&UA GPTBot|Allow: /", "UA *|Allow: /a&&UA *|Disallow: /a*"],
        &[
            "UA GPTBot|Disallow: /&&UA GPTBot|Allow: /press/",
            "UA GPTBot|Disallow: /&&UA *|Allow: /",
            "UA a|Disallow: /|Allow: /&&UA a|Allow: /b",
        ],
    );
    assert_finds(
        Lint::KindAsName,
        &["UA ai-training|Disallow: /", "UA AI_Search|Allow: /"],
        &["UA archive|Disallow: /"],
    );
    assert_finds(
        Lint::ConflictMarker,
        &["UA *|<<<<<<< HEAD|Allow: /|=======|Disallow: /|>>>>>>> b", "UA *|>>>>>>> b"],
        &["UA *|=======|<<<<<<<<"],
    );
}

#[test]
fn preferences_that_are_lost() {
    let no = "Content-Signal: ai-train=no";
    let faulty = [
        format!("UA *|{no}|Disallow: /c||UA GPTBot|Disallow: /c"),
        format!("UA *|Disallow: /c||UA a|Disallow: /d||{no}"),
        "UA *|Content-Usage: ai-use=n|Allow: /|UA PerplexityBot|Allow: /".into(),
    ];
    let sound = [
        format!("{no}|UA *|Disallow: /c|UA GPTBot|Disallow: /c"),
        format!("UA *|{no}|Allow: /|UA GPTBot|Disallow: /"),
        format!("UA *|Disallow: /c||UA a|Disallow: /d|{no}"),
    ];
    assert_finds(
        Lint::UnreachedPreference,
        &faulty.each_ref().map(|it| &**it),
        &sound.each_ref().map(|it| &**it),
    );
    assert_finds(
        Lint::UnknownPreference,
        &["Content-Usage: ai=n", "Content-Usage: /a bots=y, tdm=n", "Content-Signal: use=all"],
        &["Content-Usage: ai=n, train-ai=n", "Content-Signal: use=full"],
    );
    assert_finds(
        Lint::MisplacedPath,
        &[
            "Content-Signal: /a, ai-train=no",
            "Content-Usage: /a,train-ai=n",
            "Content-Signal: docs/ search=yes",
            "Content-Signal: search=yes /docs/",
        ],
        &["Content-Signal: /a,b ai-train=no"],
    );
    assert_finds(
        Lint::BadContentUsage,
        &[
            "Content-Usage: train-ai=n; search=y",
            "Content-Usage: search=y, a=:a=GVsbG8=:",
            "Content-Usage: search=y, a=:aGVsb:",
        ],
        &["Content-Usage: search=y;q=1, a=:aGVsbG8=:, b=:aGVsbG8:"],
    );
    let yes = "UA *|Content-Signal: ai-train=yes|Allow: /|UA Applebot-Extended";
    assert_finds(
        Lint::ContradictedOptOut,
        &[&format!("{yes}|Disallow: /")],
        &[&format!("{yes}|Disallow: /a")],
    );
    for value in [
        "Content-Signal: docs/ search=yes",
        "Content-Signal: search=yes /docs/",
        "Content-Usage: search=y, a=:a=GVsbG8=:",
    ] {
        let compiled = Compiler::new().agent("a").usage(true).compile(value).unwrap();
        assert!(compiled.agent().unwrap().usage("/docs/").unwrap().is_unknown(), "{value}");
    }
}

#[test]
fn sitemaps_and_patterns_that_miss_their_mark() {
    let map = "Sitemap: https://example.com/maps/a.xml";
    let faulty = ["UA *|Disallow: /|Allow: /help/", "UA bingbot|Disallow: /*.xml$"]
        .map(|it| format!("{it}|{map}"));
    let sound = ["UA *|Disallow: /|Allow: /maps/", "UA *|Disallow: /|UA Googlebot|Allow: /"]
        .map(|it| format!("{it}|{map}"));
    assert_finds(
        Lint::BlockedSitemap,
        &faulty.each_ref().map(|it| &**it),
        &sound.each_ref().map(|it| &**it),
    );
    let hosts = ["localhost:3000", "127.0.0.1", "[::1]", "192.168.1.7", "shop.local", "web"]
        .map(|it| format!("Sitemap: http://{it}/s.xml"));
    assert_finds(
        Lint::UnreachableSitemap,
        &hosts.each_ref().map(|it| &**it),
        &[map, "Sitemap: http://localhost.example.com/s"],
    );
    assert_finds(
        Lint::PlaceholderInPattern,
        &[
            "UA *|Disallow: /orders/:id",
            "UA *|Disallow: /a/{id}/b",
            "UA *|Allow: /[...slug]",
            "UA *|Disallow: /{{site.private}}/",
            "UA *|Disallow: /a-{{ site.private }}",
            "UA *|Disallow: /${PRIVATE}/",
            "UA *|Disallow: /<%=private%>/",
        ],
        &["UA *|Disallow: /wiki/Special:Search", "UA *|Disallow: /a?b[]=:1"],
    );
    assert_finds(
        Lint::GoogleIndexPage,
        &["UA *|Disallow: /|Allow: /index.html", "UA *|Disallow: /d/|Allow: /d/index.htm"],
        &["UA *|Disallow: /|Allow: /index.html|Allow: /$", "UA *|Allow: /index.html"],
    );
}

#[test]
fn of_equal_rules_fix_keeps_the_one_without_wildcards() {
    let fixed = |rules: &str| {
        let source = Source::new("", format!("User-agent: *\n{rules}"));
        String::from_utf8(fix(&Compiler::new(), &source, |_| true).unwrap().bytes.split_off(14))
            .unwrap()
    };
    assert_eq!(fixed("Disallow: /ehf/\nDisallow: /ehf/*\n"), "Disallow: /ehf/\n");
    assert_eq!(fixed("Disallow: /ehf/*$\nDisallow: /ehf/\n"), "Disallow: /ehf/\n");
    assert_eq!(fixed("Disallow: /ehf/\nDisallow: /*ehf/\n"), "Disallow: /ehf/\nDisallow: /*ehf/\n");
}

#[test]
fn what_would_cost_too_much_meets_a_named_limit() {
    let rule = |stars| format!("User-agent: *\nDisallow: /{}", "*".repeat(stars));
    assert!(Compiler::new().compile(rule(2_000_000)).is_ok());
    let names =
        Source::new("", String::from_iter((0..100_001).map(|it| format!("User-agent: b{it}\n"))));
    let small = Source::new("", "");
    assert_eq!(
        diff::of_files(&Compiler::new(), &small, &small, WORK_LIMIT).unwrap().outcome(),
        Outcome::Same
    );
    for (error, limit) in [
        (
            Compiler::new().compile(rule(2_000_001)).err().map(|it| it.to_string()),
            "2000000 wildcards",
        ),
        (
            diff::of_files(&Compiler::new(), &small, &names, WORK_LIMIT)
                .err()
                .map(|it| it.to_string()),
            "100000 crawlers",
        ),
        (
            fix(&Compiler::new(), &Source::new("", "#".repeat(7 << 20)), |_| true)
                .err()
                .map(|it| it.to_string()),
            "6 MiB",
        ),
    ] {
        assert!(error.is_some_and(|it| it.contains(limit)));
    }
}

#[test]
fn several_values_on_one_line_and_what_scripts_leave_behind() {
    let rules =
        |values: &[&str]| Vec::from_iter(values.iter().map(|it| format!("UA *|Disallow: {it}")));
    let sitemaps =
        |values: &[&str]| Vec::from_iter(values.iter().map(|it| format!("Sitemap: {it}")));
    let check = |lint, faulty: Vec<String>, sound: Vec<String>| {
        let [faulty, sound] =
            [&faulty, &sound].map(|it| Vec::from_iter(it.iter().map(String::as_str)));
        assert_finds(lint, &faulty, &sound);
    };
    check(
        Lint::SeveralPaths,
        rules(&[
            "/cart,/account",
            "/drafts/ /private/",
            "/a, /b",
            "/a;/b",
            "/*.pdf, *.doc",
            "/*?,/b",
            "/?a=1 /b",
        ]),
        rules(&["/a,b", "/w_1,h_2/a", "/s?in=/a,/b", "/*,/", "/ *?", "/my files/"]),
    );
    check(
        Lint::WrittenLineEnd,
        rules(&[r"/\n", r"/a\r\n", r"/a\nallow: /b"]),
        rules(&[r"/a\new", r"/a\.b"]),
    );
    check(
        Lint::BlockedAssets,
        rules(&[
            "/_next/",
            "/_next/static/*",
            "/*.js$",
            "/*.css",
            "/css/",
            "/_astro",
            "/static/js/",
        ]),
        rules(&[
            "/",
            "/|Disallow: /_next/",
            "/_next/|Allow: /_next/static/",
            "/_next/data/",
            "/*.json$",
            "/*_",
            "/c",
        ]),
    );
    check(
        Lint::SeveralSitemaps,
        sitemaps(&[
            "https://e.com/a.xml,https://e.com/b.xml",
            "https://e.com/a.xml HTTP://e.com/b.xml",
        ]),
        sitemaps(&["https://e.com/a,b.xml", "https://e.com/map?site=https://e.com"]),
    );
    check(
        Lint::BrokenSitemap,
        sitemaps(&[
            "https://example.comhttps://example.com/a",
            "https://https://e.com/a",
            "https://e.com/https://e.com/a",
            "https://undefined/",
            "undefined/",
            "null/sitemap.xml",
            "${SITE_URL}/sitemap.xml",
        ]),
        sitemaps(&[
            "https://undefined.example.com/a",
            "/sitemap.xml",
            "https://cdn.com/https://e.com/a",
        ]),
    );
}

#[test]
fn a_licence_that_only_the_last_group_gets() {
    assert_finds(
        Lint::TrailingLicense,
        &[
            "UA *|Allow: /||UA a|Disallow: /||License: /l",
            "UA a|Disallow: /|UA *|Allow: /|License: /l",
            "UA a|Allow: /|License: /l",
        ],
        &[
            "License: /l|UA *|Allow: /|UA a|Allow: /|License: /m",
            "UA *|Allow: /|License: /l",
            "UA *|Allow: /|UA a|License: /l|Allow: /",
        ],
    );
}

#[test]
fn a_cut_name_counts_only_for_googles_own_crawlers() {
    assert_finds(
        Lint::GoogleName,
        &["UA Googlebot Smartphone|Disallow: /", "UA Google\u{2011}Extended|Disallow: /"],
        &[
            "UA MJ12bot|UA Sogou web spider|Disallow: /",
            "UA Googlebot|UA Googlebot Smartphone|Disallow: /",
        ],
    );
}

#[test]
fn the_text_of_block_is_clean_and_is_never_blamed() {
    let source = |text: &str| [Source::new("robots.txt", text)];
    let own = source("User-agent: *\nDisallow: /cart\n");
    for kind in KINDS {
        let compiler = Compiler::new().block([kind]);
        assert_eq!(compiler.lint(&own).unwrap(), [], "{kind}");
        assert_eq!(lints(&[str::from_utf8(&compiler.join(&own).unwrap()).unwrap()]), [], "{kind}");
    }
    let found =
        Compiler::new().block(["GPTBot"]).lint(&source("User-agent: GPTBot\nAllow: /")).unwrap();
    let places = Vec::from_iter(found.iter().map(|it| (it.lint(), it.location().file())));
    assert_eq!(places, [(Lint::OverruledRule, "robots.txt")]);
}

#[test]
fn a_group_that_runs_into_that_of_the_default_agent_is_a_warning() {
    for (next, level) in [("*", Level::Warning), ("BadBot", Level::Error)] {
        let text =
            format!("User-agent: dotbot\nCrawl-delay: 9\n\nUser-agent: {next}\nDisallow: /a");
        let sources = [Source::new("robots.txt", text)];
        let findings = Compiler::new().lint(&sources).unwrap();
        let found = findings.iter().find(|it| it.lint() == Lint::MergedGroups).unwrap();
        assert_eq!((found.level(), found.help().contains("empty")), (level, level == Level::Error));
        assert_eq!(Compiler::new().compile_guard(&sources).is_ok(), level == Level::Warning);
    }
}
