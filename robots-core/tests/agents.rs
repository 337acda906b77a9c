//! What a table says besides verdicts: groups, names in headers, delays, sitemaps and records.

use std::time::Duration;

use robots_build::{Compiled, Compiler};
use robots_core::{Agent, Group, Robots, robots_url};
use robots_testkit::{DIALECTS, LAYOUTS, layouts_and_dialects};

fn compile(text: &str) -> Compiled {
    Compiler::new().compile(text).unwrap()
}

#[test]
fn handles_can_be_shared_and_copied() {
    fn shared<T: Copy + Send + Sync>(value: T) -> T {
        value
    }
    let compiled = compile("User-agent: *\nDisallow: /a");
    let agent: Agent<'_> = shared(shared::<Robots<'_>>(compiled.robots().unwrap()).agent("x"));
    assert!(!std::thread::scope(|scope| scope.spawn(move || agent.allows("/a")).join().unwrap()));
}

#[test]
fn an_agent_says_which_group_applied() {
    let text = "User-agent: Googlebot\nDisallow: /g\nUser-agent: *\nDisallow: /d";
    let without_families = Compiler::new().families(false).compile(text).unwrap();
    for (compiled, name, group, blocked) in [
        (&compile(text), "googlebot/2.1", Group::Named, "/g"),
        (&compile(text), "Googlebot-Image", Group::Family, "/g"),
        (&compile(text), "FooBot", Group::Default, "/d"),
        (&compile(text), "AdsBot-Google", Group::Exempt, ""),
        (&compile("User-agent: a\nDisallow: /"), "FooBot", Group::Missing, ""),
        (&without_families, "Googlebot-Image", Group::Default, "/d"),
        (&without_families, "AdsBot-Google", Group::Default, "/d"),
    ] {
        let agent = compiled.robots().unwrap().agent(name);
        assert_eq!(agent.group(), group, "{name}");
        ["/g", "/d"].iter().for_each(|&url| assert_eq!(agent.allows(url), url != blocked));
    }
}

#[test]
fn identify_finds_a_name_only_where_its_class_may_stand() {
    let names =
        ["FooBot", "FooBot Pro", "BarBot", "Titan", "Mozilla/4.0 (compatible; X)", "g!grab"];
    let text: String = names.map(|name| format!("User-agent: {name}\nDisallow: /\n")).concat();
    for layout in LAYOUTS {
        let compiled = Compiler::new().layout(layout).compile(&text).unwrap();
        for (header, expected) in [
            ("Mozilla/5.0 (X11) foobot/1.0", Some("FooBot")),
            ("x [FooBot Pro] BarBot", Some("FooBot Pro")),
            ("BarBot,FooBot", Some("BarBot")),
            ("Other/1 (like FooBot)", None),
            ("MyFooBot FooBot2 FooBot-x FooBot.com +http://x/FooBot", None),
            ("Titan/3", Some("Titan")),
            ("Mozilla/5.0 (compatible;Titan)", Some("Titan")),
            ("Mozilla/5.0 (Linux; Android 13; Titan Pocket)", None),
            ("Mozilla/4.0 (compatible; X)", None),
            ("g/1", None),
            ("Mozilla/5.0 AdsBot-Google-Mobile", Some("AdsBot-Google-Mobile")),
            ("", None),
        ] {
            let found = compiled.robots().unwrap().identify(header);
            assert_eq!(found.map(|agent| agent.name().unwrap()), expected, "{header}");
        }
    }
}

#[test]
fn crawlers_makes_names_known_that_the_file_leaves_to_the_default_group() {
    let text = "User-agent: *\nDisallow: /a";
    let (bing, own) = ("Mozilla/5.0 (compatible; bingbot/2.0)", "Mozilla/5.0 (X11) Lantern/2");
    assert!(compile(text).robots().unwrap().identify(bing).is_none());
    for dialect in DIALECTS {
        let compiler = Compiler::new().dialect(dialect).crawlers(["common", "Lantern"]);
        let compiled = compiler.compile(text).unwrap();
        for header in [bing, own] {
            let agent = compiled.robots().unwrap().identify(header).unwrap();
            assert_eq!((agent.group(), agent.allows("/a")), (Group::Default, false));
        }
    }
}

#[test]
fn a_delay_belongs_to_the_lines_just_above_it() {
    let compiled = compile(
        "User-agent: a\nCrawl-delay: 1\nUser-agent: b\nCrawl-delay: .25\nCrawl-delay: 9\nAllow: /\n\
         User-agent: c\nCrawl-delay: 5s\nCrawl-delay: -1\nCrawl-delay: 31536001\nAllow: /\n\
         User-agent: Googlebot\nCrawl-delay: 0\nAllow: /\nUser-agent: *\nCrawl-delay: 0.5",
    );
    let delay = |name| compiled.robots().unwrap().agent(name).crawl_delay();
    let expected = [Some(1000), Some(9000), None, Some(0), None, Some(500)];
    assert_eq!(
        ["a", "b", "c", "Googlebot-News", "AdsBot-Google", "other"].map(delay),
        expected.map(|it| it.map(Duration::from_millis))
    );
}

