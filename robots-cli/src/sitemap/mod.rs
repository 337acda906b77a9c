//! Finds a site's sitemaps, and the URLs in them.

mod entry;
mod file;
mod locate;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use robots_build::internal::FileKind;
use robots_compile::internal::text::excerpt;

use crate::{host, input, output};
pub use entry::Kind;
use file::{Hosts, Listing, check_address, host_of};

/// A sitemap that is still to be read.
struct Unread<'p> {
    path: PathBuf,
    /// Where crawlers get it, unless the user has named the file.
    address: Option<Vec<u8>>,
    /// The site's root, if the user has named that.
    root: Option<&'p Path>,
    is_in_index: bool,
}

/// A walk through a site's sitemaps.
#[derive(Default)]
struct Walk<'p> {
    unread: Vec<Unread<'p>>,
    listings: BTreeMap<PathBuf, Listing>,
    /// The addresses that have no file, each under the message that reports it.
    missing: BTreeMap<String, Vec<Vec<u8>>>,
}

/// Calls `visit` with each URL in the sitemaps at `paths`, and in those that an index among them lists. A
/// folder is a site's root, and stands for the `listed` addresses. A file is read once, however often it is named.
///
/// Returns the addresses of the sitemaps that are on the pages' own host, as far as they are known.
pub fn read_all(
    paths: &[PathBuf],
    listed: &[Vec<u8>],
    mut visit: impl FnMut(Kind, &[u8]) -> Result<()>,
) -> Result<BTreeSet<Vec<u8>>> {
    if paths.is_empty() {
        return Ok(BTreeSet::new());
    }
    let mut walk = Walk::default();
    for path in paths.iter().rev() {
        if host::kind(path) == Some(FileKind::Folder) {
            ensure!(
                !listed.is_empty(),
                "the robots.txt has no `Sitemap` line to find in {}; add one, or name the sitemap's file",
                input::name_of(path)
            );
            listed.iter().try_for_each(|address| check_address("the robots.txt", address))?;
            walk.add(None, listed, Some(path))?;
        } else {
            let path = path.clone();
            walk.unread.push(Unread { path, address: None, root: None, is_in_index: false });
        }
    }
    while let Some(sitemap) = walk.unread.pop() {
        walk.read(sitemap, &mut visit)?;
    }
    let hosts = walk.finish()?;
    let children = walk.listings.values().flat_map(|listing| &listing.children);
    Ok(listed.iter().chain(children).filter(|address| is_on(&hosts, address)).cloned().collect())
}

impl<'p> Walk<'p> {
    /// Finds the files of `addresses`, which are read next. With no `index`, the robots.txt lists them.
    fn add(
        &mut self,
        index: Option<&Path>,
        addresses: &[Vec<u8>],
        root: Option<&'p Path>,
    ) -> Result<()> {
        let (files, message) = match (index, root) {
            (Some(index), None) => {
                let message = format!(
                    "{} is a sitemap index, and these are not beside it; give the site's folder to --sitemap, \
                     or give each sitemap in place of the index",
                    input::name_of(index)
                );
                (locate::beside(index, addresses)?, message)
            }
            (_, root) => {
                let root = root.expect("the lines of a robots.txt are looked for only in a folder");
                let message = format!(
                    "these sitemaps are not in {}; if a server makes them or the site has a base path, name the \
                     files in place of the folder",
                    input::name_of(root)
                );
                (locate::under_root(root, addresses)?, message)
            }
        };
        let is_in_index = index.is_some();
        let mut found = Vec::new();
        for (file, address) in files.into_iter().zip(addresses.iter().cloned()) {
            match file {
                Some(path) => {
                    found.push(Unread { path, address: Some(address), root, is_in_index })
                }
                None => self.missing.entry(message.clone()).or_default().push(address),
            }
        }
        self.unread.extend(found.into_iter().rev());
        Ok(())
    }

    fn read(
        &mut self,
        sitemap: Unread<'p>,
        visit: impl FnMut(Kind, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let Unread { path, address, root, is_in_index } = sitemap;
        let file = host::canonicalize(&path).unwrap_or(path.clone());
        if !self.listings.contains_key(&file) {
            let listing = file::read(&path, visit)?;
            self.add(Some(&path), &listing.children, root)?;
            self.listings.insert(file.clone(), listing);
        }
        let listing = &self.listings[&file];
        if is_in_index && !listing.children.is_empty() {
            output::warn(format_args!(
                "{} is an index that another index lists, which Google refuses; list it in the robots.txt",
                input::name_of(&path)
            ));
        }
        if let Some(address) = address {
            warn_of_another_host(&address, &listing.hosts);
        }
        Ok(())
    }

    /// Reports the sitemaps that are missing or empty. Returns the hosts of the pages.
    fn finish(&self) -> Result<Hosts> {
        let with_pages = self.listings.values().filter(|listing| listing.pages > 0);
        let hosts = Hosts::from_iter(with_pages.flat_map(|listing| listing.hosts.iter().cloned()));
        for (message, addresses) in &self.missing {
            // The pages of a missing sitemap would pass the check unseen.
            let (own, foreign): (Vec<_>, Vec<_>) =
                addresses.iter().partition(|address| hosts.is_empty() || is_on(&hosts, address));
            if !own.is_empty() {
                let lines = own.iter().map(|address| format!("\n  {}", excerpt(address)));
                bail!("{message}:{}", String::from_iter(lines));
            }
            for address in foreign.into_iter().map(excerpt) {
                output::warn(format_args!(
                    "{address} was not checked, because it is on another host than the pages"
                ));
            }
        }
        let empty = self.listings.values().filter(|it| it.pages == 0 && it.children.is_empty());
        for Listing { name, .. } in empty {
            output::warn(format_args!("{name} lists no page"));
        }
        ensure!(!hosts.is_empty(), "no sitemap has a page; check the step that makes them");
        Ok(hosts)
    }
}

fn is_on(hosts: &Hosts, address: &[u8]) -> bool {
    host_of(address).is_some_and(|host| hosts.contains(&host))
}

/// A sitemap may lie on another host than its pages, but more often its address is an old one.
fn warn_of_another_host(address: &[u8], hosts: &Hosts) {
    if let Some((own, listed)) =
        host_of(address).zip(hosts.first()).filter(|(own, _)| !hosts.contains(own))
    {
        output::warn(format_args!(
            "{} is on {}, but the file at its path lists only other hosts, such as {}; check that address, \
             and if it is another site's sitemap, it was not checked",
            excerpt(address),
            excerpt(own),
            excerpt(listed)
        ));
    }
}
