//! Takes a table apart, with the readers that the matcher uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use robots_core::internal::Rank;
use robots_core::internal::bytes::Reader;
use robots_core::internal::dfa::Automaton;
use robots_core::internal::envelope::{CHECKSUM_LEN, GUARD, HEADER_LEN, ONE_AGENT, Section, Table};
use robots_core::internal::index::{Entry, Index};
use robots_core::internal::legacy::HEADS;
use robots_core::internal::legacy::heads::{HeadFinder, HeadId, State};
use robots_core::internal::node::Node;
use robots_core::internal::profile::{Profile, Shortcuts};
use robots_core::internal::search::{CHAIN, Search, WHOLE_PATH};
use robots_core::internal::sites::SiteIndex;
use robots_core::{Dialect, LoadError, Sites};

use robots_compile::internal::text::excerpt;

/// Patterns have no other bytes once they are escaped.
const ASCII: std::ops::Range<u8> = 0..0x80;

/// What a table holds. Offsets count from the start of the tries.
pub struct Inspection<'t> {
    /// The table's dialect.
    pub dialect: Dialect,
    /// Whether it loads as an `Agent`.
    pub is_one_agent: bool,
    /// The `origin` option.
    pub origin: Option<String>,
    /// The bytes of each part; they add up to the table's length.
    pub parts: Vec<(&'static str, usize)>,
    /// The agents that get the same rules, delay and records.
    pub groups: Vec<AgentGroup>,
    /// The DFAs, by their offset in their own section.
    pub dfas: BTreeMap<usize, Automaton<'t>>,
    /// The nodes and searches of the tries, by offset.
    pub items: BTreeMap<usize, Item>,
}

/// Agents that share a profile.
pub struct AgentGroup {
    /// Their names; `*` for the default agent.
    pub names: Vec<String>,
    /// The offsets of their tries.
    pub tries: Vec<usize>,
    /// Their prefilter and DFA.
    pub shortcuts: Shortcuts,
    /// Their `Crawl-delay`.
    pub delay: Option<Duration>,
}

/// A piece of a trie. It displays as one line of a dump.
pub struct Item {
    /// What it is.
    pub kind: ItemKind,
    facts: Vec<String>,
    edges: Vec<(String, usize)>,
}

/// The kinds of [`Item`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    /// A state of a trie.
    Node,
    /// A search that tries a trie at each position.
    Scan,
    /// A search with a head finder, which only a stored table has.
    Heads,
}

/// Verifies `table` and takes it apart.
pub fn inspect(table: &[u8]) -> Result<Inspection<'_>, LoadError> {
    read(Table::verified(table)?).ok_or(LoadError::Damaged)
}

