//! Reads sites from the file that `WORKLOAD` names. For each, it checks every verdict, and prints one line
//! with the mean instructions of each kind of lookup.

#![no_std]
#![no_main]

mod limits;
mod list;

use core::hint::black_box;

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use heapless::Vec;
use limits::{FIXED_RULES_LEN, MAX_PATHS, MAX_RULES, MAX_SITE_LEN};
use robots_core::Agent;
use robots_stream::FixedRules;
use semihosting::fs::File;
use semihosting::io::Read;
use semihosting::{c, print, println, process};

/// SysTick counts down from here.
const MAX_TICKS: u32 = 0xFF_FFFF;

/// An input, and the verdict that it must get.
type Queries<'q> = Vec<(&'q [u8], bool), MAX_PATHS>;

/// Parts that each start with their length, and are padded to a multiple of four bytes.
struct Parts<'p>(&'p [u8]);

impl<'p> Iterator for Parts<'p> {
    type Item = &'p [u8];

    fn next(&mut self) -> Option<&'p [u8]> {
        let (len, rest) = self.0.split_first_chunk()?;
        let len = u32::from_le_bytes(*len) as usize;
        self.0 = &rest[len.next_multiple_of(4)..];
        Some(&rest[..len])
    }
}

impl<'p> Parts<'p> {
    fn part(&mut self) -> &'p [u8] {
        self.next().unwrap()
    }

    /// A list of texts that each follow a verdict.
    fn verdicts(&mut self) -> impl Iterator<Item = (&'p [u8], bool)> + use<'p> {
        Parts(self.part()).map(|part| (&part[1..], part[0] == 1))
    }
}

fn ticks(work: impl FnOnce()) -> u32 {
    let start = SYST::get_current();
    work();
    start.wrapping_sub(SYST::get_current()) & MAX_TICKS
}

struct Counter {
    instructions_per_tick: f32,
}

impl Counter {
    /// Times a loop whose number of instructions is known.
    fn calibrate() -> Self {
        const ROUNDS: u32 = 1_000_000;
        // SAFETY: the loop changes only its own register and the flags.
        let spin =
            || unsafe { core::arch::asm!("2:", "subs {0}, #1", "bne 2b", inout(reg) ROUNDS => _) };
        Self { instructions_per_tick: (2 * ROUNDS) as f32 / ticks(spin) as f32 }
    }

    /// The mean instructions of `lookup` and of the loop around it.
    #[inline(never)]
    fn with_loop(&self, queries: &Queries<'_>, lookup: &dyn Fn(&[u8]) -> bool) -> f32 {
        let lookup = black_box(lookup);
        let ask_all = || queries.iter().for_each(|(input, _)| _ = lookup(input));
        ticks(ask_all) as f32 * self.instructions_per_tick / queries.len() as f32
    }

    fn report(&self, name: &str, queries: &Queries<'_>, lookup: &dyn Fn(&[u8]) -> bool) {
        for &(input, expected) in queries {
            assert!(lookup(input) == expected, "{name} is wrong on {}", input.escape_ascii());
        }
        let count = self.with_loop(queries, lookup) - self.with_loop(queries, &|_| true);
        print!("{name}={count:.1}\t");
    }
}

fn measure(counter: &Counter, mut site: Parts<'_>) {
    let with_dfa = Agent::from_bytes(site.part()).unwrap();
    let dfa = with_dfa.dfa().unwrap();
    let small = Agent::from_bytes(site.part()).unwrap();
    let mut fixed = FixedRules::<FIXED_RULES_LEN>::new("examplebot");
    let mut reader = fixed.reader();
    reader.feed(site.part());
    reader.finish();
    let rules = site.verdicts().map(|(tokens, allows)| list::Rule::new(tokens, allows));
    let rules = Vec::<_, MAX_RULES>::from_iter(rules);
    let paths = Queries::from_iter(site.verdicts());
    let urls = Queries::from_iter(site.verdicts());
    let as_sent = Queries::from_iter(site.verdicts());
    let canonical = Queries::from_iter(site.verdicts());

    counter.report("Dfa::allows", &paths, &|path| dfa.allows(path));
    counter.report("Dfa::allows, full URLs", &urls, &|url| dfa.allows(url));
    counter.report("Dfa::allows_as_sent", &as_sent, &|path| dfa.allows_as_sent(path));
    counter.report("Agent::allows, dfa", &paths, &|path| with_dfa.allows(path));
    counter.report("Agent::allows, dfa, full URLs", &urls, &|url| with_dfa.allows(url));
    counter.report("Agent::allows, small", &paths, &|path| small.allows(path));
    counter.report("FixedRules::allows", &paths, &|path| fixed.allows(path));
    counter.report("a list of rules", &canonical, &|path| list::allows(&rules, path));
    #[cfg(target_has_atomic = "ptr")]
    {
        use regex_automata::dfa::{Automaton, dense::DFA};
        use regex_automata::{Anchored, Input};

        let (dense, _) = DFA::from_bytes(site.part()).unwrap();
        counter.report("regex-automata", &canonical, &|path| {
            let input = Input::new(path).anchored(Anchored::Yes);
            let found = dense.try_search_fwd(&input).ok().flatten();
            found.is_none_or(|found| rules[found.pattern().as_usize()].allows)
        });
    }
    println!();
}

/// regex-automata needs its table at a multiple of four.
#[repr(align(4))]
struct Aligned([u8; MAX_SITE_LEN]);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFER: Aligned = Aligned([0; MAX_SITE_LEN]);

    // SAFETY: nothing else uses the peripherals.
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(MAX_TICKS);
    timer.clear_current();
    timer.enable_counter();
    let counter = Counter::calibrate();

    let mut workload = File::open(c!(env!("WORKLOAD"))).unwrap();
    let mut len = [0; 4];
    while workload.read_exact(&mut len).is_ok() {
        let site = &mut BUFFER.0[..u32::from_le_bytes(len) as usize];
        workload.read_exact(site).unwrap();
        measure(&counter, Parts(site));
    }
    process::exit(0)
}
