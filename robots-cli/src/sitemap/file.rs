//! Reads one sitemap as a stream: XML, a feed or a list of URLs, each of which may be gzipped.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use robots_build::lint::unreachable_address;
use robots_compile::internal::parse::marks::is_utf16;
use robots_compile::internal::text::excerpt;
use robots_core::internal::Origin;

use super::entry::{Entry, Kind};
use super::xml::Sitemap;
use crate::{gzip, input, output};

/// The protocol's limit on an unpacked sitemap.
const MAX_LEN: u64 = 50 << 20;

pub type Hosts = BTreeSet<Vec<u8>>;

/// What a sitemap has listed.
#[derive(Default)]
pub struct Listing {
    pub name: String,
    /// The hosts of its pages, or of its sitemaps if it is an index.
    pub hosts: Hosts,
    /// The addresses of its sitemaps, if it is an index.
    pub children: Vec<Vec<u8>>,
    pub pages: usize,
}

/// Calls `visit` with each URL of a sitemap.
pub fn read(path: &Path, mut visit: impl FnMut(Kind, &[u8]) -> Result<()>) -> Result<Listing> {
    let name = input::name_of(path);
    let unpacked =
        gzip::unpacked(input::open(path)?).with_context(|| format!("cannot read {name}"))?;
    let mut limited = unpacked.take(MAX_LEN + 1);
    // Decoding drops a byte-order mark, and the XML reader must know that there was one.
    let mut start = Vec::new();
    (&mut limited)
        .take(3)
        .read_to_end(&mut start)
        .with_context(|| format!("cannot read {name}"))?;
    let has_mark = start == "\u{FEFF}".as_bytes() || is_utf16(&start);
    let text = input::text(start.chain(&mut limited));
    let mut listing = Listing { name: name.clone(), ..Listing::default() };
    let ended = each_entry(&name, text, has_mark, |entry, is_index| {
        let Entry { location, attached } = entry;
        listing.hosts.extend(host_of(&location));
        if is_index {
            listing.children.push(location);
            return Ok(());
        }
        listing.pages += 1;
        visit(Kind::Page, &location)?;
        // An image or a translation on another site is for that site's robots.txt to decide.
        let site = site_of(&location);
        let mut own = attached.iter().filter(|(_, url)| *url != location && site_of(url) == site);
        own.try_for_each(|(kind, url)| visit(*kind, url))
    });
    ensure!(
        limited.limit() > 0,
        "{name} is larger than the limit of 50 MiB for an unpacked sitemap; split it"
    );
    output::warn_of_several_hosts(&format!("{name} has pages of"), &listing.hosts);
    ended.map(|()| listing)
}

/// Calls `take` with each entry, once its addresses are checked, and with whether the file is an index.
fn each_entry(
    name: &str,
    text: impl Read,
    has_mark: bool,
    mut take: impl FnMut(Entry, bool) -> Result<()>,
) -> Result<()> {
    let mut text = BufReader::new(text);
    let mut skipped = 0;
    let malformed = || format!("{name} is not a well-formed sitemap");
    while text.fill_buf().with_context(malformed)?.first().is_some_and(u8::is_ascii_whitespace) {
        text.consume(1);
        skipped += 1;
    }
    ensure!(!text.buffer().is_empty(), "{name} is empty; check the step that makes it");
    if text.buffer().starts_with(b"<") {
        let mut sitemap = Sitemap::new(text, has_mark);
        loop {
            match sitemap.next_entry() {
                Ok(Some(mut entry)) => {
                    entry.attached.retain(|(_, url)| !is_not_for_crawlers(url));
                    for url in entry.attached.iter().map(|(_, url)| url).chain([&entry.location]) {
                        ensure!(
                            !sitemap.has_base || host_of(url).is_some(),
                            "{name} lists {}, which is relative to an `xml:base`; this command does not \
                             resolve that, so write absolute links",
                            excerpt(url)
                        );
                        check_address(name, url)?;
                    }
                    take(entry, sitemap.is_index())?;
                }
                Ok(None) => return Ok(()),
                Err(cause) => {
                    let cause = excerpt(cause.to_string());
                    let at = skipped + sitemap.position();
                    bail!("{}: {cause}, near byte {at}", malformed());
                }
            }
        }
    }
    for chunk in text.lines() {
        let chunk = chunk.with_context(malformed)?;
        for line in chunk.split('\r').map(str::trim).filter(|line| !line.is_empty()) {
            check_address(name, line.as_bytes())
                .with_context(|| format!("{name} is neither XML nor a list of URLs"))?;
            take(Entry { location: line.into(), attached: Vec::new() }, false)?;
        }
    }
    Ok(())
}

/// Refuses an address in `lister` that no crawler can reach.
pub fn check_address(lister: &str, address: &[u8]) -> Result<()> {
    let lacks_host = host_of(address).is_none().then_some("it is not an absolute URL");
    if let Some(fault) = unreachable_address(address).or(lacks_host) {
        bail!(
            "{lister} lists {}, which no crawler can reach, because {fault}; build the site with its public address",
            excerpt(address)
        );
    }
    Ok(())
}

/// Whether `url` has a scheme that crawlers do not fetch, as a link to an app or an inline image does.
fn is_not_for_crawlers(url: &[u8]) -> bool {
    let is_in_scheme = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-".contains(byte);
    let (scheme, rest) = url.split_at(url.iter().take_while(is_in_scheme).count());
    // `localhost:3000/a.png` has a port, and is a broken address.
    let has_scheme = matches!(rest, [b':', next, ..] if !next.is_ascii_digit());
    has_scheme && !scheme.eq_ignore_ascii_case(b"http") && !scheme.eq_ignore_ascii_case(b"https")
}

fn site_of(url: &[u8]) -> Option<String> {
    Origin::of(url).map(|origin| origin.to_string())
}

pub fn host_of(url: &[u8]) -> Option<Vec<u8>> {
    Origin::of(url).map(|origin| origin.host().to_ascii_lowercase())
}
