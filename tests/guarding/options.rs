//! `block`, `enforce`, `open` and `unlisted`, and what else a site needs before it enforces.

use fastrand::Rng;
use robots_build::{Compiled, Compiler, ErrorKind, Lints, Source};
use robots_core::internal::MAX_REWRITTEN_LEN;
use robots_dfa::{ContentUse, Decision};
use robots_testkit::layouts_and_dialects;

const CLOSED: &str = "User-agent: *\nUser-agent: Wget\nUser-agent: FooBot\nDisallow: /\n";

fn compile(compiler: Compiler, text: &str) -> Compiled {
    compiler
        .lints(robots_build::Lints::Warn)
        .compile_guard(&[Source::new("robots.txt", text)])
        .unwrap()
}

/// The line of the refusal, if there is one.
fn refusal(compiled: &Compiled, header: &str, url: &str) -> Option<String> {
    match compiled.guard().unwrap().decide(header, url) {
        Decision::Refuse(refusal) => Some(refusal.to_string()),
        _ => None,
    }
}

fn refused<const N: usize>(compiled: &Compiled, headers: [&str; N]) -> [bool; N] {
    headers.map(|header| refusal(compiled, header, "/a").is_some())
}

#[test]
fn block_is_one_more_file_that_is_served_and_that_a_site_can_make_exceptions_to() {
    let text = "License: /terms\nUser-agent: GPTBot\nAllow: /press/\n";
    let compiler = Compiler::new().block(["ai-training", "FooBot"]);
    let compiled = compile(compiler.clone(), text);
    assert_eq!(
        refused(&compiled, ["CCBot/2", "Ai2Bot-Dolma", "FooBot", "bingbot"]),
        [true, true, true, false]
    );
    assert!(refusal(&compiled, "GPTBot", "/a").unwrap().starts_with("GPTBot at /a: block:"));
    assert_eq!(refusal(&compiled, "GPTBot", "/press/1"), None);

    let served = compiled.guard().unwrap().text();
    assert_eq!(served, compiler.join(&[Source::new("", text)]).unwrap());
    for compiled in [Compiler::new().compile(served).unwrap(), compiler.compile(text).unwrap()] {
        let allows = |name| compiled.robots().unwrap().agent(name).allows("/a");
        assert_eq!(["Google-Extended", "FooBot", "Googlebot"].map(allows), [false, false, true]);
    }
}

#[test]
fn enforce_refuses_only_what_it_and_block_list() {
    let headers = ["Wget/1.21", "bingbot/2", "Baiduspider-render", "FooBot", "GPTBot"];
    for (compiler, expected) in [
        (Compiler::new(), [true; 5]),
        (Compiler::new().enforce(["search"]), [false, true, true, false, false]),
        (Compiler::new().enforce(["foobot", "Baiduspider"]), [false, false, true, true, false]),
        (
            Compiler::new().enforce([""; 0]).block(["ai-training"]),
            [false, false, false, false, true],
        ),
        (
            Compiler::new().enforce(["search"]).exempt(["bingbot"]),
            [false, false, true, false, false],
        ),
    ] {
        assert_eq!(refused(&compile(compiler, CLOSED), headers), expected);
    }
}

#[test]
fn no_respelling_gets_through_an_open_path_to_another() {
    for (layout, dialect) in layouts_and_dialects() {
        let compiler =
            Compiler::new().layout(layout).dialect(dialect).open(["/ads.txt$", "/.well-known/"]);
        let compiled = compile(compiler, CLOSED);
        let long = format!("/.well-known//{}", "a".repeat(20_000));
        for (url, is_open) in [
            ("https://e.example/ads.txt", true),
            ("/.well-known/a//b/../c", true),
            ("/ads.txt?a", false),
            ("/.well-known/../a", false),
            ("/.well-known/%2e%2E%2fa", false),
            ("/.well-known/..\\a", false),
            ("/a/../ads.txt", false),
            (&long, false),
        ] {
            assert_eq!(refusal(&compiled, "GPTBot", url).is_none(), is_open, "{url:.40}");
        }
    }
    for bad in
        ["ads.txt", "https://e.example/ads.txt", "", "/a b", "/a#b", "/a/../b", "//a", "/a%2Fb"]
    {
        let error = Compiler::new().open([bad]).compile_guard(&[]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption, "{bad}");
    }
}

