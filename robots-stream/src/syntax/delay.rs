//! Reads a `Crawl-delay`.

use core::time::Duration;

const YEAR_IN_SECONDS: u32 = 365 * 24 * 60 * 60;

/// Decimal seconds, up to a year. Digits below a nanosecond are dropped.
pub fn parse(value: &[u8]) -> Option<Duration> {
    let mut parts = value.splitn(2, |&byte| byte == b'.');
    let whole = parts.next()?;
    let fraction = parts.next().unwrap_or_default();
    if whole.len() + fraction.len() == 0 || !fraction.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let seconds = number(whole.iter())?;
    let nanoseconds = number(fraction.iter().chain(&[b'0'; 9]).take(9))?;
    let is_valid = (seconds, nanoseconds) <= (YEAR_IN_SECONDS, 0) && nanoseconds < 1_000_000_000;
    is_valid.then(|| Duration::new(seconds.into(), nanoseconds))
}

/// The value of decimal digits, or about four billion if it is more than that.
pub fn number<'d>(mut digits: impl Iterator<Item = &'d u8>) -> Option<u32> {
    digits.try_fold(0, |value: u32, &digit| {
        Some(value.min(u32::MAX / 10 - 1) * 10 + char::from(digit).to_digit(10)?)
    })
}
