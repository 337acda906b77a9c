//! The crawl loop. It needs no allocator and knows nothing of the board.

use core::time::Duration;

use heapless::{Deque, String};
use robots_dfa::LoadError;

use crate::site::{Site, Update};

/// The pause between two fetches from a site that gives no `Crawl-delay`.
const DEFAULT_DELAY: Duration = Duration::from_secs(1);

pub type Url = String<96>;
pub type Frontier = Deque<Url, 16>;

/// What a board provides.
pub trait Board {
    fn now(&self) -> Duration;
    fn sleep_until(&mut self, time: Duration);
    /// Fetches a page, and adds the links in it to `frontier`.
    fn fetch(&mut self, url: &str, frontier: &mut Frontier);
    /// Asks the host for a site's current rules.
    fn fetch_rules(&mut self, origin: &str) -> Update;
    fn report_skipped(&mut self, url: &str);
    fn report_refused(&mut self, origin: &str, error: LoadError);
}

pub struct Crawler<const SITES: usize> {
    sites: [Site; SITES],
    next_fetch: [Duration; SITES],
}

impl<const SITES: usize> Crawler<SITES> {
    pub const fn new(sites: [Site; SITES]) -> Self {
        Self { sites, next_fetch: [Duration::ZERO; SITES] }
    }

    /// Refreshes stale rules, then fetches what they allow until the frontier is empty.
    pub fn crawl(&mut self, mut frontier: Frontier, board: &mut impl Board) {
        for site in &mut self.sites {
            if site.is_stale(board.now())
                && let Err(error) = site.refresh(board.fetch_rules(site.origin()), board.now())
            {
                board.report_refused(site.origin(), error);
            }
        }

        let rules = self.sites.each_ref().map(Site::rules);
        while let Some(url) = frontier.pop_front() {
            // Rules speak for their own site only, so a link to any other is skipped.
            let is_on =
                |site: &Site| url.strip_prefix(site.origin()).is_some_and(|it| it.starts_with('/'));
            match self.sites.iter().position(is_on) {
                Some(site) if rules[site].allows(&url) => {
                    board.sleep_until(self.next_fetch[site]);
                    board.fetch(&url, &mut frontier);
                    let delay = rules[site].crawl_delay().unwrap_or(DEFAULT_DELAY);
                    self.next_fetch[site] = board.now() + delay;
                }
                _ => board.report_skipped(&url),
            }
        }
    }
}