#[test]
fn unlisted_holds_unknown_robots_to_the_default_group() {
    let headers = [
        "NewBOT/1",
        "a-Spider/2",
        "xcrawler/",
        "x (+HTTP://e.example)",
        "x https://e",
        "curl/8",
        "robot 1/2",
        "ftp://e",
        "",
    ];
    assert_eq!(refused(&compile(Compiler::new(), CLOSED), headers), [false; 9]);
    let compiled = compile(Compiler::new().unlisted(true).enforce(["seo"]), CLOSED);
    assert_eq!(
        refused(&compiled, headers),
        [true, true, true, true, true, false, false, false, false]
    );
    assert_eq!(
        refusal(&compiled, "NewBot/1", "/a").unwrap(),
        "unlisted at /a: robots.txt:4: Disallow: /"
    );
    assert_eq!(refused(&compiled, ["Twitterbot/1.0", "bingbot/2.0"]), [false; 2]);
}

#[test]
fn no_option_refuses_a_browser() {
    let compiled =
        compile(Compiler::new().block(["common"]).exempt([""; 0]).unlisted(true), CLOSED);
    for header in include_str!("../fixtures/browsers.txt").lines().filter(|it| !it.starts_with('#'))
    {
        assert_eq!(refusal(&compiled, header, "/a"), None, "{header}");
    }
}

#[test]
fn the_list_knows_new_spellings_and_who_is_not_held_to_the_default_group() {
    let text = "User-agent: Devin\nUser-agent: Qwantbot\nUser-agent: Google-NotebookLM\nUser-agent: Googlebot\nDisallow: /";
    let headers = [
        "Mozilla/5.0 (X11) Chrome/137.0.0.0 Safari/537.36; Devin/1.0; +https://devin.ai",
        "Mozilla/5.0 (compatible; Qwantbot-prod51071/1.0)",
        "Mozilla/5.0 (compatible; Google-GeminiNotebook)",
        "Mozilla/5.0 (compatible; Kagibot/1.0)",
        "Mozilla/5.0 (like Qwantbot-prod7) Googlebot7",
    ];
    assert_eq!(refused(&compile(Compiler::new(), text), headers), [true, true, true, true, false]);
    let named = compile(Compiler::new(), &format!("User-agent: Amzn-SearchBot\n{CLOSED}"));
    assert_eq!(refused(&named, ["Storebot-Google/1.0", "Amzn-SearchBot/0.1"]), [false, true]);
}

#[test]
fn a_source_that_is_no_robots_txt_fails_a_guard() {
    for text in ["<!DOCTYPE html>\n<p>Not found", "404: Not Found"] {
        let sources = [Source::new("ai.txt", text), Source::new("robots.txt", CLOSED)];
        let error = Compiler::new().compile_guard(&sources).unwrap_err();
        assert!(error.kind() == ErrorKind::WrongContent && error.to_string().starts_with("ai.txt"));
        assert_eq!(
            Compiler::new().lints(Lints::Allow).compile_guard(&sources).unwrap().notices().len(),
            1
        );
    }
}

