//! A battery device that polls some sites, obeys their robots.txt, and sleeps with its RAM off. It runs
//! on QEMU's micro:bit, for which test/emulator.mjs is the modem.

#![no_std]
#![no_main]

mod board;
mod crawler;
mod http;
mod saved;

use embassy_executor::Spawner;
use reqwless::client::HttpClient;
use robots_dfa::{Agent, robots};
use robots_stream::FixedRules;

use board::Board;
use crawler::Site;
use saved::SavedSites;

const AGENT: &str = "sensorbot";
const SLEEP_SECONDS: u32 = 600;

const WEATHER: Agent = robots!("sites/weather.example.txt", agent = "sensorbot");
const TIDES: Agent = robots!("sites/tides.example.txt", agent = "sensorbot");

const SITES: [Site; 2] = [
    Site {
        origin: "http://weather.example",
        pages: &["/stations/7/latest.json", "/stations/7/archive", "/forecast"],
        built_in: || const { FixedRules::with_built_in(AGENT, WEATHER) },
    },
    Site {
        origin: "http://tides.example",
        pages: &["/today"],
        built_in: || const { FixedRules::with_built_in(AGENT, TIDES) },
    },
];

/// Every wake-up starts here, as after a reset.
#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let Board { modem, flash, clock } = Board::start();
    let mut saved = SavedSites::new(flash, board::FLASH_RANGE);
    let mut client = HttpClient::new(&modem, &modem);
    for site in &SITES {
        let mut rules = (site.built_in)();
        // After an error it has its built-in rules, and is due.
        if let Err(error) = saved.restore(site.origin, &mut rules, clock.now()).await {
            semihosting::println!("{}: not restored: {error:?}", site.origin);
        }
        let was_due = rules.is_due(clock.now());
        if was_due {
            crawler::refresh(&mut client, site, &mut rules, &clock).await;
            // Flash wears out, so it is written only after a fetch.
            if let Err(error) = saved.save(site.origin, &rules).await {
                semihosting::println!("{}: not saved: {error:?}", site.origin);
            }
        }
        crawler::poll(&mut client, site, &rules, was_due, &clock).await;
    }
    modem.power_down(SLEEP_SECONDS)
}