/// What a table of sites holds.
pub struct SitesInspection {
    /// How many different tables its sites have.
    pub tables: usize,
    /// The bytes of each part; they add up to the table's length.
    pub parts: [(&'static str, usize); 3],
}

/// Takes a table of sites apart.
pub fn inspect_sites(sites: Sites<'_>) -> Result<SitesInspection, LoadError> {
    let index = SiteIndex::read(sites.table()).ok_or(LoadError::Damaged)?;
    let offsets = BTreeSet::from_iter(index.entries().map(|(_, offset)| offset));
    let lens = offsets.iter().map(|&offset| Some(index.table_at(offset)?.0.len()));
    let parts = [
        ("header and checksum", HEADER_LEN + CHECKSUM_LEN),
        ("tables", lens.sum::<Option<usize>>().ok_or(LoadError::Damaged)?),
        ("origins and their index", index.size()),
    ];
    Ok(SitesInspection { tables: offsets.len(), parts })
}

fn read(table: Table<'_>) -> Option<Inspection<'_>> {
    let is_one_agent = table.has(ONE_AGENT);
    let names = table.at(Section::Names, 0)?;
    let others = if is_one_agent { None } else { Some(Index::read(names)?.entries()) };
    let mut names_by_profile: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for (position, entry) in [Entry::read(&mut Reader(names))?]
        .into_iter()
        .chain(others.into_iter().flatten())
        .enumerate()
    {
        let name =
            if position == 0 && !is_one_agent { "*".to_owned() } else { excerpt(entry.name) };
        names_by_profile.entry(entry.profile_offset()?).or_default().push(name);
    }
    let mut groups = Vec::new();
    let mut dfas = BTreeMap::new();
    for (offset, mut names) in names_by_profile {
        let profile =
            Profile { bytes: table.at(Section::Profiles, offset)?, version: table.version() };
        let mut offsets = profile.tries()?;
        let tries = std::iter::from_fn(|| offsets.size()).collect();
        names.sort_by_key(|name| name.to_ascii_lowercase());
        let mut shortcuts = profile.shortcuts()?.0;
        if table.section(Section::Prefilters).is_empty() {
            shortcuts.prefilter = None;
        }
        if let Some(offset) = shortcuts.dfa {
            dfas.insert(offset, Automaton::read(table.at(Section::Dfas, offset)?)?);
        }
        groups.push(AgentGroup { names, tries, shortcuts, delay: profile.delay() });
    }

    let roots = groups.iter().flat_map(|group| &group.tries).map(|&offset| (offset, false));
    let mut walker = Walker { tries: table.at(Section::Tries, 0)?, unvisited: roots.collect() };
    let mut items = BTreeMap::new();
    while let Some((offset, is_search)) = walker.unvisited.pop() {
        if let std::collections::btree_map::Entry::Vacant(slot) = items.entry(offset) {
            let bytes = walker.tries.get(offset..)?;
            slot.insert(if is_search { walker.search(bytes)? } else { walker.node(bytes)? });
        }
    }

    let len = |section| table.section(section).len();
    let mut parts = vec![
        ("header and checksum", table.directory()?.start(Section::Tries) + CHECKSUM_LEN),
        ("tries", len(Section::Tries)),
        ("DFAs", len(Section::Dfas)),
        ("prefilters", len(Section::Prefilters) + len(Section::NamePrefilter)),
        ("profiles", len(Section::Profiles)),
        ("names", len(Section::Names)),
        ("sitemaps", len(Section::Sitemaps)),
        ("records", len(Section::Records)),
        ("rule text", len(Section::Rules)),
        ("origin", len(Section::Origin)),
    ];
    parts.extend(table.has(GUARD).then(|| ("guard", len(Section::Guard))));
    let dialect = table.dialect();
    let origin = table.origin().map(excerpt);
    Some(Inspection { dialect, is_one_agent, origin, parts, groups, dfas, items })
}

struct Walker<'a> {
    tries: &'a [u8],
    /// Offsets, and whether each is a search.
    unvisited: Vec<(usize, bool)>,
}

impl Walker<'_> {
    fn edge(
        &mut self,
        label: impl Into<String>,
        target: &[u8],
        is_search: bool,
    ) -> (String, usize) {
        let offset = self.tries.len() - target.len();
        self.unvisited.push((offset, is_search));
        (label.into(), offset)
    }

    fn node(&mut self, bytes: &[u8]) -> Option<Item> {
        let node = Node::read(bytes)?;
        let marks = node.marks()?;
        let mut facts = vec![literal(node.label)];
        for (when, rank) in [("", marks.rank), ("at the end ", marks.end_rank)] {
            let verdict = if rank.allows() { "allow" } else { "disallow" };
            facts
                .extend((rank != Rank::NONE).then(|| format!("{when}{verdict} (rank {})", rank.0)));
        }
        let mut edges = Vec::from_iter(marks.search.map(|search| self.edge("*", search, true)));
        if let Some(branch) = marks.branch {
            for key in ASCII {
                edges.extend(
                    branch.child(key)?.map(|child| self.edge(literal(&[key]), child, false)),
                );
            }
        }
        Some(Item { kind: ItemKind::Node, facts, edges })
    }

    fn search(&mut self, bytes: &[u8]) -> Option<Item> {
        let search = Search::read(bytes)?;
        let mut facts = vec![match search.flags & CHAIN {
            0 => format!("up to rank {}", search.bound.0),
            _ => "first hit only".to_owned(),
        }];
        facts.extend((search.flags & WHOLE_PATH != 0).then(|| "over the whole path".to_owned()));
        let mut edges = Vec::from_iter(search.sibling.map(|next| self.edge("also", next, true)));
        if search.flags & HEADS == 0 {
            edges.push(self.edge("at each byte", search.body, false));
            return Some(Item { kind: ItemKind::Scan, facts, edges });
        }
        let finder = HeadFinder::read(search.body)?;
        for (head, text) in spell_heads(&finder)? {
            edges.push(self.edge(literal(&text), finder.head(HeadId(head))?.0, false));
        }
        Some(Item { kind: ItemKind::Heads, facts, edges })
    }
}

/// The text of each head, which is the shortest input that ends in it.
fn spell_heads(finder: &HeadFinder<'_>) -> Option<BTreeMap<u16, Vec<u8>>> {
    let mut reached = vec![(State::START, Vec::new())];
    let mut seen = BTreeSet::from([State::START]);
    let mut heads = BTreeMap::new();
    let mut position = 0;
    while let Some((state, text)) = reached.get(position).cloned() {
        position += 1;
        if finder.accepts(state) {
            heads.entry(finder.longest_head(state)?.0).or_insert_with(|| text.clone());
        }
        for byte in ASCII {
            let next = finder.next(state, byte)?;
            if seen.insert(next) {
                reached.push((next, [&text[..], &[byte]].concat()));
            }
        }
    }
    Some(heads)
}

fn literal(text: &[u8]) -> String {
    format!("\"{}\"", text.escape_ascii())
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ItemKind::Node => write!(f, "match ")?,
            ItemKind::Scan => write!(f, "scan, ")?,
            ItemKind::Heads => write!(f, "head finder, ")?,
        }
        f.write_str(&self.facts.join(", "))?;
        self.edges.iter().try_for_each(|(label, offset)| write!(f, "; {label} -> @{offset}"))
    }
}
