//! Runs shared cases on a Cortex-M0, which faults on an unaligned read.

#![no_std]
#![no_main]

use robots_dfa::Robots;
use semihosting::{println, process};

/// An agent, a URL, and the verdict with its line.
type Case = (&'static str, &'static str, (bool, Option<u32>));

static FILES: &[(&str, &[u8], &[Case])] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut count = 0;
    for &(name, table, cases) in FILES {
        let robots = Robots::from_bytes(table).unwrap();
        for &(agent, url, expected) in cases {
            let agent = robots.agent(agent);
            let line = agent.explainer().unwrap().rule_for(url).map(|rule| rule.line());
            assert_eq!((agent.allows(url), line), expected, "{name} {url}");
            count += 1;
        }
    }
    let addresses = FILES.iter().map(|(_, table, _)| table.as_ptr().addr());
    assert!(count >= 300 && addresses.filter(|address| address % 2 == 1).count() >= 10);
    println!("{count} cases of {} files passed", FILES.len());
    process::exit(0)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{info}");
    process::exit(1)
}
