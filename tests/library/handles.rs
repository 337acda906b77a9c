//! The traits and the methods that a Rust user expects of each handle.

use std::collections::{BTreeSet, HashSet};
use std::error::Error as _;
use std::hash::{BuildHasher, RandomState};

use robots_build::{Compiler, SitesBuilder, Source};
use robots_dfa::{Agent, Sites, robots_url};

const TEXT: &str = "User-agent: *\nDisallow: /a";

#[test]
fn compiled_tables_answer_and_go_into_a_builder() -> Result<(), robots_build::Error> {
    fn is_shared(_: &(impl Send + Sync + Clone)) {}
    is_shared(&robots_compile::CachedRobots::new());
    let (compiled, mut builder) =
        (Compiler::new().compile(TEXT)?, SitesBuilder::new(Compiler::new()));
    assert!(!compiled.allows("/a") && compiled.allows("/b"));
    builder.add_compiled("https://example.com", &compiled)?;
    let error: robots_build::CompileError = builder.add_compiled("example", &compiled).unwrap_err();
    assert!(robots_build::Error::from(error).to_string().contains("`example` is not a site"));
    Ok(())
}

#[test]
fn robots_urls_are_equal_where_they_display_the_same() {
    let pages = [
        "https://E.example:443/a",
        "HTTPS://u@e.example/b",
        "http://e.example/",
        "https://e.example:8/",
    ];
    let urls = pages.map(|page| robots_url(page).unwrap());
    assert_eq!([HashSet::from(urls).len(), BTreeSet::from(urls).len()], [3, 3]);
    let keys = RandomState::new();
    assert_ne!(keys.hash_one(urls[0]), keys.hash_one(urls[2]));
    assert!(urls[0] == urls[1] && urls[2] < urls[0]);
    assert_eq!(format!("{:?}", urls[0]), "RobotsUrl(https://e.example/robots.txt)");
}

#[test]
fn debug_is_short_and_tells_things_apart() {
    assert_eq!(
        format!("{:?}", [Agent::ALLOW_ALL, Agent::DISALLOW_ALL]),
        "[Agent::ALLOW_ALL, Agent::DISALLOW_ALL]"
    );
    let text = format!("{TEXT}{}", "a".repeat(5000));
    let mut builder = SitesBuilder::new(Compiler::new());
    builder.add("https://example.com", &text).unwrap();
    assert!(
        format!("{:?}", (Compiler::new().compile(&text), Source::new("a", text), builder)).len()
            < 300
    );
}

#[test]
fn debug_says_what_each_handle_holds() {
    let text = "License: /l\nSitemap: https://e/s\nUser-agent: ABot\nContent-Signal: search=no\n";
    let text = format!("{text}{}Disallow: /a", "\n".repeat(118));
    let compiler = Compiler::new().layout(robots_build::Layout::Dfa).records(["License"]);
    let compiled = compiler.compile_guard(&[Source::new("r.txt", text)]).unwrap();
    let (guard, robots) = (compiled.guard().unwrap(), compiled.robots().unwrap());
    let agent = robots.agent("ABot");
    for (value, expected) in [
        (&robots as &dyn std::fmt::Debug, "Robots { dialect: Standard, table_len: "),
        (&robots.sitemaps(), r#"["https://e/s"]"#),
        (&robots.records("License"), r#"["/l"]"#),
        (&agent.explainer(), r#"Explainer { agent: Agent { name: Some("ABot")"#),
        (&agent.dfa(), "Dfa { states: 3, dialect: Standard }"),
        (&agent.usage("/"), r#""search": No"#),
        (&guard.decide("ABot", "/a"), "Refusal(ABot at /a: r.txt:123: Disallow: /a)"),
    ] {
        assert!(format!("{value:?}").contains(expected), "{value:?}");
    }
}

#[test]
fn sites_have_all_agents_unless_they_were_compiled_for_one() {
    let table = |compiler, origins: &[&str]| {
        let mut builder = SitesBuilder::new(compiler);
        origins.iter().for_each(|origin| _ = builder.add(origin, TEXT).unwrap());
        builder.finish().unwrap()
    };
    let tables = [
        table(Compiler::new(), &["https://e"]),
        table(Compiler::new().agent("a"), &["https://e"]),
        table(Compiler::new(), &[]),
    ];
    let sites = tables.each_ref().map(|table| Sites::from_bytes(table).unwrap());
    let origins = sites.map(|it| it.robots_for("https://e/a").and_then(|robots| robots.origin()));
    assert_eq!(origins, [Some("https://e"), None, None]);
    assert_eq!(sites.map(|it| it.is_empty()), [false, false, true]);
    assert_eq!(format!("{:?}", sites[0]), "Sites { len: 1, .. }");
}

#[test]
fn an_io_error_is_the_source() {
    let error = Source::read("no/such/file").unwrap_err();
    let cause = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(cause.kind(), std::io::ErrorKind::NotFound);
}
