//! All that `FixedRules` does, on input that the optimiser can't see, for `.ci/budgets.py` to measure.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::time::Duration;

use robots_stream::{FixedRules, Response};

#[cfg(not(feature = "built-in"))]
type Site = FixedRules<2048>;
#[cfg(not(feature = "built-in"))]
const NEW_SITE: Site = FixedRules::new("sensorbot");

#[cfg(feature = "built-in")]
type Site = FixedRules<2048, robots_dfa::Agent<'static>>;
#[cfg(feature = "built-in")]
const NEW_SITE: Site =
    FixedRules::with_built_in("sensorbot", robots_dfa::robots!("robots.txt", agent = "sensorbot"));

const _: () = assert!(size_of::<FixedRules<2048>>() <= 2048 + 192);

#[inline(never)]
fn refresh(site: &mut Site, text: &[u8], status: u16, now: &Duration) {
    let mut reader = site.update(Response::new(status).header(text, black_box(text)), *now);
    while black_box(true) {
        reader.feed(black_box(text));
    }
    reader.finish();
}

#[inline(never)]
fn look_up(site: &Site, url: &[u8], now: &Duration) -> bool {
    black_box(site.crawl_delay());
    site.allows(url) & site.is_exact() & site.is_due(*now)
}

#[inline(never)]
fn sleep(site: &mut Site, page: &[u8], now: &Duration) {
    site.save().for_each(|byte| _ = black_box(byte));
    black_box((site.restore(page, *now).is_ok(), site.etag()));
}

#[unsafe(no_mangle)]
#[inline(never)]
fn measured(site: &mut Site, text: &[u8], status: u16, now: &Duration) -> bool {
    if cfg!(feature = "baseline") {
        return false;
    }
    if look_up(site, text, now) {
        refresh(site, text, status, now);
    }
    if cfg!(feature = "sleep") {
        sleep(site, text, now);
    }
    true
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut site = NEW_SITE;
    loop {
        let (site, text, status, now) = black_box((&mut site, b"/".as_slice(), 0, &Duration::ZERO));
        black_box(measured(site, text, status, now));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
