//! `save` and `restore`. CI runs these on big-endian targets too.

use std::time::Duration;

use robots_core::internal::envelope::{CHECKSUM_LEN, checksum};
use robots_stream::{FixedRules, LoadError, Response};

const TEXT: &str = "User-agent: *\nCrawl-delay: 2.5\nDisallow: /stations/\nDisallow: /*?format=pdf\n\
    Allow: /stations/*/readings/of/the/last/hour/latest.json$\n";
const URLS: [&str; 4] =
    ["/today", "/stations/7", "/a?format=pdf", "/stations/7/readings/of/the/last/hour/latest.json"];
const HOUR: Duration = Duration::from_secs(3600);

type Site = FixedRules<128>;

fn fetch<const N: usize>(site: &mut FixedRules<N>, response: Response, body: &str, now: Duration) {
    let mut reader = site.update(response, now);
    reader.feed(body);
    reader.finish();
}

fn fetched<const N: usize>(etag: &str) -> FixedRules<N> {
    let mut site = FixedRules::new("sensorbot/1.0");
    let response = Response::new(200).header("ETag", etag).header("Cache-Control", "max-age=600");
    fetch(&mut site, response, TEXT, HOUR);
    site
}

/// All that a caller can see of a site.
fn seen<const N: usize>(site: &FixedRules<N>) -> String {
    let verdicts = (URLS.map(|url| site.allows(url)), site.is_exact(), site.is_unreachable());
    format!(
        "{:?}",
        (verdicts, site.crawl_delay(), site.etag(), site.due_at(), site.wrong_content())
    )
}

/// Never regenerate the file: devices keep such bytes. It is what release 0.3.0 saved after `fetched`, and a
/// 403 an hour later.
#[test]
fn format_4_is_restored_and_written() {
    let (stored, mut site) = (include_bytes!("format-4/saved.rdfa"), Site::new("SensorBot/2.0"));
    site.restore(stored, 2 * HOUR).unwrap();
    assert_eq!(URLS.map(|url| site.allows(url)), [true, false, false, true]);
    assert_eq!(
        (site.etag(), site.crawl_delay()),
        (Some("\"v1\""), Some(Duration::from_millis(2500)))
    );
    assert_eq!(site.due_at().as_secs(), 7260);

    let mut same = fetched::<128>("\"v1\"");
    fetch(&mut same, Response::new(403), "", 2 * HOUR);
    // That release kept the file's order. Sorted, the two rules for `/stations/` share nine more bytes.
    assert_eq!((seen(&same), same.save().len()), (seen(&site), stored.len() - 9));
    // That release obeyed `max-age`. Only that field and the checksum are written differently now.
    let differing = site.save().zip(stored).enumerate().filter(|(_, (new, old))| new != *old);
    let differing = Vec::from_iter(differing.map(|(at, _)| at));
    let end = stored.len();
    assert_eq!(differing, [63, 64, 65, end - 4, end - 3, end - 2, end - 1]);
    fetch(&mut site, Response::new(304), "", 3 * HOUR);
    assert_eq!(site.due_at(), 27 * HOUR);
}

/// Never regenerate the file. It is what release 0.3.0 saved after `fetched`, and was due ten minutes later.
#[test]
fn a_good_answer_holds_for_24_hours_whatever_its_max_age() {
    let mut site = Site::new("sensorbot");
    site.restore(include_bytes!("format-4/brief.rdfa"), 2 * HOUR).unwrap();
    assert_eq!([site.due_at(), fetched::<128>("").due_at()], [25 * HOUR; 2]);
    for status in [304, 200, 404, 403] {
        fetch(
            &mut site,
            Response::new(status).header("Cache-Control", "max-age=0"),
            TEXT,
            3 * HOUR,
        );
        assert_eq!(site.due_at(), 27 * HOUR, "{status}");
    }
}

