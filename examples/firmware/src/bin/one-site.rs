//! The least firmware that obeys a robots.txt: it links one table and the code that reads it.

#![no_std]
#![no_main]

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use robots_dfa::{Agent, robots};
use semihosting::{println, process};

static RULES: Agent = robots!("sites/tides.example.txt", agent = "sensorbot");

#[entry]
fn main() -> ! {
    let verdicts = ["/today", "/admin/"].map(|url| RULES.allows(url));
    println!("/today: {}, /admin/: {}", verdicts[0], verdicts[1]);
    process::exit((verdicts != [true, false]).into())
}
