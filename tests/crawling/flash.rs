//! The firmware example's storage, on a flash in memory that counts its erases.

#[path = "../../examples/firmware/src/saved.rs"]
mod saved;

use std::time::Duration;

use embassy_futures::block_on;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use robots_dfa::Agent;
use robots_stream::{FixedRules, Response};
use saved::{Rules, SavedSites};
use sequential_storage::cache::Cache;
use sequential_storage::map::{MapConfig, MapStorage};

const FLASH_LEN: usize = 16 << 10;
const ORIGINS: [&str; 2] = ["http://weather.example", "http://tides.example"];
const WAKES_A_DAY: u64 = 144;

struct Flash<const PAGE_LEN: usize> {
    bytes: Vec<u8>,
    erases: Vec<u32>,
}

impl<const PAGE_LEN: usize> ErrorType for Flash<PAGE_LEN> {
    type Error = NorFlashErrorKind;
}

impl<const PAGE_LEN: usize> ReadNorFlash for Flash<PAGE_LEN> {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        FLASH_LEN
    }
}

impl<const PAGE_LEN: usize> NorFlash for Flash<PAGE_LEN> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE_LEN;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        let bytes = from as usize..to as usize;
        self.erases[bytes.start / PAGE_LEN..bytes.end / PAGE_LEN]
            .iter_mut()
            .for_each(|it| *it += 1);
        self.bytes[bytes].fill(0xFF);
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.bytes[offset as usize..].iter_mut().zip(bytes).for_each(|(old, new)| *old &= new);
        Ok(())
    }
}

impl<const PAGE_LEN: usize> Flash<PAGE_LEN> {
    fn erased() -> Self {
        Self { bytes: vec![0xFF; FLASH_LEN], erases: vec![0; FLASH_LEN / PAGE_LEN] }
    }

    /// Does for one site what the example does when it wakes. Returns the rules, and whether they were fetched.
    fn wake(&mut self, origin: &str, now: Duration, status: u16, text: &str) -> (Rules, bool) {
        let (restored, rules, is_due) = self.try_wake(origin, now, status, text);
        restored.unwrap();
        (rules, is_due)
    }

    /// The same, after the outcome of restoring the site. As on the device, an error there leaves it due.
    fn try_wake(
        &mut self,
        origin: &str,
        now: Duration,
        status: u16,
        text: &str,
    ) -> (Result<(), saved::Error<NorFlashErrorKind>>, Rules, bool) {
        let mut saved = SavedSites::new(self, 0..FLASH_LEN as u32);
        let mut rules = FixedRules::with_built_in("sensorbot", Agent::DISALLOW_ALL);
        let restored = block_on(saved.restore(origin, &mut rules, now));
        let is_due = rules.is_due(now);
        if is_due {
            let status = if status == 200 && rules.etag().is_some() { 304 } else { status };
            let response = Response::new(status).header("ETag", "\"v1\"");
            let mut reader = rules.update(response.header("Cache-Control", "max-age=0"), now);
            reader.feed(text);
            reader.finish();
            block_on(saved.save(origin, &rules)).unwrap();
        }
        (restored, rules, is_due)
    }
}

#[test]
fn each_site_gets_its_own_rules_in_any_order() {
    let mut flash = Flash::<4096>::erased();
    flash.wake(ORIGINS[0], Duration::ZERO, 200, "User-agent: *\nDisallow: /a");
    flash.wake(ORIGINS[1], Duration::ZERO, 200, "User-agent: *\nDisallow: /b");
    let verdicts = ["http://new.example", ORIGINS[1], ORIGINS[0]].map(|origin| {
        let (rules, _) = flash.wake(origin, Duration::from_secs(600), 503, "");
        [rules.allows("/a"), rules.allows("/b")]
    });
    assert_eq!(verdicts, [[false, false], [true, false], [false, true]]);
}

/// A flash in which an earlier firmware has saved so many bytes under `origin`.
fn left_by_a_larger_firmware(origin: &str, len: usize) -> Flash<4096> {
    let mut flash = Flash::erased();
    let range = MapConfig::new(0..FLASH_LEN as u32);
    let mut storage = MapStorage::new(&mut flash, range, Cache::new_uncached());
    let key = heapless::String::<200>::try_from(origin).unwrap();
    block_on(storage.store_item(&mut [0; 4096], &key, &vec![1; len].as_slice())).unwrap();
    flash
}

#[test]
fn a_flash_that_cannot_be_read_is_erased_once() {
    for mut flash in [
        Flash { bytes: vec![0; FLASH_LEN], ..Flash::erased() },
        left_by_a_larger_firmware(ORIGINS[0], 3000),
        left_by_a_larger_firmware(ORIGINS[1], 3000),
        left_by_a_larger_firmware(&"http://long.example".repeat(6), 100),
    ] {
        let wakes = (0..WAKES_A_DAY).flat_map(|wake| ORIGINS.map(|origin| (origin, 600 * wake)));
        let fetches = wakes.filter(|&(origin, now)| {
            let text = "User-agent: *\nDisallow: /a";
            let (_, _, is_due) = flash.try_wake(origin, Duration::from_secs(now), 200, text);
            is_due
        });
        assert_eq!((fetches.count(), flash.erases), (2, vec![1; 4]));
    }
}

/// The fetches of two sites in 30 days, of which three are an outage, and the erases of the most worn page.
fn month<const PAGE_LEN: usize>(rule_count: u32) -> (u32, u32) {
    let rules = (0..rule_count).map(|number| format!("Disallow: /{number}/archive/of/readings\n"));
    let text = format!("User-agent: *\n{}", String::from_iter(rules));
    let mut flash = Flash::<PAGE_LEN>::erased();
    let mut fetches = 0;
    for wake in 0..30 * WAKES_A_DAY {
        let status = if (10..13).contains(&(wake / WAKES_A_DAY)) { 503 } else { 200 };
        for origin in ORIGINS {
            let (rules, was_due) =
                flash.wake(origin, Duration::from_secs(600 * wake), status, &text);
            assert!(!rules.allows("/1/archive/of/readings"));
            assert!(status == 503 || wake % WAKES_A_DAY < 6 || rules.allows("/today"));
            fetches += u32::from(was_due);
        }
    }
    (fetches, flash.erases.into_iter().max().unwrap())
}

#[test]
fn a_month_with_an_outage_spares_the_flash() {
    // With 65 of these rules, the buffer is nearly full.
    let found = [month::<2048>(5), month::<4096>(5), month::<2048>(65), month::<4096>(65)];
    assert_eq!(found, [(208, 3), (208, 3), (208, 26), (208, 26)]);
}
