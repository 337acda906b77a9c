//! `Agent::allows` or `Dfa::allows` on a table that the optimiser can't see, for `.ci/budgets.py` to measure.

#![no_std]
#![no_main]

use core::hint::black_box;

use robots_dfa::{Agent, robots};

const AGENT: Agent =
    robots!("../../tests/fixtures/sites/shop.txt", agent = "sensorbot", layout = dfa);

#[cfg(feature = "dfa")]
type Rules = robots_dfa::Dfa<'static>;
#[cfg(feature = "dfa")]
static RULES: Rules = AGENT.dfa().unwrap();

#[cfg(not(feature = "dfa"))]
type Rules = Agent<'static>;
#[cfg(not(feature = "dfa"))]
static RULES: Rules = AGENT;

#[unsafe(no_mangle)]
#[inline(never)]
fn measured(rules: &Rules, url: &[u8]) -> bool {
    !cfg!(feature = "baseline")
        && if cfg!(feature = "as-sent") { rules.allows_as_sent(url) } else { rules.allows(url) }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let (rules, url) = black_box((&RULES, b"/".as_slice()));
        black_box(measured(rules, url));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
