//! Which table a microcontroller gets by default. It is all checked at compile time.

#![no_std]
#![no_main]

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

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
