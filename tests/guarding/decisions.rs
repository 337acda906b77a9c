//! A guard's decisions, and the list of crawlers behind them.

use std::collections::HashSet;
use std::path::Path;

use fastrand::Rng;
use robots_build::{Compiled, Compiler, Dialect, ErrorKind, Source};
use robots_cli::analysis::access;
use robots_cli::analysis::access::Access;
use robots_compile::internal::crawlers::{self, KINDS};
use robots_dfa::{Decision, Group, Guard, LoadError};
use robots_testkit::model::{File, Rule};
use robots_testkit::{DIALECTS, LAYOUTS, cases, layouts_and_dialects, naive, random};

const CRAWLER: &str = "GPTBot/1.2";

fn compile(compiler: Compiler, text: impl Into<Vec<u8>>) -> Compiled {
    compiler
        .lints(robots_build::Lints::Warn)
        .compile_guard(&[Source::new("robots.txt", text)])
        .unwrap()
}

fn refuses(compiled: &Compiled, header: &str, url: impl AsRef<[u8]>) -> bool {
    matches!(compiled.guard().unwrap().decide(header, &url), Decision::Refuse(_))
}

fn assert_cases(folder: &Path) {
    for (name, text, rows) in cases::rows(folder) {
        for (layout, dialect) in layouts_and_dialects() {
            let compiled = compile(Compiler::new().layout(layout).dialect(dialect), &*text);
            for row in &rows {
                assert_eq!(
                    refuses(&compiled, &row[0], &row[1]),
                    row[2] == "refuse",
                    "{name} {row:?}"
                );
            }
        }
    }
}

#[test]
fn own_cases() {
    assert_cases(Path::new("fixtures/guard"));
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn shared_cases() {
    assert_cases(&cases::shared_folder("guard"));
}

/// The path as a server reads it, by the plainest means.
fn respelt(url: &[u8]) -> Vec<u8> {
    let canonical = String::from_utf8(naive::path(url, Dialect::Standard)).unwrap();
    let (path, query) = canonical.split_at(canonical.find('?').unwrap_or(canonical.len()));
    let (path, mut kept) = (path.replace("%2F", "/").replace("%5C", "/"), Vec::new());
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(kept.pop()),
            name => kept.push(name),
        }
    }
    let ends_in_slash = ["/", "/.", "/.."].iter().any(|end| path.ends_with(end));
    kept.extend(ends_in_slash.then_some(""));
    format!("/{}{query}", kept.join("/")).into_bytes()
}

#[test]
fn a_url_is_judged_as_sent_and_as_a_naive_server_reads_it() {
    #[rustfmt::skip]
    const PIECES: [&str; 16] = [
        "a", "b", "/", "/", "/", ".", "..", "%2e", "%2F", "%5c", "\\", "?", "%61", "é", "#", "%%32F",
    ];
    let (mut rng, mut only_respelt) = (Rng::with_seed(31), 0);
    for number in 0..4000 {
        let site = ["/", "/", "https://e.example/", "https://e.example"][rng.usize(..4)];
        let url = site.to_owned()
            + &String::from_iter((0..rng.usize(..12)).map(|_| PIECES[rng.usize(..16)]));
        // The first rule holds for exactly the expected path, so any other respelling misses it.
        let exact = Rule::new(false, [respelt(url.as_bytes()), b"$".to_vec()].concat());
        let others = (0..2).map(|_| random::rule(&mut rng, &["a", "b", "/", "?"], 3));
        let file = File::for_all([exact].into_iter().skip(number % 3).chain(others));
        let dialect = DIALECTS[number / 2 % 2];
        let oracle = file.oracle("*", dialect);
        let [as_sent, on_server] =
            [url.as_bytes(), &respelt(url.as_bytes())].map(|it| oracle.verdict_as_sent(it));
        let compiled =
            compile(Compiler::new().dialect(dialect).layout(LAYOUTS[number % 2]), file.text());
        let line = match compiled.guard().unwrap().decide(CRAWLER, &url) {
            Decision::Refuse(refusal) => Some(refusal.rule().unwrap().line()),
            _ => None,
        };
        // The oracle would bring the path to canonical form a second time.
        if !url.contains("%%") || !url.contains('?') {
            let broken = [as_sent, on_server].into_iter().find(|(allows, _)| !allows);
            assert_eq!(line, broken.and_then(|(_, line)| line), "{url} {dialect:?} {file:?}");
            only_respelt += usize::from(as_sent.0 && !on_server.0);
        }
    }
    assert!(only_respelt > 300, "only {only_respelt} URLs were refused for their respelling");
}

#[test]
fn only_a_long_path_that_needs_respelling_is_refused_for_its_length() {
    let compiled = compile(Compiler::new(), "User-agent: *\nDisallow: /private");
    let long = "é%41/".repeat(20_000);
    assert!(!refuses(&compiled, CRAWLER, format!("/{long}?a//b")));
    assert!(!refuses(&compiled, CRAWLER, format!("//{}", "é".repeat(8191))));
    assert!(!refuses(&compiled, "curl/8", format!("//{long}")));
    let url = format!("//{long}");
    let Decision::Refuse(refusal) = compiled.guard().unwrap().decide(CRAWLER, &url) else {
        panic!()
    };
    assert!(refusal.rule().is_none() && refusal.to_string().len() < 600, "{refusal}");
}

