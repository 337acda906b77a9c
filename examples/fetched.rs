//! Compiles a robots.txt at run time, as a crawler does with the files that it fetches.
//!
//! `cargo run --example fetched -- examples/robots.txt https://example.com/cart`

use std::env;
use std::error::Error;

use robots_build::{Compiler, Lints, Source};
use robots_dfa::robots_url;

fn main() -> Result<(), Box<dyn Error>> {
    let [path, page] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give a robots.txt and the URL of a page".into());
    };
    let address = robots_url(page).ok_or("give the page as an absolute URL")?;
    println!("{path} stands for {address}");

    // A crawler can't mend other people's files, so it has no use for their lints.
    let compiler = Compiler::new().agent("FooBot").lints(Lints::Allow);
    let compiled = compiler.compile_all(&[Source::read(path)?])?;
    let me = compiled.agent().expect("compiled for one agent");
    println!("FooBot may fetch {page}: {}", me.allows(page));
    println!("its delay: {:?}", me.crawl_delay());
    Ok(())
}
