//! An HTTP client that checks every request against its site's robots.txt.

use std::collections::HashMap;
use std::error::Error;
use std::io::Read;
use std::time::{Duration, Instant};

use robots_compile::{CachedRobots, Compiler, Fetch, robots_url};
use ureq::Body;
use ureq::http::Response;
use url::Url;

/// The rules and the pages are fetched under one name, because a site may answer by that name.
const USER_AGENT: &str = "FooBot/1.0";
/// The least that RFC 9309 asks a crawler to read.
const LIMIT: usize = 500 << 10;
const MAX_REDIRECTS: u32 = 10;
/// A page that would have to wait longer is postponed.
const MAX_WAIT: Duration = Duration::from_secs(60);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub enum Outcome {
    Page(Response<Body>),
    /// The URL is the page's, or one that it redirects to.
    Disallowed(Url),
    Postponed(Url, Duration),
}

pub struct Crawler {
    client: ureq::Agent,
    compiler: Compiler,
    /// `CachedRobots::to_bytes` and `load` would keep the rules between runs.
    sites: HashMap<String, Site>,
    started: Instant,
}

#[derive(Default)]
struct Site {
    rules: CachedRobots,
    next_page_at: Duration,
}

impl Crawler {
    pub fn new() -> Self {
        let config = ureq::Agent::config_builder()
            .user_agent(USER_AGENT)
            .timeout_global(Some(Duration::from_secs(30)))
            .http_status_as_error(false)
            .max_redirects(0);
        let compiler = Compiler::new().agent(USER_AGENT).source_limit(LIMIT);
        Self {
            client: config.build().into(),
            compiler,
            sites: HashMap::new(),
            started: Instant::now(),
        }
    }

    /// Fetches a page. It follows redirects itself, so that each hop is checked against its own site.
    pub fn get(&mut self, mut url: Url) -> Result<Outcome> {
        for _ in 0..=MAX_REDIRECTS {
            let address = robots_url(url.as_str()).ok_or("the URL has no host")?.to_string();
            let site = self.sites.entry(address.clone()).or_default();
            if site.rules.is_due(self.started.elapsed()) {
                let reply = fetch_rules(&self.client, address.parse()?, site.rules.etag());
                let fetch = reply.as_ref().map_or(Fetch::FAILED, |it| fetch_of(it, it.body()));
                site.rules.update(&self.compiler, fetch, self.started.elapsed());
            }

            let now = self.started.elapsed();
            let wait = site.next_page_at.saturating_sub(now);
            if site.rules.is_unreachable() {
                return Ok(Outcome::Postponed(url, site.rules.due_at().saturating_sub(now)));
            } else if !site.rules.allows(url.as_str()) {
                return Ok(Outcome::Disallowed(url));
            } else if wait > MAX_WAIT {
                return Ok(Outcome::Postponed(url, wait));
            }
            std::thread::sleep(wait);
            let response = self.client.get(url.as_str()).call();
            // A request may take long to arrive, so the pause counts from its answer.
            let delay = site.rules.agent().crawl_delay().unwrap_or_default();
            let pause = response.as_ref().map_or(Duration::ZERO, pause_after);
            site.next_page_at = self.started.elapsed() + delay.max(pause);

            let response = response?;
            match redirect_of(&response, &url)? {
                Some(next) => url = next,
                None => return Ok(Outcome::Page(response)),
            }
        }
        Err("the page redirects too often".into())
    }
}

/// It follows redirects itself too, because ureq refuses a `Location` in raw UTF-8.
fn fetch_rules(
    client: &ureq::Agent,
    mut url: Url,
    etag: Option<&str>,
) -> Result<Response<Vec<u8>>> {
    for _ in 0..=MAX_REDIRECTS {
        let request = client.get(url.as_str());
        let response =
            etag.into_iter().fold(request, |it, tag| it.header("If-None-Match", tag)).call()?;
        if let Some(next) = redirect_of(&response, &url)? {
            url = next;
            continue;
        }
        let (head, body) = response.into_parts();
        // One byte more than the limit shows that the body was cut.
        let mut bytes = Vec::new();
        body.into_reader().take(LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        return Ok(Response::from_parts(head, bytes));
    }
    Err("robots.txt redirects too often".into())
}

fn redirect_of(response: &Response<Body>, url: &Url) -> Result<Option<Url>> {
    match response.headers().get("Location").filter(|_| response.status().is_redirection()) {
        Some(location) => Ok(Some(url.join(str::from_utf8(location.as_bytes())?)?)),
        None => Ok(None),
    }
}

fn fetch_of<'b, B>(response: &Response<B>, body: &'b [u8]) -> Fetch<'b> {
    let fetch = Fetch::new(response.status().as_u16(), body);
    response.headers().iter().fold(fetch, |fetch, (name, value)| fetch.header(name, value))
}

