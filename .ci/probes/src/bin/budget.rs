//! `Agent::allows` on a table that the optimiser can't see, for `.ci/budgets.py` to measure.

#![no_std]
#![no_main]

use core::hint::black_box;

use robots_dfa::{Agent, robots};

static AGENT: Agent =
    robots!("../../tests/fixtures/sites/shop.txt", agent = "sensorbot", layout = small);

#[unsafe(no_mangle)]
#[inline(never)]
fn measured(agent: &Agent<'_>, url: &[u8]) -> bool {
    !cfg!(feature = "baseline") && agent.allows(url)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let (agent, url) = black_box((&AGENT, b"/".as_slice()));
        black_box(measured(agent, url));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