#[test]
fn a_site_that_sleeps_after_each_fetch_is_like_one_that_stays_awake() {
    let (good, long) =
        (Response::new(200).header("ETag", "\"v1\""), TEXT.replace('/', "/abcdefghi"));
    let steps = [
        (good, TEXT, 1),
        (good, &long, 1),
        (good, "<html>", 400),
        (good.header("Content-Length", "999"), TEXT, 1),
        (Response::new(304), "", 1),
        (Response::new(404), "", 1),
        (Response::new(429).header("Retry-After", "86400"), "", 13),
        (Response::FAILED, "", 13),
    ];
    for history in 0..steps.len().pow(4) {
        let ([mut awake, mut asleep], mut now) = (["sensorbot"; 2].map(Site::new), HOUR);
        for turn in 0..4 {
            let (response, body, hours) = steps[history / steps.len().pow(turn) % steps.len()];
            fetch(&mut awake, response, body, now);
            fetch(&mut asleep, response, body, now);
            let page = Vec::from_iter(asleep.save());
            assert!(page.len() == asleep.save().len() && page.len() <= Site::MAX_SAVED_LEN);
            (asleep, now) = (Site::new("sensorbot"), now + hours * HOUR);
            asleep.restore(&page, now).unwrap();
            assert_eq!(seen(&asleep), seen(&awake), "{history}");
        }
    }
}

#[test]
fn bytes_that_are_not_whole_name_their_cause_and_change_nothing() {
    let (saved, mut site) =
        (Vec::from_iter(fetched::<128>("\"v2\"").save()), fetched::<128>("\"v1\""));
    let before = Vec::from_iter(site.save());
    let mut refusal = |page: &[u8]| {
        let error = site.restore(page, HOUR).unwrap_err();
        assert!(site.save().eq(before.iter().copied()));
        error
    };
    for (at, erased) in (0..saved.len()).flat_map(|at| [(at, 0), (at, 0xFF)]) {
        let torn = [&saved[..at], &[erased; 400]].concat();
        let error = refusal(&torn);
        assert_eq!(error, if at == 0 { LoadError::Erased } else { LoadError::Truncated }, "{at}");
    }
    for (at, bit) in (10..saved.len()).flat_map(|at| (0..8).map(move |bit| (at, 1 << bit))) {
        let mut damaged = [&saved[..], b"more"].concat();
        damaged[at] ^= bit;
        assert_eq!(refusal(&damaged), LoadError::Damaged);
    }
    let crafted = |at: usize, byte: u8| {
        let mut body = saved[..saved.len() - CHECKSUM_LEN].to_vec();
        body[at] = byte;
        [&body[..], &checksum(&body).to_le_bytes()].concat()
    };
    let first_rule_len = Site::MAX_SAVED_LEN - 128 - 64 - CHECKSUM_LEN + "\"v2\"".len() + 1;
    assert_eq!(refusal(&crafted(first_rule_len, 0xFF)), LoadError::Damaged);
    assert_eq!(refusal(&crafted(4, 5)), LoadError::NewerFormat { version: 5 });
    assert_eq!(refusal(&crafted(5, 1)), LoadError::NotCached);
    assert_eq!(refusal(&crafted(5, 64)), LoadError::Cached);
    assert_eq!(refusal(TEXT.as_bytes()), LoadError::NotATable);
    assert_eq!(refusal(&Vec::from_iter(Site::new("otherbot").save())), LoadError::OtherAgent);

    let mut small = FixedRules::<32>::new("sensorbot");
    assert_eq!(small.restore(&saved, HOUR), Err(LoadError::TooManyRules));
    assert!(small.is_unreachable());
}

#[test]
fn a_clock_that_has_started_again_makes_the_site_due_until_it_is_fetched() {
    let mut site = Site::new("sensorbot");
    site.restore(&Vec::from_iter(fetched::<128>("").save()), Duration::ZERO).unwrap();
    assert!(site.allows("/today") && site.is_due(Duration::ZERO) && site.is_due(HOUR));
}

#[test]
fn an_etag_is_kept_only_with_its_whole_file() {
    let kept = |len| fetched::<128>(&"a".repeat(len)).etag().map(str::len);
    assert_eq!([0, 64, 65].map(kept), [None, Some(64), None]);
    assert_eq!((fetched::<128>("a\r\nHost: b").etag(), fetched::<32>("a").etag()), (None, None));
    let [mut broken, mut gone, mut replaced] = ["a"; 3].map(fetched::<128>);
    broken.reader().feed(TEXT);
    fetch(&mut gone, Response::new(404).header("ETag", "b"), "", HOUR);
    fetch(&mut replaced, Response::new(200), TEXT, HOUR);
    assert_eq!([broken.etag(), gone.etag(), replaced.etag()], [None; 3]);
    assert_eq!((gone.save().len(), Site::MAX_SAVED_LEN), (91, 128 + 155));
}
