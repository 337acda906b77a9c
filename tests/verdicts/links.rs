//! Links as a client requests them, against the url crate and a naive reading.

use fastrand::Rng;
use robots_build::{Compiler, Dialect};
use robots_core::internal::MAX_REWRITTEN_LEN;
use robots_testkit::compare::verdict;
use robots_testkit::{LAYOUTS, naive, random};
use url::{Position, Url};

#[test]
fn whenever_a_link_is_allowed_so_is_what_the_url_crate_makes_of_it() {
    let (mut rng, page) = (Rng::with_seed(1), Url::parse("https://h/").unwrap());
    let mut rewritten = 0;
    for round in 0..300 {
        let file = random::file_for_links(&mut rng);
        let compiler = Compiler::new().agent("a").explain(true).layout(LAYOUTS[round % 3]);
        let compiled = compiler.compile(file.text()).unwrap();
        let (agent, oracle) = (compiled.agent().unwrap(), file.oracle("a", Dialect::Standard));
        for link in (0..300).map(|_| random::link(&mut rng)) {
            assert_eq!(
                verdict(agent, link.as_bytes()),
                oracle.verdict(link.as_bytes()),
                "{link:?}"
            );
            if let Ok(url) = page.join(&link)
                && agent.allows(&link)
            {
                let target = &url[Position::BeforePath..Position::AfterQuery];
                assert!(agent.allows_as_sent(target), "{link:?} is {target:?}\n{file:?}");
                let [as_sent, requested] =
                    [&link, target].map(|it| naive::path(it.as_bytes(), Dialect::Standard));
                rewritten += usize::from(as_sent != requested);
            }
        }
    }
    assert!(rewritten > 5000, "{rewritten}");
}

#[test]
fn a_dot_segment_is_found_at_any_place_in_a_path_of_any_length() {
    let compiled = Compiler::new().compile("User-agent: *\nDisallow: /*/private/").unwrap();
    for (before, after) in (0..70).flat_map(|before| (0..70).map(move |after| (before, after))) {
        let [before, after] = [before, after].map(|len| "z".repeat(len));
        for odd in ["/./private/", "/%2E/private/", "\\private/", "/pri\tvate/"] {
            let link = format!("/z{before}{odd}{after}");
            let hidden = link
                .replace("/private/", "/private/x/../")
                .replace("/private/x", "/x/../pr\nivate/x");
            assert!(!compiled.allows(&link) && !compiled.allows(&hidden), "{link:?}");
        }
    }
    let compiled =
        Compiler::new().compile("User-agent: *\nDisallow: /*z/$\nDisallow: /*y$").unwrap();
    for len in 1..70 {
        let start = format!("/{}", "z".repeat(len));
        assert_eq!(
            ["/.", "y ", "\\", "/.z"].map(|end| compiled.allows([&start, end].concat())),
            [false, false, false, true]
        );
    }
}

#[test]
fn only_a_path_that_a_client_rewrites_has_a_limit_on_its_length() {
    let compiled = Compiler::new().compile("User-agent: *\nDisallow: /private").unwrap();
    let path = |start: &str, len: usize| [start, &"a".repeat(len - start.len())].concat();
    assert!(compiled.allows(path("/.well-known/%41", 1 << 20)));
    assert!(
        compiled.allows(path("/./", MAX_REWRITTEN_LEN))
            && !compiled.allows(path("/./", MAX_REWRITTEN_LEN + 8))
    );
}

#[test]
fn a_use_is_no_if_either_reading_says_so_and_yes_only_if_both_do() {
    let text = "User-agent: *\nContent-Signal: /a ai-train=no, search=yes\n\
        Content-Signal: /b ai-train=yes, ai-input=yes, search=yes";
    let compiled = Compiler::new().agent("x").usage(true).compile(text).unwrap();
    let usage = |link| compiled.agent().unwrap().usage(link).unwrap().to_string();
    let both = "ai-train=no, search=yes";
    assert_eq!(
        ["/a/../b", "/b/../a", "/b/../c", "x/a"].map(usage),
        [both, both, "", "ai-train=no"]
    );
}
