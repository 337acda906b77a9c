//! What the device asks of one site while it is awake.

use core::fmt::Write;
use core::time::Duration;

use embassy_time::{Timer, with_timeout};
use iri_string::types::{IriReferenceStr, UriReferenceStr, UriStr};
use reqwless::request::{Method, RequestBuilder};
use robots_stream::Response;
use semihosting::println;

use crate::board::Clock;
use crate::http::{Client, Error, HEAD_LEN, read_body};
use crate::saved::Rules;
use crate::{AGENT, SLEEP_SECONDS};

/// The pause between two requests, if the site gives no `Crawl-delay`.
const DEFAULT_DELAY: Duration = Duration::from_secs(1);
/// The device does not stay awake for a longer pause. It sleeps through it.
const MAX_DELAY: Duration = Duration::from_secs(60);
const TIMEOUT: embassy_time::Duration = embassy_time::Duration::from_secs(30);
/// RFC 9309, section 2.3.1.2.
const MAX_REDIRECTS: usize = 5;
/// A site answers with one of these to ask for a pause.
const BUSY_STATUSES: [u16; 2] = [429, 503];

type Url = heapless::String<256>;

pub struct Site {
    pub origin: &'static str,
    pub pages: &'static [&'static str],
    pub built_in: fn() -> Rules,
}

/// Fetches the site's robots.txt into `rules`.
pub async fn refresh(client: &mut Client<'_>, site: &Site, rules: &mut Rules, clock: &Clock) {
    let now = clock.now();
    let outcome = with_timeout(TIMEOUT, fetch_rules(client, site, rules, now)).await;
    let Err(error) = outcome.unwrap_or(Err(Error::ConnectionAborted)) else { return };
    println!("{}/robots.txt: {error:?}", site.origin);
    if !matches!(error, Error::Dns | Error::Network(_) | Error::ConnectionAborted) {
        // The site has answered in a form that the client can't read, and will do so again. After failures,
        // the built-in rules would come back into force, and they may allow what the site now disallows.
        let mut reader = rules.update(Response::new(200), now);
        reader.feed("User-agent: *\nDisallow: /");
        reader.finish();
    } else if rules.is_due(now) {
        // Once a head has come, the fetch is counted already, and a body that breaks off leaves it a failure.
        rules.update(Response::FAILED, now).finish();
    }
}

async fn fetch_rules(
    client: &mut Client<'_>,
    site: &Site,
    rules: &mut Rules,
    now: Duration,
) -> Result<(), Error> {
    let mut url = resolve(site.origin, "/robots.txt")?;
    let mut buffer = [0; HEAD_LEN];
    for _ in 0..=MAX_REDIRECTS {
        let etag =
            heapless::String::<64>::try_from(rules.etag().unwrap_or_default()).unwrap_or_default();
        let headers = [("User-Agent", AGENT), ("If-None-Match", &etag)];
        let headers = if etag.is_empty() { &headers[..1] } else { &headers };
        let mut request = client.request(Method::GET, &url).await?.headers(headers);
        let reply = request.send(&mut buffer).await?;

        // reqwless takes an interim response, such as 103 Early Hints, for the final one.
        if reply.status.is_informational() {
            return Err(Error::Codec);
        }
        if let Some(next) = redirect_of(&reply, &url)? {
            url = next;
            continue;
        }
        let head = reply
            .headers()
            .fold(Response::new(reply.status.0), |head, (name, value)| head.header(name, value));
        let mut reader = rules.update(head, now);
        if reply.status.is_successful() {
            read_body(reply, |chunk| reader.feed(chunk)).await?;
        }
        reader.finish();
        return Ok(());
    }
    Err(Error::ConnectionAborted)
}