#[test]
fn a_decision_carries_the_text_the_cause_or_the_preferences() {
    let list = Source::new("ai\n.txt", "User-agent: GPTBot\nDisallow: /");
    let sources = [
        list,
        Source::new("robots.txt", "User-agent: *\nContent-Signal: /d/ search=yes\nDisallow: /d/x"),
    ];
    let compiled = Compiler::new().compile_guard(&sources).unwrap();
    let guard = Guard::from_bytes(compiled.table()).unwrap();
    let shown = |header: &str, url: &str| match guard.decide(header, url) {
        Decision::Serve(text) => {
            format!("serve {}", text == Compiler::new().join(&sources).unwrap())
        }
        Decision::Refuse(refusal) => refusal.to_string(),
        Decision::Pass(usage) => format!("pass {usage}"),
    };
    assert_eq!(shown(CRAWLER, "https://e.example/%72obots.txt"), "serve true");
    assert_eq!(shown("", "/robots.txt?fresh"), "serve true");
    assert_eq!(
        shown(CRAWLER, "/a\r\n\x1B é"),
        "GPTBot at /a%0D%0A%1B%20%C3%A9: ai%0A.txt:2: Disallow: /"
    );
    assert_eq!(shown("bingbot/2", "/d/x"), "bingbot at /d/x: robots.txt:3: Disallow: /d/x");
    assert_eq!(
        [shown("", "/d/a"), shown("", "/d/x"), shown("", "/")],
        ["pass search=yes", "pass ", "pass "]
    );
}

#[test]
fn exempt_adds_to_the_previews_unless_it_is_empty() {
    let headers =
        ["Twitterbot/1.0", "Googlebot/2.1", "FooBot/1", "x (compatible; SemrushBot-SA/1)"];
    let passes = |compiler: Compiler| {
        let compiled = compile(compiler, "User-agent: *\nUser-agent: FooBot\nDisallow: /");
        headers.map(|header| !refuses(&compiled, header, "/"))
    };
    assert_eq!(passes(Compiler::new()), [true, false, false, false]);
    assert_eq!(passes(Compiler::new().exempt([""; 0])), [false; 4]);
    assert_eq!(passes(Compiler::new().exempt(["search", "foobot"])), [true, true, true, false]);
    assert_eq!(passes(Compiler::new().exempt(["SemrushBot"])), [true, false, false, true]);
}

#[test]
fn only_a_guards_table_loads_as_one() {
    let plain = Compiler::new().usage(true).explain(true).compile("").unwrap();
    assert_eq!(Guard::from_bytes(plain.table()).unwrap_err(), LoadError::NotAGuard);
    assert_eq!(
        Compiler::new().agent("a").compile_guard(&[]).unwrap_err().kind(),
        ErrorKind::InvalidOption
    );
}

#[test]
fn every_listed_spelling_is_found_by_its_kind_and_gets_its_crawlers_rules() {
    let mut seen = HashSet::new();
    for crawler in crawlers::all() {
        assert!(KINDS.contains(&crawler.kind), "{}", crawler.name());
        let text = format!("User-agent: {}\nDisallow: /", crawler.name());
        let compiler = Compiler::new().crawlers([crawler.kind]);
        let compiled = compiler.compile(&text).unwrap();
        for name in crawler.spellings().map(|spelling| spelling.name) {
            assert!(seen.insert(name.to_lowercase()), "{name} is listed twice");
            let found = compiled
                .robots()
                .unwrap()
                .identify(format!("Mozilla/5.0 (compatible; {name}/1.0)"));
            assert_eq!(found.map(|it| (it.name(), it.allows("/"))), Some((Some(name), false)));
            assert!(
                !compiler.clone().agent(name).compile(&text).unwrap().agent().unwrap().allows("/")
            );
        }
    }
    assert!(seen.len() > 100);
}

#[test]
fn a_spelling_that_the_file_names_has_its_own_rules() {
    let text = "User-agent: Baiduspider\nDisallow: /\nUser-agent: Baiduspider-render\nAllow: /";
    let compiled = Compiler::new().crawlers(["search"]).compile(text).unwrap();
    let robots = compiled.robots().unwrap();
    assert!(robots.agent("Baiduspider-render").allows("/"));
    assert_eq!(robots.agent("Baiduspider-image").group(), Group::Family);
    assert!(robots.identify(CRAWLER).is_none());
}

#[test]
fn access_is_all_some_or_nothing_exactly_as_the_paths_say() {
    let (mut rng, paths, mut kinds) =
        (Rng::with_seed(32), random::all_paths(&["a", "/", "z"], 5), Vec::new());
    for _ in 0..300 {
        let file = File::for_all((0..3).map(|_| random::rule(&mut rng, &["a", "/"], 2)));
        let oracle = file.oracle("*", Dialect::Standard);
        let expected = match paths.iter().filter(|path| oracle.verdict_as_sent(path).0).count() {
            0 => Access::Nothing,
            count if count == paths.len() => Access::All,
            _ => Access::Some,
        };
        let found = access::of_each(&Compiler::new(), &[Source::new("", file.text())], &["FooBot"])
            .unwrap();
        assert_eq!(found, [expected], "{file:?}");
        kinds.push(expected);
    }
    assert!([Access::All, Access::Some, Access::Nothing].iter().all(|it| kinds.contains(it)));
}

#[test]
fn a_header_in_quotes_is_read_without_them() {
    let site = robots_dfa::guard!(
        text = "User-agent: *\nDisallow: /\nUser-agent: DuckDuckBot\nUser-agent: Titan\nDisallow: /cart",
        unlisted = on
    );
    for header in ["DuckDuckBot-Https/1.1; (+https://duckduckgo.com/duckduckbot)", "Titan/1.0"] {
        for quote in ['\'', '"'] {
            let header = format!("{quote}{header}{quote}");
            let is_refused = |url| matches!(site.decide(&header, url), Decision::Refuse(_));
            assert_eq!(["/cart", "/shop"].map(is_refused), [true, false], "{header}");
        }
    }
}
