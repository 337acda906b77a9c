//! `Agent::allows` or `Dfa::allows` on a table that the optimiser can't see, for `.ci/budgets.py` to measure.

#![no_std]
#![no_main]

use core::hint::black_box;

use robots_dfa::{Agent, robots};

#[cfg(feature = "dfa")]
const AGENT: Agent =
    robots!("../../tests/fixtures/sites/shop.txt", agent = "sensorbot", layout = dfa);
#[cfg(feature = "dfa")]
type Rules = robots_dfa::Dfa<'static>;
#[cfg(feature = "dfa")]
static RULES: Rules = AGENT.dfa().unwrap();

/// An agent with a trie links the code for every layout.
#[cfg(not(feature = "dfa"))]
const AGENT: Agent =
    robots!("../../tests/fixtures/sites/shop.txt", agent = "sensorbot", layout = small);
#[cfg(not(feature = "dfa"))]
type Rules = Agent<'static>;
#[cfg(not(feature = "dfa"))]
static RULES: Rules = AGENT;

#[unsafe(no_mangle)]
#[inline(never)]
fn measured(url: &[u8]) -> bool {
    // The baseline has the table too, so only code is counted.
    black_box(const { AGENT.table() });
    if cfg!(feature = "baseline") {
        return false;
    }
    let rules = black_box(&RULES);
    if cfg!(feature = "as-sent") { rules.allows_as_sent(url) } else { rules.allows(url) }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(measured(black_box(b"/")));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
