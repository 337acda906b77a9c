//! The README's first example, as it stands there, for `.ci/budgets.py` to measure.

#![no_std]
#![no_main]

use core::hint::black_box;

include!(concat!(env!("OUT_DIR"), "/readme.rs"));

#[unsafe(no_mangle)]
#[inline(never)]
fn measured(url: &str) -> bool {
    !cfg!(feature = "baseline") && may_fetch(url)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(measured(black_box("/")));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
