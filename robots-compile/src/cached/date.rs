//! Reads a date in HTTP's preferred form (RFC 9110, section 5.6.7).

use robots_stream::internal::delay::number;

/// The months from March on, so that a leap day is the last of its year.
const MONTHS: [&[u8]; 12] = [
    b"Mar", b"Apr", b"May", b"Jun", b"Jul", b"Aug", b"Sep", b"Oct", b"Nov", b"Dec", b"Jan", b"Feb",
];

/// A time such as `01 Dec 2026 16:00:00 GMT`, in seconds since the start of March of the year 0.
pub fn seconds(date: &[u8]) -> Option<u64> {
    const FORM: &[u8] = b"__ ___ ____ __:__:__ GMT";
    let fits = |(form, byte): (&u8, &u8)| *form == b'_' || form == byte;
    if date.len() != FORM.len() || !FORM.iter().zip(date).all(fits) {
        return None;
    }
    let field = |at: usize, len: usize| number(date[at..at + len].iter()).map(u64::from);
    let month = MONTHS.iter().position(|&name| *name == date[3..6])? as u64;
    let year = field(7, 4)?.checked_sub(u64::from(month >= 10))?;
    let leap_days = year / 4 - year / 100 + year / 400;
    // The lengths of those months repeat after five, which have 153 days together.
    let days_before_month = (153 * month + 2) / 5;
    let days = 365 * year + leap_days + days_before_month + field(0, 2)?.checked_sub(1)?;
    let minutes = (days * 24 + field(12, 2)?) * 60 + field(15, 2)?;
    Some(minutes * 60 + field(18, 2)?)
}
