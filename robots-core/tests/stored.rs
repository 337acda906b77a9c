//! Tables that a released compiler wrote. Devices hold such bytes, so every later release must
//! load them and give these answers. Never regenerate them: a new format gets a new folder.
//!
//! They were compiled from `files/source.txt` with `--origin https://example.com --records License
//! --crawlers Lantern`, and with the options in their names; the agent is FooBot.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use robots_core::{Agent, Dialect, Group, Robots};
use robots_testkit::cases;
use robots_testkit::compare::verdict;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1")
}

fn tables(kind: &str) -> impl Iterator<Item = (Dialect, Vec<u8>)> {
    let dialects = [(Dialect::Standard, "standard"), (Dialect::Google, "google")];
    dialects.into_iter().flat_map(move |(dialect, name)| {
        let read = |layout| fs::read(folder().join(format!("{name}-{layout}{kind}.rdfa"))).unwrap();
        ["fast", "small"].map(|layout| (dialect, read(layout)))
    })
}

fn assert_is_foobot(agent: Agent<'_>, dialect: Dialect) {
    assert_eq!((agent.name(), agent.group()), (Some("FooBot"), Group::Named));
    assert_eq!((agent.origin(), agent.dialect()), (Some("https://example.com"), dialect));
    assert_eq!(agent.crawl_delay(), Some(Duration::from_secs(3)));
    assert!(agent.sitemaps().eq(["https://example.com/a.xml", "https://example.com/b.xml"]));
    assert!(agent.records("License").unwrap().eq(["/terms", "/terms-for-foo"]));
}

#[test]
fn tables_of_all_agents() {
    let cases = cases::read(&folder()).remove(0).cases;
    for ((dialect, plain), (_, explained)) in tables("").zip(tables("-explain")) {
        let [plain, explained] = [&plain, &explained].map(|it| Robots::from_bytes(it).unwrap());
        for case in &cases {
            let (url, expected) = (&case.url, case.expected(dialect));
            assert_eq!(plain.agent(&case.agent).allows(url), expected.0, "{url}");
            assert_eq!(verdict(explained.agent(&case.agent), url.as_bytes()), expected, "{url}");
        }
        let rule = explained.default_agent().explainer().unwrap().rule_for("/basket").unwrap();
        assert_eq!((rule.file(), rule.text()), (0, "Disallow: /basket$"));

        assert_is_foobot(plain.identify("Mozilla/5.0 (compatible; foobot/1.0)").unwrap(), dialect);
        let listed = plain.identify("Mozilla/5.0 Lantern/2").unwrap();
        assert_eq!(listed.crawl_delay(), Some(Duration::from_millis(250)));
        assert_eq!(plain.agent("Googlebot-Image").group(), Group::Family);
    }
}

#[test]
fn tables_of_one_agent() {
    let cases = cases::read(&folder()).remove(0).cases;
    for (dialect, table) in tables("-agent") {
        let agent = Agent::from_bytes(&table).unwrap();
        assert_is_foobot(agent, dialect);
        for case in cases.iter().filter(|case| case.agent == "FooBot") {
            assert_eq!(agent.allows(&case.url), case.expected(dialect).0, "{}", case.url);
        }
    }
}
