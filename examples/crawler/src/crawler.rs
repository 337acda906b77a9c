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
    pub fn get(&mut self, mut url: Url) -> Result<Outcome, Box<dyn Error>> {
        for _ in 0..=MAX_REDIRECTS {
            let address = robots_url(url.as_str()).ok_or("the URL has no host")?.to_string();
            let site = self.sites.entry(address.clone()).or_default();
            if site.rules.is_due(self.started.elapsed()) {
                let reply = fetch_rules(&self.client, &address, site.rules.etag());
                let fetch = reply.as_ref().map_or(Fetch::FAILED, |reply| {
                    let fetch = Fetch::new(reply.status().as_u16(), reply.body());
                    reply
                        .headers()
                        .iter()
                        .fold(fetch, |fetch, (name, value)| fetch.header(name, value))
                });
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
            site.next_page_at = now + wait + site.rules.agent().crawl_delay().unwrap_or_default();

            let response = self.client.get(url.as_str()).call()?;
            match response.headers().get("Location").filter(|_| response.status().is_redirection())
            {
                Some(location) => url = url.join(str::from_utf8(location.as_bytes())?)?,
                None => return Ok(Outcome::Page(response)),
            }
        }
        Err("the page redirects too often".into())
    }
}

fn fetch_rules(
    client: &ureq::Agent,
    address: &str,
    etag: Option<&str>,
) -> Result<Response<Vec<u8>>, ureq::Error> {
    let request =
        etag.into_iter().fold(client.get(address), |it, etag| it.header("If-None-Match", etag));
    let (head, body) = request.config().max_redirects(MAX_REDIRECTS).build().call()?.into_parts();
    // One byte more than the limit shows that the body was cut.
    let mut bytes = Vec::new();
    body.into_reader().take(LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Response::from_parts(head, bytes))
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    /// A server that gives these replies in turn. Returns its address, and the head of each request.
    fn serve(replies: Vec<(u16, String, &'static str)>) -> (Url, Receiver<String>) {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let (log, requests) = channel();
        let address = format!("http://{}/", server.local_addr().unwrap()).parse().unwrap();
        std::thread::spawn(move || {
            for ((status, header, body), stream) in
                replies.into_iter().zip(server.incoming().flatten())
            {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                log.send(Vec::from_iter(lines.take_while(|it| !it.is_empty())).join("\n")).unwrap();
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
            (301, "Location: /moved.txt".into(), ""),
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

        let heads = Vec::from_iter(requests.try_iter().chain(other_requests.try_iter()));
        assert!(
            heads.len() == 7 && heads.iter().all(|head| head.contains(USER_AGENT)),
            "{heads:?}"
        );
        assert!(heads[3].contains("if-none-match: \"v1\""), "{heads:?}");
    }
}
