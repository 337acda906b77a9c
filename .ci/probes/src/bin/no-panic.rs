//! Calls every public function of robots-core. It links only if the optimiser has removed every
//! way to the panic handler. `Debug` is left out: the standard library's formatting of a `str`
//! keeps bounds checks of its own.

#![no_std]
#![no_main]

use core::fmt::{self, Display, Write};
use core::hint::black_box;

use robots_dfa::{Agent, Robots, robots_url};

struct Sink;

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        black_box(Ok(()))
    }
}

fn display(value: impl Display) {
    let _ = black_box(write!(Sink, "{}", black_box(value)));
}

fn drain(values: impl Iterator) {
    black_box(values).for_each(|value| drop(black_box(value)));
}

fn use_robots(robots: Robots<'_>, bytes: &[u8], text: &str) {
    black_box((robots.agent(bytes), robots.default_agent(), robots.identify(bytes)));
    black_box((robots.origin(), robots.dialect(), robots.table()));
    black_box((robots.sitemaps(), robots.records(text)));
}

fn use_agent(agent: Agent<'_>, bytes: &[u8], text: &str) {
    black_box((agent.allows(bytes), agent.crawl_delay(), agent.group(), agent.name()));
    black_box((agent.origin(), agent.dialect(), agent.table(), agent.load_update(bytes).is_ok()));
    drain(agent.sitemaps());
    agent.records(text).into_iter().for_each(drain);
    if let Some(rule) = black_box(agent.explainer()).and_then(|it| it.rule_for(bytes)) {
        black_box((rule.allows(), rule.file(), rule.line(), rule.text()));
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let (bytes, text, status) = black_box((b"".as_slice(), "", 0));
        match black_box(Robots::from_bytes(bytes)) {
            Ok(robots) => use_robots(robots, bytes, text),
            Err(error) => display(error),
        }
        if let Some(agent) = black_box(Agent::from_bytes(bytes).ok().or(Agent::for_status(status)))
        {
            use_agent(agent, bytes, text);
        }
        if let Some(url) = robots_url(text) {
            display(url);
        }
        if cfg!(feature = "negative-control") {
            black_box(bytes[usize::from(status)]);
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