#[test]
fn sitemaps_keep_their_order_without_repeats() {
    let text = "Sitemap: https://e/b\nUser-agent: a\nsite-map: https://e/a\nSitemap: https://e/b";
    let one = Compiler::new().agent("other").compile(text).unwrap();
    assert!(compile(text).robots().unwrap().sitemaps().eq(["https://e/b", "https://e/a"]));
    assert!(one.agent().unwrap().sitemaps().eq(["https://e/b", "https://e/a"]));
}

#[test]
fn records_are_kept_per_agent_and_stay_text() {
    let text = b"License: all\nUser-agent: a\nlicense: a's\nHost: e.example\nUser-agent: b\n\
        License: \x1B[0m\xFF\nAllow: /\nOther: 1";
    let compiled = Compiler::new().records(["License", "Host", "Unused"]).compile(text).unwrap();
    let robots = compiled.robots().unwrap();
    let values = |name, key| robots.agent(name).records(key).map(Vec::from_iter);
    assert_eq!(values("a", "LICENSE"), Some(vec!["all", "a's"]));
    assert_eq!(values("b", "License"), Some(vec!["all", "%1B[0m%FF"]));
    assert_eq!(values("c", "Host"), Some(vec!["e.example"]));
    assert_eq!((values("a", "Unused"), values("b", "Other")), (Some(vec![]), None));
    assert!(robots.records("License").unwrap().eq(["all"]));
}

#[test]
fn a_table_without_rules_kept_has_no_explainer() {
    assert!(
        compile("User-agent: *\nDisallow: /").robots().unwrap().agent("x").explainer().is_none()
    );
    let empty = Compiler::new().explain(true).compile("").unwrap();
    assert!(empty.robots().unwrap().agent("x").explainer().unwrap().rule_for("/").is_none());
}

#[test]
fn a_long_url_is_read_to_its_end() {
    let start = format!("https://e.example/{}", "a%41é/".repeat(150_000));
    for (layout, dialect) in layouts_and_dialects() {
        let compiler = Compiler::new().layout(layout).dialect(dialect);
        let compiled = compiler.compile("User-agent: *\nDisallow: /*.pdf$").unwrap();
        let allows = |end| compiled.robots().unwrap().agent("x").allows(start.clone() + end);
        assert_eq!([".pdf", ".pdf#x", ".pdfx", "#.pdf"].map(allows), [false, false, true, true]);
    }
}

#[test]
fn for_status_leaves_a_file_to_its_caller_and_never_blocks_robots_txt() {
    let allows = |status| Agent::for_status(status).map(|agent| agent.allows("/a"));
    assert_eq!([200, 204, 304].map(allows), [None; 3]);
    assert!(Agent::DISALLOW_ALL.allows("https://e.example/robots.txt"));
}

#[test]
fn robots_url_is_at_the_root_of_the_site() {
    for (page, site) in [
        ("http://e.example", Some("http://e.example")),
        ("HTTP://u:p@E.example:80/a/b?c#d", Some("http://e.example")),
        ("https://e.example:80?a@b", Some("https://e.example:80")),
        ("https://e.example\\@other.example/", Some("https://e.example")),
        ("ftp://[::1]:21/a", Some("ftp://[::1]:21")),
        ("https://e.example:0443/", Some("https://e.example")),
        ("https://e.example:/", Some("https://e.example")),
        ("http://e.example:065535", Some("http://e.example:65535")),
        ("http://e.example:00", Some("http://e.example:0")),
        ("https://e.example:abc/", None),
        ("https://e.example:65536/", None),
        ("https://e.example:1:2/", None),
        ("https://[::1", None),
        ("https://[::1]x/", None),
        ("https://[host]/", None),
        ("https://[abc]/", None),
        ("https://e]x/", None),
        ("/a", None),
        ("e.example/a", None),
        ("mailto:a@e.example", None),
        ("file:///a", None),
        ("https://e.example\r\nHost/", None),
    ] {
        let expected = site.map(|site| format!("{site}/robots.txt"));
        assert_eq!(robots_url(page).map(|url| url.to_string()), expected, "{page}");
    }
}

#[test]
fn the_spaces_in_a_name_count_but_not_how_many_they_are() {
    let compiled = compile("User-agent: Web Copier\nDisallow: /");
    let is_named = |name| compiled.robots().unwrap().agent(name).group() == Group::Named;
    let names = ["web   copier", "Web Copiers", "Web Xopier", "Web Cop ier", "Web Coppier"];
    assert_eq!(names.map(is_named), [true, false, false, false, false]);
}
