//! A board with a simulated clock and network, which checks what the crawler does. Replace it
//! with your own drivers. Tables come from the host's `updates` folder, over semihosting.

use core::ffi::CStr;
use core::time::Duration;

use heapless::Vec;
use robots_dfa::LoadError;
use semihosting::io::Read;
use semihosting::{fs, println};

use crate::crawler::{Board, Frontier};
use crate::site::{MAX_AGE, Table, Update};

pub const HOME: &str = "https://weather.example/";
const LATEST: &str = "https://weather.example/stations/7/latest.json";
const HISTORY: &str = "https://weather.example/stations/7/history.json";
const REPORT: &str = "https://weather.example/report?format=pdf";
const TIDES: &str = "https://tides.example/today";
const TIDES_TOMORROW: &str = "https://tides.example/tomorrow";
const LINKS: [&str; 7] = [
    LATEST,
    HISTORY,
    REPORT,
    TIDES,
    "https://tides.example/admin/",
    TIDES_TOMORROW,
    "https://weather.example.net/",
];

/// What the host says about the weather site.
#[derive(Clone, Copy)]
enum Answer {
    Table(&'static CStr),
    /// The same, with one bit flipped on the way.
    Damaged(&'static CStr),
    Status(u16),
}

/// The host's answer, the error that it should give, and the fetches that should follow, each with
/// its millisecond of the day.
pub struct Day(Answer, Option<LoadError>, &'static [(&'static str, u32)]);

const OLD_RULES: &[(&str, u32)] =
    &[(HOME, 0), (LATEST, 2000), (TIDES, 2000), (TIDES_TOMORROW, 2500)];
const NEW_RULES: &[(&str, u32)] = &[(HOME, 0), (TIDES, 0), (TIDES_TOMORROW, 500)];
const NO_RULES: &[(&str, u32)] = &[
    (HOME, 0),
    (LATEST, 1000),
    (HISTORY, 2000),
    (REPORT, 3000),
    (TIDES, 3000),
    (TIDES_TOMORROW, 3500),
];

pub const DAYS: [Day; 8] = [
    // The built-in rules are fresh, so the host is not asked.
    Day(Answer::Status(500), None, OLD_RULES),
    Day(Answer::Damaged(c"updates/weather.rdfa"), Some(LoadError::Damaged), OLD_RULES),
    Day(Answer::Table(c"updates/other-agent.rdfa"), Some(LoadError::OtherAgent), OLD_RULES),
    Day(Answer::Table(c"updates/other-origin.rdfa"), Some(LoadError::OtherOrigin), OLD_RULES),
    Day(Answer::Table(c"updates/weather.rdfa"), None, NEW_RULES),
    Day(Answer::Damaged(c"updates/weather.rdfa"), Some(LoadError::Damaged), NEW_RULES),
    Day(Answer::Status(503), None, &[]),
    Day(Answer::Status(404), None, NO_RULES),
];

pub struct Simulation {
    day: &'static Day,
    midnight: Duration,
    now: Duration,
    fetches: Vec<(&'static str, u32), 8>,
    refusal: Option<LoadError>,
}

impl Simulation {
    pub fn new(number: u32, day: &'static Day) -> Self {
        println!("day {number}");
        let midnight = MAX_AGE * number;
        Self { day, midnight, now: midnight, fetches: Vec::new(), refusal: None }
    }

    pub fn went_as_expected(&self) -> bool {
        let Day(_, refusal, fetches) = *self.day;
        self.refusal == refusal && self.fetches == fetches
    }
}

impl Board for Simulation {
    fn now(&self) -> Duration {
        self.now
    }

    fn sleep_until(&mut self, time: Duration) {
        self.now = self.now.max(time);
    }

    fn fetch(&mut self, url: &str, frontier: &mut Frontier) {
        let millisecond = (self.now - self.midnight).as_millis() as u32;
        println!("  fetch {url} at {millisecond} ms");
        let page = LINKS.into_iter().find(|&link| link == url).unwrap_or(HOME);
        self.fetches.push((page, millisecond)).expect("there are only eight pages");
        for link in LINKS.into_iter().filter(|_| url == HOME) {
            frontier.push_back(link.try_into().expect("a short URL")).expect("few links");
        }
    }

    fn fetch_rules(&mut self, origin: &str) -> Update {
        let answer = match HOME.starts_with(origin) {
            true => self.day.0,
            false => Answer::Table(c"updates/tides.rdfa"),
        };
        match answer {
            Answer::Status(status) => Update { status, table: Table::new() },
            Answer::Table(path) => Update { status: 200, table: read(path) },
            Answer::Damaged(path) => {
                let mut table = read(path);
                table[20] ^= 1;
                Update { status: 200, table }
            }
        }
    }

    fn report_skipped(&mut self, url: &str) {
        println!("  skip  {url}");
    }

    fn report_refused(&mut self, origin: &str, error: LoadError) {
        println!("  keep the old rules of {origin}: {error}");
        self.refusal = Some(error);
    }
}

fn read(path: &CStr) -> Table {
    let mut file = fs::File::open(path).expect("run make-updates.sh first");
    let mut table = Table::new();
    table.resize(table.capacity(), 0).expect("within its capacity");
    let len = file.read(&mut table).expect("a readable file");
    table.truncate(len);
    table
}