#[test]
fn the_use_signal_is_carried_and_the_narrower_wins_a_tie() {
    let text = "User-agent: *\nDisallow: /x\nContent-Signal: ai-input=yes, use=reference\n\
        Content-Signal: /a USE = Full\nContent-Signal: /b use=full, use=immediate\nContent-Signal: /b use=reference\n\
        Content-Signal: /c use=other\nContent-Signal: /d docs/ use=full, search=yes, ai-train=no";
    let compiled = compile(Compiler::new(), text);
    let usage = |url| compiled.robots().unwrap().default_agent().usage(url).unwrap();
    assert_eq!(usage("/").content_use(), Some(ContentUse::Reference));
    assert_eq!(
        ["/a", "/b", "/c", "/d", "/x"].map(|url| usage(url).to_string()),
        [
            "ai-input=yes, use=full",
            "ai-input=yes, use=immediate",
            "ai-input=yes, use=reference",
            "ai-train=no, ai-input=yes, use=reference",
            "use=reference"
        ]
    );
    assert!(!usage("/x").is_unknown());
}

#[test]
fn the_etag_follows_the_text() {
    let mut rng = Rng::with_seed(1);
    let [old, new] = [0, 1].map(|_| compile(Compiler::new(), &format!("# {}", rng.u64(..))));
    let (guard, tag) = (old.guard().unwrap(), old.guard().unwrap().etag().to_string());
    let checksum = u32::from_be_bytes(*old.table().last_chunk().unwrap());
    assert_eq!(tag, format!("\"{checksum:08X}\""));
    let headers =
        [&tag, &format!("\"a\", W/{tag}"), "*", "", &new.guard().unwrap().etag().to_string()];
    assert_eq!(headers.map(|header| guard.is_unchanged(header)), [true, true, true, false, false]);
}

#[test]
fn a_path_of_16_kib_is_respelt_even_if_it_then_gains_its_leading_slash() {
    let compiled = compile(Compiler::new(), "User-agent: FooBot\nDisallow: /private");
    let url = |len: usize| format!("e.example;{}\\b", "a".repeat(len - 3));
    let is_refused = |len| refusal(&compiled, "FooBot", &url(len)).is_some();
    assert_eq!([MAX_REWRITTEN_LEN, MAX_REWRITTEN_LEN + 1].map(is_refused), [false, true]);
}

fn refuses(compiler: Compiler, text: &str, header: &str) -> bool {
    let compiled = compiler.compile_guard(&[Source::new("robots.txt", text)]).unwrap();
    matches!(compiled.guard().unwrap().decide(header, "/"), robots_dfa::Decision::Refuse(_))
}

#[test]
fn a_word_that_is_almost_a_kind_is_an_error_that_names_the_kinds() {
    for word in [
        "ai",
        "AI",
        "ai-traning",
        "ai_training",
        "ai-training seo",
        "ai-bots",
        "Search",
        "previews",
    ] {
        for compiler in [
            Compiler::new().block([word]),
            Compiler::new().enforce([word]),
            Compiler::new().exempt([word]),
        ] {
            let error = compiler.compile_guard(&[]).unwrap_err().to_string();
            assert!(error.contains("ai-training, ai-search"), "{word}: {error}");
        }
    }
    assert!(
        Compiler::new().block(["AI2Bot", "Scrapy", "Foo Search Bot"]).compile_guard(&[]).is_ok()
    );
}

#[test]
fn an_error_in_the_file_fails_a_guard_unless_lints_are_set() {
    let (new, text) = (Compiler::new, "User-agent: *\nDisallow: /#top");
    let error = new().compile_guard(&[Source::new("robots.txt", text)]).unwrap_err();
    assert!(error.to_string().contains("\nerror[hash-in-pattern]"), "{error}");
    for level in [robots_build::Lints::Warn, robots_build::Lints::Allow] {
        assert!(refuses(new().lints(level), text, "Googlebot"));
    }
    assert!(!refuses(new(), "User-agent: *\nCrawl-delay: soon", "Googlebot"));
}

