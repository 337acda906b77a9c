//! `cargo run -p build-script-example`

use robots_dfa::{Robots, include_robots};

static SITE: Robots = include_robots!("site");

fn main() {
    for (name, url) in [("FooBot", "/shop"), ("FooBot", "/cart"), ("GPTBot", "/shop")] {
        println!("{name} may fetch {url}: {}", SITE.agent(name).allows(url));
    }
}