/// Fetches those of the site's pages that its rules allow. `was_asked` says whether the site has had a
/// request since the device woke.
pub async fn poll(
    client: &mut Client<'_>,
    site: &Site,
    rules: &Rules,
    mut was_asked: bool,
    clock: &Clock,
) {
    let delay = rules.crawl_delay().unwrap_or(DEFAULT_DELAY);
    let allowed = site.pages.iter().filter(|page| rules.allows(page));
    let in_turn = turn(delay, clock.now()).and_then(|turn| {
        let position = turn.checked_rem(allowed.clone().count())?;
        allowed.clone().nth(position)
    });
    for page in site.pages {
        let must_wait = delay > MAX_DELAY && (was_asked || in_turn != Some(page));
        if must_wait || !rules.allows(page) {
            println!("{}{page}: skipped", site.origin);
            continue;
        }
        if was_asked {
            // The timer counts whole milliseconds, and the current one has begun.
            Timer::after_millis(delay.as_millis() as u64 + 2).await;
        }
        was_asked = true;
        let outcome = with_timeout(TIMEOUT, fetch_page(client, site, page)).await;
        match outcome.unwrap_or(Err(Error::ConnectionAborted)) {
            Ok((status, _)) if BUSY_STATUSES.contains(&status) => {
                println!(
                    "{}{page}: {status}, so the site is left until the next wake",
                    site.origin
                );
                return;
            }
            Ok((status, len)) => println!("{}{page}: {status}, {len} bytes", site.origin),
            Err(error) => println!("{}{page}: {error:?}", site.origin),
        }
    }
}

/// A site with a long delay gets one request in a wake. This is the number of that request, or `None` if
/// this wake is too soon after the last. It comes from the clock, so that no counter wears the flash.
fn turn(delay: Duration, now: Duration) -> Option<usize> {
    let sleep = u64::from(SLEEP_SECONDS);
    let period = now.as_secs() / sleep;
    // Two wakes are at least one sleep apart. Two in periods that are `n` apart may be only `n - 1` sleeps apart.
    let sleeps = (delay.as_millis() as u64).div_ceil(1000 * sleep);
    let periods = if sleeps <= 1 { 1 } else { sleeps + 1 };
    period.is_multiple_of(periods).then_some((period / periods) as usize)
}

/// The status and the length of a page. A redirect is not followed, since its target has rules of its own.
async fn fetch_page(
    client: &mut Client<'_>,
    site: &Site,
    page: &str,
) -> Result<(u16, usize), Error> {
    let url = resolve(site.origin, page)?;
    let mut buffer = [0; HEAD_LEN];
    let mut len = 0;
    let mut request = client.request(Method::GET, &url).await?.headers(&[("User-Agent", AGENT)]);
    let reply = request.send(&mut buffer).await?;
    let status = reply.status.0;
    if BUSY_STATUSES.contains(&status) {
        // The body is not read, so that an error in it can't hide the status.
        return Ok((status, 0));
    }
    read_body(reply, |chunk| len += chunk.len()).await.map(|()| (status, len))
}

/// Where `reply` sends the request for `url`, if it is a redirect.
fn redirect_of(
    reply: &reqwless::response::Response<impl embedded_io_async::Read>,
    url: &str,
) -> Result<Option<Url>, Error> {
    let location = reply.headers().find(|(name, _)| name.eq_ignore_ascii_case("location"));
    let Some((_, location)) = location.filter(|_| matches!(reply.status.0, 301..=303 | 307 | 308))
    else {
        return Ok(None);
    };
    let location = str::from_utf8(location).map_err(|_| Error::Codec)?;
    resolve(url, location).map(Some)
}

/// Where `reference` leads from `base`, without its fragment.
fn resolve(base: &str, reference: &str) -> Result<Url, Error> {
    let base = UriStr::new(base).map_err(|_| Error::Codec)?;
    // Servers also send characters such as `è` as they are, which a request must percent-encode.
    let reference = IriReferenceStr::new(reference).map_err(|_| Error::Codec)?;
    let mut encoded = Url::new();
    write!(encoded, "{}", reference.encode_to_uri()).map_err(|_| Error::BufferTooSmall)?;
    let reference = UriReferenceStr::new(&encoded).map_err(|_| Error::Codec)?;
    let mut url = Url::new();
    write!(url, "{}", reference.resolve_against(base.to_absolute()))
        .map_err(|_| Error::BufferTooSmall)?;
    url.truncate(url.find('#').unwrap_or(url.len()));
    Ok(url)
}