/// For how long a page's response asks the crawler to stay away.
fn pause_after(response: &Response<Body>) -> Duration {
    let retry_after = response.headers().get("Retry-After");
    let seconds = retry_after.and_then(|value| value.to_str().ok()?.parse::<u16>().ok());
    match (response.status().as_u16(), seconds) {
        (429 | 503, Some(seconds)) => Duration::from_secs(seconds.into()),
        (429 | 503, None) => {
            // `CachedRobots` reads the header's other forms, and waits for a minute if it has none.
            let mut site = CachedRobots::new();
            site.update(&Compiler::new(), fetch_of(response, b""), Duration::ZERO);
            site.due_at()
        }
        _ => Duration::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    /// A server that gives these replies in turn. Returns its address, and the head of each request with the
    /// time of its reply.
    fn serve(replies: Vec<(u16, String, &'static str)>) -> (Url, Receiver<(String, Instant)>) {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let (log, requests) = channel();
        let address = format!("http://{}/", server.local_addr().unwrap()).parse().unwrap();
        std::thread::spawn(move || {
            for ((status, header, body), stream) in
                replies.into_iter().zip(server.incoming().flatten())
            {
                let lines = BufReader::new(&stream).lines().map_while(std::io::Result::ok);
                let request = Vec::from_iter(lines.take_while(|it| !it.is_empty())).join("\n");
                // A page is slow, so that a pause which counts from its request would be too short.
                std::thread::sleep(Duration::from_millis(if body == "page" { 200 } else { 0 }));
                log.send((request, Instant::now())).unwrap();
                let head =
                    format!("{header}\r\nConnection: close\r\nContent-Length: {}", body.len());
                write!(&stream, "HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}").unwrap();
            }
        });
        (address, requests)
    }

    #[test]
    fn it_checks_each_hop_revalidates_and_backs_off() {
        let rules = "User-agent: FooBot\nDisallow: /private";
        let (other, other_requests) = serve(vec![(200, "Server: x".into(), rules)]);
        let (site, requests) = serve(vec![
            (301, "Location: /règles.txt".into(), ""),
            (200, "ETag: \"v1\"".into(), rules),
            (302, format!("Location: {other}x/../private"), ""),
            (304, "Server: x".into(), ""),
            (200, "Server: x".into(), "page"),
            (429, "Retry-After: 7200".into(), ""),
        ]);
        let mut crawler = Crawler::new();
        let outcome = crawler.get(site.join("/a").unwrap()).unwrap();
        assert!(
            matches!(outcome, Outcome::Disallowed(url) if url == other.join("/private").unwrap())
        );
        assert!(matches!(crawler.get(site.join("/private").unwrap()), Ok(Outcome::Disallowed(_))));

        let mut a_day_later = || {
            let rules = &mut crawler
                .sites
                .get_mut(site.join("/robots.txt").unwrap().as_str())
                .unwrap()
                .rules;
            // A clock that has gone back makes a site due, and a test can't wait for a day.
            rules.update(&crawler.compiler, Fetch::new(304, ""), Duration::MAX);
            crawler.get(site.join("/b").unwrap()).unwrap()
        };
        assert!(matches!(a_day_later(), Outcome::Page(page) if page.status() == 200));
        assert!(matches!(a_day_later(), Outcome::Postponed(_, wait) if wait.as_secs() > 7000));

        let heads = Vec::from_iter(
            requests.try_iter().chain(other_requests.try_iter()).map(|(head, _)| head),
        );
        assert!(
            heads.len() == 7 && heads.iter().all(|head| head.contains(USER_AGENT)),
            "{heads:?}"
        );
        assert!(heads[1].starts_with("GET /r%C3%A8gles.txt "), "{heads:?}");
        assert!(heads[3].contains("if-none-match: \"v1\""), "{heads:?}");
    }

    #[test]
    fn the_site_sees_the_pause_that_it_asks_for() {
        let dates =
            "Date: Tue, 01 Dec 2026 10:00:00 GMT\r\nRetry-After: Tue, 01 Dec 2026 16:00:00 GMT";
        let (site, requests) = serve(vec![
            (200, "Server: x".into(), "User-agent: *\nCrawl-delay: 0.3"),
            (200, "Server: x".into(), "page"),
            (429, "Retry-After: 1".into(), ""),
            (503, dates.into(), ""),
        ]);
        let mut crawler = Crawler::new();
        let outcomes = [(); 4].map(|()| crawler.get(site.clone()).unwrap());
        assert!(matches!(outcomes[3], Outcome::Postponed(_, wait) if wait.as_secs() > 5 * 3600));
        let times = Vec::from_iter(requests.try_iter().map(|(_, at)| at));
        assert!((times[2] - times[1]).as_millis() >= 300 && (times[3] - times[2]).as_secs() >= 1);
    }
}
