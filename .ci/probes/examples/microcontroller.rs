//! What a microcontroller gets by default. The tables are checked at compile time, and CI reads the frames of
//! the lookups. It is a library, so that it builds for an operating system whose SDK is not here.

#![no_std]

use core::hint::black_box;

use robots_dfa::{Agent, Guard, guard, include_robots, robots};

/// The DFA of this file has 13 KB, and its trie 0.3 KB.
const LARGE: Agent = robots!("../../tests/fixtures/sites/shop.txt", agent = "sensorbot");
const FROM_SCRIPT: Agent = include_robots!("default");
const _: () = assert!(LARGE.dfa().is_none() && LARGE.table().len() < 500);
const _: () = assert!(FROM_SCRIPT.table().len() == LARGE.table().len());

const BY_NAME: Agent =
    robots!("../../tests/fixtures/sites/shop.txt", agent = "sensorbot", layout = dfa);
const MODEST: Agent = robots!("../../tests/fixtures/sites/library.txt", agent = "sensorbot");
const _: () = assert!(BY_NAME.dfa().is_some() && MODEST.dfa().is_some());

const GUARD: Guard = guard!("../../tests/fixtures/sites/shop.txt");
const SMALL_GUARD: Guard = guard!("../../tests/fixtures/sites/shop.txt", layout = small);
const _: () = assert!(GUARD.robots().table().len() == SMALL_GUARD.robots().table().len());

/// Each call that may copy a path to the stack.
#[unsafe(no_mangle)]
fn look_up(agent: &Agent<'_>, guard: &Guard<'_>, url: &[u8]) {
    black_box((agent.allows(url), agent.usage(url), agent.dfa().map(|dfa| dfa.allows(url))));
    black_box(agent.explainer().and_then(|explainer| explainer.rule_for(url)));
    let _ = black_box(guard.decide(black_box(url), url));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
