//! Calls every public function of robots-core and robots-stream. The panic handler names a symbol that does not
//! exist, so the program is free of it only if the optimiser has removed every way there.
//! `Debug` is left out: the standard library's formatting of a `str`
//! keeps bounds checks of its own.

#![no_std]
#![no_main]

use core::fmt::{self, Display, Write};
use core::hash::{Hash, Hasher};
use core::hint::black_box;
use core::time::Duration;

use robots_dfa::{Agent, Decision, Guard, Robots, Sites, Usage, robots_url};
use robots_stream::{FixedRules, Response};

struct Sink;

impl Hasher for Sink {
    fn write(&mut self, bytes: &[u8]) {
        black_box(bytes);
    }

    fn finish(&self) -> u64 {
        0
    }
}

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
    black_box(agent.usage(bytes)).into_iter().for_each(use_usage);
    black_box(black_box(agent.dfa()).map(|dfa| (dfa.allows(bytes), dfa.allows_as_sent(bytes))));
    black_box(agent.allows_as_sent(bytes));
    drain(agent.sitemaps());
    agent.records(text).into_iter().for_each(drain);
    if let Some(rule) = black_box(agent.explainer()).and_then(|it| it.rule_for(bytes)) {
        black_box((rule.allows(), rule.file(), rule.line(), rule.text()));
    }
}

fn use_usage(usage: Usage) {
    black_box((usage.ai_train(), usage.ai_input(), usage.search(), usage.is_unknown()));
    drain(usage.iter());
    usage.content_use().into_iter().for_each(display);
    display(usage.search());
    display(usage);
}

fn use_guard(guard: Guard<'_>, bytes: &[u8], text: &str) {
    black_box((guard.robots(), guard.text(), guard.exempts(text), guard.is_unchanged(bytes)));
    display(guard.etag());
    if let Decision::Refuse(refusal) = black_box(guard.decide(text, bytes)) {
        black_box((refusal.crawler(), refusal.file(), refusal.rule(), refusal.usage()));
        black_box(guard.signal_varies(bytes, refusal.usage()));
        display(refusal);
    }
}

fn use_sites(sites: Sites<'_>, bytes: &[u8]) {
    black_box((sites.agent_for(bytes), sites.robots_for(bytes), sites.len(), sites.is_empty()));
    black_box((sites.dialect(), sites.table()));
    drain(sites.origins());
}

fn use_stream(bytes: &[u8], name: &'static str, status: u16) {
    let now = black_box(Duration::ZERO);
    // The two constructors panic for a bad name or another crawler's table. In a constant, that fails the build.
    let mut site = black_box(const { FixedRules::<64>::with_built_in("a", Agent::ALLOW_ALL) });
    black_box((site.restore(bytes, now).is_ok(), site.etag(), site.save().len()));
    drain(site.save());
    let mut reader = black_box(site.update(Response::new(status).header(name, bytes), now));
    reader.feed(bytes);
    reader.finish();
    site.reader().finish();
    black_box((site.allows(bytes), site.crawl_delay(), site.is_exact(), site.is_unreachable()));
    black_box((
        site.is_due(now),
        site.due_at(),
        black_box(const { FixedRules::<0>::new("a") }).allows(bytes),
    ));
    site.wrong_content().into_iter().for_each(display);
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::entry]
fn main() -> ! {
    _start()
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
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
        if let Ok(guard) = black_box(Guard::from_bytes(bytes)) {
            use_guard(guard, bytes, text);
        }
        if let Ok(sites) = black_box(Sites::from_bytes(bytes)) {
            use_sites(sites, bytes);
        }
        use_stream(bytes, text, status);
        if let Some(url) = robots_url(text) {
            display(url);
            black_box((url == black_box(url), url.partial_cmp(&black_box(url))));
            url.hash(&mut Sink);
        }
        if cfg!(feature = "negative-control") {
            black_box(bytes[usize::from(status)]);
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    #[cfg_attr(target_arch = "wasm32", link(wasm_import_module = "missing"))]
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
