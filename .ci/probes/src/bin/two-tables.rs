//! Two built-in tables that have DFAs, in an array that the optimiser can't see into.

#![no_std]
#![no_main]

use core::hint::black_box;

#[cfg(not(feature = "dfa"))]
use robots_dfa::{Agent as Rules, robots as rules};
#[cfg(feature = "dfa")]
use robots_dfa::{Dfa as Rules, dfa as rules};

static SITES: [Rules; 2] = [
    rules!("../../examples/firmware/sites/weather.example.txt", agent = "sensorbot"),
    rules!("../../examples/firmware/sites/tides.example.txt", agent = "sensorbot"),
];

#[unsafe(no_mangle)]
#[inline(never)]
fn measured(site: usize, url: &[u8]) -> bool {
    !cfg!(feature = "baseline") && black_box(&SITES).get(site).is_some_and(|it| it.allows(url))
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(measured(black_box(0), black_box(b"/")));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
