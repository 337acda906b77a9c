//! Answers from a robots.txt that was compiled with this program.
//!
//! `cargo run --example check -- [AGENT [URL]...]`

use std::env;

use robots_dfa::{Robots, robots};

static SITE: Robots = robots!("examples/robots.txt", explain);

const SAMPLES: [&str; 4] =
    ["/shop", "/shop?page=2&sort=price", "/papers/a.pdf", "https://example.com/manuals/a.pdf"];

fn main() {
    let mut arguments = env::args().skip(1);
    let crawler = SITE.agent(arguments.next().as_deref().unwrap_or("FooBot"));
    let explainer = crawler.explainer().expect("compiled with `explain`");

    let given: Vec<String> = arguments.collect();
    for url in if given.is_empty() { SAMPLES.map(String::from).to_vec() } else { given } {
        let verdict = if crawler.allows(&url) { "allow" } else { "disallow" };
        match explainer.rule_for(&url) {
            Some(rule) => println!("{verdict:9}{url}  (line {}: {})", rule.line(), rule.text()),
            None => println!("{verdict:9}{url}"),
        }
    }
}
