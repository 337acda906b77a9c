//! Reads a robots.txt in chunks, and keeps it through a sleep, with no network and no flash driver.

#![no_std]
#![no_main]

use core::time::Duration;

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use robots_stream::{FixedRules, Response};
use semihosting::{println, process};

type Site = FixedRules<256>;

#[entry]
fn main() -> ! {
    let mut site = Site::new("sensorbot");
    let mut page = [0xFF; Site::MAX_SAVED_LEN];
    let mut reader = site.update(Response::new(200), Duration::ZERO);
    include_bytes!("../../sites/weather.example.txt")
        .chunks(7)
        .for_each(|chunk| reader.feed(chunk));
    reader.finish();
    page.iter_mut().zip(site.save()).for_each(|(slot, byte)| *slot = byte);

    let mut woken = Site::new("sensorbot");
    woken.restore(&page, Duration::from_secs(600)).expect("the page is whole");
    let verdicts = ["/stations/7/latest.json", "/stations/7"].map(|url| woken.allows(url));
    println!("latest.json: {}, the station: {}", verdicts[0], verdicts[1]);
    process::exit((verdicts != [true, false]).into())
}