#[test]
fn exempt_adds_to_the_previews_and_block_or_enforce_takes_one_out() {
    let new = Compiler::new;
    for (compiler, expected) in [
        (new(), [false, false, true]),
        (new().exempt(["ai-user"]), [false, false, false]),
        (new().exempt([""; 0]), [true, true, true]),
        (new().block(["Twitterbot"]), [true, false, true]),
        (new().block(["Twitterbot"]).exempt(["preview"]), [true, false, true]),
        (new().enforce(["preview"]).exempt(["Slackbot"]), [true, false, false]),
    ] {
        let found = ["Twitterbot", "Slackbot", "ChatGPT-User"]
            .map(|it| refuses(compiler.clone(), "User-agent: *\nDisallow: /", it));
        assert_eq!(found, expected, "{compiler:?}");
    }
}

#[test]
fn block_holds_for_every_spelling_in_both_dialects_and_opts_out_of_training() {
    for crawler in robots_compile::internal::crawlers::all()
        .filter(|it| ["seo", "ai-training", "archive"].contains(&it.kind))
    {
        let compiler = Compiler::new().block([crawler.kind]).dialect(robots_build::Dialect::Google);
        assert!(
            crawler.spellings().all(|it| refuses(compiler.clone(), "", it.name)),
            "{}",
            crawler.name()
        );
    }
    let text =
        String::from_utf8(Compiler::new().block(["ai-training"]).join(&[]).unwrap()).unwrap();
    for part in [
        "webzio-extended\n",
        "Ai2Bot-Dolma\n",
        "Disallow: /\n\nUser-agent: __usage_ai-training\nDisallow: /\n",
    ] {
        assert!(text.contains(part), "{part}");
    }
}

#[test]
fn the_signal_varies_only_where_a_crawler_that_passes_gets_another() {
    let varies = |text: &str, header: &str| {
        let compiled =
            Compiler::new().block(["GPTBot"]).compile_guard(&[Source::new("r", text)]).unwrap();
        let guard = compiled.guard().unwrap();
        let robots_dfa::Decision::Pass(usage) = guard.decide(header, "/") else { panic!() };
        guard.signal_varies("/", usage)
    };
    let for_all = "Content-Signal: search=yes\nUser-agent: FooBot\nDisallow: /a";
    let for_default = "User-agent: *\nContent-Signal: search=yes\nDisallow: /a";
    let for_one = "User-agent: FooBot\nContent-Signal: search=no\nDisallow: /a";
    assert_eq!([for_all, for_default, for_one].map(|text| varies(text, "")), [false, false, true]);
    assert_eq!([for_all, for_default].map(|text| varies(text, "AdsBot-Google")), [false, true]);
}

#[test]
fn between_block_and_exempt_the_closer_word_holds() {
    let names = ["Amazonbot", "GPTBot", "bingbot", "SemrushBot-SA", "Twitterbot"];
    for (block, exempt, expected) in [
        ("ai-training", "amazonbot", [false, true, false, false, false]),
        ("Amazonbot", "ai-training", [true, false, false, false, false]),
        ("seo", "SemrushBot", [false; 5]),
        ("SemrushBot-SA", "SemrushBot", [false, false, false, true, false]),
        ("common", "search", [true, true, false, true, true]),
        ("common", "preview", [true, true, true, true, false]),
        ("seo", "common", [false, false, false, true, false]),
    ] {
        let compiler = Compiler::new().block([block]).exempt([exempt]);
        assert_eq!(names.map(|it| refuses(compiler.clone(), "", it)), expected, "{block} {exempt}");
        // The text says the same, also where no guard is made.
        let served = Compiler::new().compile(compiler.join(&[]).unwrap()).unwrap();
        let is_named = |name| !served.robots().unwrap().agent(name).allows("/");
        assert_eq!(names.map(is_named), expected, "{block} {exempt}");
    }
    for word in ["seo", "GPTBot"] {
        let error = Compiler::new().block([word]).exempt([word]).compile("").unwrap_err();
        assert!(error.to_string().contains("`block` has it too"));
    }
}
