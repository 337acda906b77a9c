//! Finds the addresses in the XML of a sitemap, an index or a feed. What it can't be sure to read as a crawler does is an error,
//! because a page that was skipped would pass a check.

use std::io::BufRead;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesDecl, BytesRef, BytesStart, Event};

use super::entry::{Entry, Kind};

/// A page's extensions nest a few levels. The reader remembers each open element, so this bounds it.
const MAX_DEPTH: usize = 64;

/// What the text of an element is.
#[derive(Clone, Copy, PartialEq)]
enum Address {
    Location,
    Attached(Kind),
}

pub struct Sitemap<R> {
    reader: Reader<DecodingReader<R>>,
    root: Option<Root>,
    depth: usize,
    /// The `<url>`, `<sitemap>`, `<item>` or `<entry>` that is open.
    entry: Option<Entry>,
    /// Whether the open child of that entry is an image.
    is_in_image: bool,
    /// The encoding that the file declares, if that is not Unicode.
    other_encoding: Option<String>,
    /// Whether the file had a byte-order mark. That wins over what it declares.
    has_mark: bool,
    /// Whether an element of a feed has had an `xml:base`.
    pub has_base: bool,
}

struct Root {
    format: Format,
    /// The name of the element that has an entry's address, with the root's prefix. An extension's
    /// `<image:loc>` has another.
    location_name: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Pages,
    Index,
    Rss,
    Atom,
}

impl Format {
    fn is_feed(self) -> bool {
        matches!(self, Self::Rss | Self::Atom)
    }

    /// How deep its entries lie. RSS has them in a `<channel>`.
    fn entry_depth(self) -> usize {
        if self == Self::Rss { 3 } else { 2 }
    }
}

impl<R: BufRead> Sitemap<R> {
    pub fn new(text: R, has_mark: bool) -> Self {
        let mut reader = Reader::from_reader(DecodingReader::new(text));
        reader.config_mut().expand_empty_elements = true;
        Self {
            reader,
            root: None,
            depth: 0,
            entry: None,
            is_in_image: false,
            other_encoding: None,
            has_mark,
            has_base: false,
        }
    }

    /// How many bytes have been read.
    pub fn position(&self) -> u64 {
        self.reader.buffer_position()
    }

