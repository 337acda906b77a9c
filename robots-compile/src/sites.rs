//! Collects the tables of many sites into one.

#![warn(missing_docs)]

use alloc::collections::BTreeMap;
use core::fmt;

use robots_core::Dialect;
use robots_core::internal::bytes::flag;
use robots_core::internal::envelope::{self, CHECKSUM_LEN, GOOGLE, HEADER_LEN, SITES, Table};
use robots_core::internal::index::bucket_of;
use robots_core::internal::sites::{hash, write_entry, write_index};

use crate::compiled::Compiled;
use crate::compiler::Compiler;
use crate::error::Error;
use crate::options::{Tuning, ascii_origin};
use crate::parse::content::WrongContent;
use crate::prelude::*;

/// A lookup compares at most about this many origins.
const SITES_PER_BUCKET: usize = 2;

/// Builds the table that `Sites::from_bytes` loads, one site at a time.
///
/// It holds little more than the table itself, in which equal tables are stored once. The same
/// sites in the same order give the same bytes.
///
/// ```
/// use robots_compile::{Compiler, SitesBuilder};
///
/// let mut builder = SitesBuilder::new(Compiler::new().agent("FooBot"));
/// builder.add("https://a.example", "User-agent: *\nDisallow: /")?;
/// builder.add("https://b.example", "")?;
/// let table = builder.finish()?;
/// assert_eq!(robots_compile::Sites::from_bytes(&table)?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct SitesBuilder {
    compiler: Compiler,
    /// Room for the header, then the tables.
    bytes: Vec<u8>,
    /// Each table's offset, by its checksum and a number that tells apart those with the same one.
    offset_by_checksum: BTreeMap<(u32, u32), u32>,
    sites: Vec<Site>,
}

impl fmt::Debug for SitesBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SitesBuilder").field("sites", &self.sites.len()).finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Site {
    origin: Box<str>,
    hash: u32,
    offset: u32,
}

impl SitesBuilder {
    /// A builder with no site, which compiles with the options of `compiler`.
    pub fn new(compiler: impl Into<Compiler>) -> Self {
        let mut compiler = compiler.into();
        compiler.options.tuning =
            Some(Tuning { shares_subtries: true, ..compiler.options.tuning() });
        let bytes = vec![0; HEADER_LEN];
        let offset_by_checksum = BTreeMap::new();
        Self { compiler, bytes, offset_by_checksum, sites: Vec::new() }
    }

    /// Compiles a robots.txt for the origin of `url`. Returns what it was, if it was not a robots.txt.
    ///
    /// # Errors
    ///
    /// As [`Compiler::compile`] and [`add_compiled`](Self::add_compiled).
    pub fn add(
        &mut self,
        url: &str,
        robots_txt: impl AsRef<[u8]>,
    ) -> Result<Option<WrongContent>, Error> {
        let compiled = self.compiler.compile(robots_txt)?;
        self.add_compiled(url, &compiled).map(|()| compiled.wrong_content())
    }

    /// The compiler that [`add`](Self::add) uses, for doing that part on other threads. It takes
    /// longer than the one that was given, to make smaller tables.
    pub fn compiler(&self) -> &Compiler {
        &self.compiler
    }

    /// Adds a compiled site under the origin of `url`.
    ///
    /// # Errors
    ///
    /// If `url` is not absolute or its host is not ASCII, the site's file was compressed, the site has
    /// another dialect than the builder, or the tables exceed 4 GiB. The builder is then as it was.
    pub fn add_compiled(&mut self, url: &str, site: &Compiled) -> Result<(), Error> {
        let origin = ascii_origin(url).ok_or_else(|| Error::InvalidOrigin { given: url.into() })?;
        if Table(site.table()).dialect() != self.compiler.options.dialect {
            return Err(Error::MixedDialects);
        }
        // As in `CachedRobots`, a page in place of the file allows everything, but gzip may hide rules.
        if site.wrong_content() == Some(WrongContent::Compressed) {
            return Err(Error::CompressedSite { origin: format!("{origin}") });
        }
        let offset = self.store(site.table())?;
        self.sites.push(Site {
            origin: format!("{origin}").into(),
            hash: hash(origin.parts()),
            offset,
        });
        Ok(())
    }

    /// The whole table.
    ///
    /// # Errors
    ///
    /// If an origin was added twice, or the table exceeds 4 GiB.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let Self { mut bytes, mut sites, compiler, .. } = self;
        let bits = (sites.len() / SITES_PER_BUCKET).next_power_of_two().ilog2() as u8;
        let bucket = |site: &Site| bucket_of(site.hash, bits) as usize;
        sites.sort_unstable_by(|a, b| (bucket(a), &a.origin).cmp(&(bucket(b), &b.origin)));
        if let Some(pair) = sites.windows(2).find(|pair| pair[0].origin == pair[1].origin) {
            return Err(Error::RepeatedOrigin { origin: pair[0].origin.as_ref().into() });
        }

        let mut starts = Vec::new();
        for site in &sites {
            starts.resize(bucket(site) + 1, bytes.len());
            write_entry(&mut bytes, &site.origin, site.offset as usize);
        }
        starts.resize((1 << bits) + 1, bytes.len());
        write_index(&mut bytes, &starts, sites.len());

        let len = u32::try_from(bytes.len() + CHECKSUM_LEN).map_err(|_| Error::TooManySites)?;
        let flags = SITES | flag(compiler.options.dialect == Dialect::Google, GOOGLE);
        bytes[..HEADER_LEN].copy_from_slice(&envelope::header(flags, len));
        bytes.extend(envelope::checksum(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// The offset of `table`, which is appended unless it is there already.
    fn store(&mut self, table: &[u8]) -> Result<u32, Error> {
        let checksum =
            u32::from_le_bytes(*table.last_chunk().expect("a table ends in its checksum"));
        let mut key = (checksum, 0);
        while let Some(&offset) = self.offset_by_checksum.get(&key) {
            if self.bytes[offset as usize..].starts_with(table) {
                return Ok(offset);
            }
            key.1 += 1;
        }
        let offset = self.bytes.len();
        u32::try_from(offset + table.len()).map_err(|_| Error::TooManySites)?;
        self.bytes.extend(table);
        self.offset_by_checksum.insert(key, offset as u32);
        Ok(offset as u32)
    }
}
