//! Counts instructions by the emulated clock, which advances by one nanosecond for each.

use core::hint::black_box;

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use heapless::Vec;
use semihosting::print;

use crate::limits::MAX_PATHS;

/// SysTick counts down from here.
const MAX_TICKS: u32 = 0xFF_FFFF;

/// An input, and the verdict that it must get.
pub type Queries<'q> = Vec<(&'q [u8], bool), MAX_PATHS>;

fn ticks(work: impl FnOnce()) -> u32 {
    let start = SYST::get_current();
    work();
    start.wrapping_sub(SYST::get_current()) & MAX_TICKS
}

pub struct Counter {
    instructions_per_tick: f32,
}

impl Counter {
    /// Starts SysTick, and times a loop whose number of instructions is known.
    pub(crate) fn start() -> Self {
        // SAFETY: nothing else uses the peripherals.
        let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(MAX_TICKS);
        timer.clear_current();
        timer.enable_counter();

        const ROUNDS: u32 = 1_000_000;
        // SAFETY: the loop changes only its own register and the flags.
        let spin =
            || unsafe { core::arch::asm!("2:", "subs {0}, #1", "bne 2b", inout(reg) ROUNDS => _) };
        Self { instructions_per_tick: (2 * ROUNDS) as f32 / ticks(spin) as f32 }
    }

    pub fn instructions(&self, work: impl FnOnce()) -> f32 {
        ticks(work) as f32 * self.instructions_per_tick
    }

    /// The mean instructions of `lookup` and of the loop around it.
    #[inline(never)]
    fn with_loop(&self, queries: &Queries<'_>, lookup: &dyn Fn(&[u8]) -> bool) -> f32 {
        let lookup = black_box(lookup);
        let ask_all = || queries.iter().for_each(|(input, _)| _ = lookup(input));
        self.instructions(ask_all) / queries.len() as f32
    }

    /// Checks every verdict of `lookup`, and prints its mean instructions.
    pub fn report(&self, name: &str, queries: &Queries<'_>, lookup: &dyn Fn(&[u8]) -> bool) {
        for &(input, expected) in queries {
            assert!(lookup(input) == expected, "{name} is wrong on {}", input.escape_ascii());
        }
        let count = self.with_loop(queries, lookup) - self.with_loop(queries, &|_| true);
        print!("{name}={count:.1}\t");
    }
}