    pub fn is_index(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.format == Format::Index)
    }

    fn is_feed(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.format.is_feed())
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        let mut buffer = Vec::new();
        let mut url = None;
        loop {
            buffer.clear();
            let is_at_start = self.position() == 0;
            let text = match self.reader.read_event_into(&mut buffer).map_err(name_cause)? {
                Event::Start(element) => {
                    ensure!(url.is_none(), "a <loc> has an element in it");
                    url = self.enter(&element)?.map(|address| (address, Vec::new()));
                    self.has_base |=
                        self.is_feed() && element.try_get_attribute("xml:base")?.is_some();
                    continue;
                }
                Event::End(_) => {
                    self.depth -= 1;
                    if let Some((address, text)) = url.take() {
                        self.add(address, text.trim_ascii())?;
                    }
                    let format = self.root.as_ref().map_or(Format::Pages, |root| root.format);
                    match self.entry.take_if(|_| self.depth < format.entry_depth()) {
                        // An item of a feed need not be a page.
                        Some(entry) if entry.location.is_empty() && format.is_feed() => continue,
                        Some(entry) if entry.location.is_empty() => bail!("a <url> has no <loc>"),
                        Some(entry) => return Ok(Some(entry)),
                        None => continue,
                    }
                }
                Event::Decl(declaration) => {
                    if is_at_start && !self.has_mark {
                        self.declare(&declaration)?;
                    }
                    continue;
                }
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                Event::GeneralRef(reference) => resolve(&reference)?.into(),
                Event::Eof if self.root.is_none() => bail!("it has no XML element"),
                Event::Eof if self.depth > 0 => bail!("it ends before its last closing tag"),
                Event::Eof => return Ok(None),
                _ => continue,
            };
            let is_stray = self.depth == 0 && !text.trim_ascii().is_empty();
            ensure!(!is_stray, "it has text outside the XML");
            url.iter_mut().for_each(|(_, url)| url.extend(text.bytes()));
        }
    }

    fn declare(&mut self, declaration: &BytesDecl<'_>) -> Result<()> {
        let name = declaration.encoding().transpose()?.map(|it| it.to_uppercase());
        // A file that declares UTF-16 and can be read so far is UTF-8.
        self.other_encoding = name.filter(|it| !it.replace('-', "").starts_with("UTF"));
        if let Some(encoding) = declaration.encoder().filter(|it| it.is_ascii_compatible()) {
            self.reader.get_mut().set_encoding(encoding);
        }
        Ok(())
    }

    fn add(&mut self, address: Address, url: &[u8]) -> Result<()> {
        // A feed may have any encoding. A crawler may read a sitemap as UTF-8 whatever it declares, so only
        // ASCII is sure to mean the same there.
        let is_feed = self.is_feed();
        if let Some(name) = self.other_encoding.as_ref().filter(|_| !is_feed && !url.is_ascii()) {
            bail!("it is declared as {name} and a <loc> is not ASCII; sitemaps must be UTF-8");
        }
        let entry = self.entry.get_or_insert_default();
        match address {
            Address::Location if url.is_empty() => bail!("a <loc> or a <link> is empty"),
            Address::Location if entry.location.is_empty() => entry.location = url.into(),
            Address::Location => entry.attached.push((Kind::Page, url.into())),
            Address::Attached(_) if url.is_empty() => {}
            Address::Attached(kind) => entry.attached.push((kind, url.into())),
        }
        Ok(())
    }

    /// Returns which address the text of `element` is, if it is one.
    fn enter(&mut self, element: &BytesStart<'_>) -> Result<Option<Address>> {
        element.attributes().with_checks(false).try_for_each(|attribute| attribute.map(drop))?;
        self.depth += 1;
        ensure!(self.depth <= MAX_DEPTH, "its elements nest more than {MAX_DEPTH} deep");
        let name = element.name().into_inner();
        let local = element.local_name().into_inner();
        let Some(Root { format, location_name }) = &self.root else {
            let (format, location) = match local {
                "urlset" => (Format::Pages, "loc"),
                "sitemapindex" => (Format::Index, "loc"),
                "rss" => (Format::Rss, "link"),
                "feed" => (Format::Atom, "link"),
                _ => bail!("its root is neither <urlset>, <sitemapindex>, <rss> nor <feed>"),
            };
            let location_name = [&name[..name.len() - local.len()], location].concat();
            self.root = Some(Root { format, location_name });
            return Ok(None);
        };
        ensure!(self.depth > 1, "it has a second root element");
        let format = *format;
        let is = |known: &str| local.eq_ignore_ascii_case(known);
        ensure!(!is("urlset") && !is("sitemapindex"), "it has a list of pages inside another");
        let is_named_location = name.eq_ignore_ascii_case(location_name);
        ensure!(
            !is_named_location || name == location_name,
            "it has a <{location_name}> in capitals, which crawlers skip"
        );
        let is_child = self.depth == format.entry_depth() + 1;
        if self.depth == format.entry_depth()
            && ["url", "sitemap", "item", "entry"].into_iter().any(is)
        {
            self.entry = Some(Entry::default());
        } else if is_child {
            self.is_in_image = is("image");
        }
        if format.is_feed() {
            let is_link = is_named_location && is_child && self.entry.is_some();
            if is_link
                && format == Format::Atom
                && attribute(element, "rel")?.is_none_or(|it| it == "alternate")
            {
                self.add(
                    Address::Location,
                    attribute(element, "href")?.unwrap_or_default().trim().as_bytes(),
                )?;
            }
            return Ok((is_link && format == Format::Rss).then_some(Address::Location));
        }
        if is("link") && attribute(element, "rel")?.as_deref() == Some("alternate") {
            let href = attribute(element, "href")?.unwrap_or_default();
            self.add(Address::Attached(Kind::Page), href.trim().as_bytes())?;
        }
        // An `<image xmlns="…">` has its `<loc>` with no prefix.
        let is_of_image = self.is_in_image && self.depth > format.entry_depth() + 1;
        if is_named_location && !is_of_image {
            ensure!(self.depth <= 3, "it has a <loc> that is not directly in a <url>");
            return Ok(Some(Address::Location));
        }
        let kinds = [
            ("loc", Kind::Image),
            ("thumbnail_loc", Kind::Image),
            ("content_loc", Kind::Video),
            ("player_loc", Kind::Page),
        ];
        Ok(kinds.into_iter().find(|(known, _)| is(known)).map(|(_, kind)| Address::Attached(kind)))
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>> {
    let found = element.try_get_attribute(name)?;
    Ok(found.map(|it| unescape(&it.value).map(String::from)).transpose()?)
}

fn resolve(reference: &BytesRef<'_>) -> Result<String> {
    let named = resolve_predefined_entity(reference).map(String::from);
    let text = reference.resolve_char_ref()?.map(String::from).or(named);
    text.context("it has an unknown entity; a plain `&` is written `&amp;`")
}

fn name_cause(error: quick_xml::Error) -> anyhow::Error {
    match error {
        quick_xml::Error::Encoding(_) => {
            anyhow!("it is not UTF-8, or not in the encoding that it declares")
        }
        error => error.into(),
    }
}
