//! What is known about crawlers, apart from any file.

pub mod typos;

use robots_core::internal::index::Reach;
pub use robots_stream::internal::families;

use crate::prelude::*;

/// The word that stands for every crawler of the list.
pub const COMMON: &str = "common";

/// The name of the group that speaks of AI training for every agent.
pub const POLICY_AGENT: &str = "__usage_ai-training";

/// The kinds of crawler.
pub const KINDS: [&str; 8] =
    ["search", "ai-training", "ai-search", "ai-user", "preview", "seo", "archive", "ads"];

/// The operators of these crawlers don't promise to follow `*`, so a guard holds them only to a group that
/// names them.
pub const NOT_HELD_TO_DEFAULT: [&str; 4] =
    ["Storebot-Google", "Amzn-SearchBot", "YandexAdditionalBot", "YandexAdditional"];

/// A row of `list.tsv`.
#[derive(Clone, Copy)]
pub struct Crawler {
    name: &'static str,
    pub kind: &'static str,
    pub operator: &'static str,
    other_spellings: &'static str,
    /// Whether a header ever has its name. If not, a site can only ask it to obey.
    pub is_sent: bool,
    pub documentation: &'static str,
}

/// A name that a crawler sends.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub name: &'static str,
    /// The places in a header at which the name can't be mistaken for a person's app or phone.
    pub reach: Reach,
}

impl Crawler {
    pub fn name(&self) -> &'static str {
        self.name.trim_start_matches('^')
    }

    /// Its name, then its other spellings.
    pub fn spellings(&self) -> impl Iterator<Item = Spelling> + use<> {
        let others = self.other_spellings.split(',').filter(|&name| name != "-");
        let spelling = |name: &'static str| Spelling {
            name: name.trim_matches(['^', '#']),
            reach: match name.as_bytes() {
                [b'^', ..] => Reach::Plain,
                [.., b'#'] => Reach::Numbered,
                _ => Reach::Distinctive,
            },
        };
        [self.name].into_iter().chain(others).map(spelling)
    }

    /// Whether `word` is its kind, or stands for all kinds.
    pub fn is_among(&self, word: &str) -> bool {
        word == COMMON || word == self.kind
    }

    /// Whether `word` is its name, or a kind that it is among.
    pub fn is_meant_by(&self, word: &str) -> bool {
        self.is_among(word) || self.name().eq_ignore_ascii_case(word)
    }
}

/// Whether `word` is a kind of crawler, or `common`, and not the name of one crawler.
pub fn is_kind(word: &str) -> bool {
    word == COMMON || KINDS.contains(&word)
}

/// Whether `word` is not a kind, but looks as if one or several were meant: `ai`, `ai-traning`, `ads seo`.
pub fn is_mistaken_kind(word: &str) -> bool {
    const PARTS: &str = "ai llm llms train training search user users preview previews seo archive archives ads \
        common all bot bots crawler crawlers scraper scrapers";
    let is_like_kind =
        |word: &str| typos::nearest_word(word, KINDS.into_iter().chain([COMMON])).is_some();
    let is_part = |part: &str| PARTS.split(' ').any(|it| it.eq_ignore_ascii_case(part));
    let is_made_of_kinds =
        word.split_whitespace().all(|it| is_like_kind(it) || it.split(['-', '_']).all(is_part));
    !is_kind(word) && find(word).is_none() && (is_like_kind(word) || is_made_of_kinds)
}

/// The whole list.
pub fn all() -> impl Iterator<Item = Crawler> {
    let rows = include_str!("list.tsv").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| {
        let mut cells = row.split('\t');
        let mut cell = || cells.next().expect("a row has six cells");
        let name = cell();
        let kind = cell();
        let operator = cell();
        let other_spellings = cell();
        Crawler {
            name,
            kind,
            operator,
            other_spellings,
            is_sent: cell() == "yes",
            documentation: cell(),
        }
    })
}

/// The crawler that sends `name`, in any of its spellings.
pub fn find(name: &str) -> Option<Crawler> {
    all().find(|crawler| crawler.spellings().any(|it| it.name.eq_ignore_ascii_case(name)))
}

/// The names that `words` stand for: a kind for those of its crawlers, and a name for itself.
pub fn names_of<'w>(words: &'w [String]) -> Vec<&'w str> {
    let of_kinds = all().filter(|it| words.iter().any(|word| it.is_among(word)));
    let mut names: Vec<&'w str> = of_kinds.map(|it| it.name()).collect();
    for word in words.iter().filter(|word| !is_kind(word)) {
        if !names.iter().any(|name| name.eq_ignore_ascii_case(word)) {
            names.push(word);
        }
    }
    names
}

/// How closely the best of `words` names the crawler that sends `name`: not at all, or as `common`, by its
/// kind, by its main name, or by this very spelling. Between `block` and `exempt`, the closer one holds.
pub fn closeness(words: &[String], name: &str) -> Option<usize> {
    let crawler = find(name);
    let ways = [
        crawler.map(|_| COMMON),
        crawler.map(|it| it.kind),
        crawler.map(|it| it.name()),
        Some(name),
    ];
    ways.iter()
        .rposition(|way| way.is_some_and(|way| words.iter().any(|it| it.eq_ignore_ascii_case(way))))
}

/// The robots.txt that the `block` option stands for.
pub fn block_file(words: &[String], exempt: &[String]) -> String {
    let mut names = names_of(words);
    // Some operators read a token of their own for each spelling.
    let blocked = Vec::from_iter(all().filter(|it| words.iter().any(|word| it.is_meant_by(word))));
    for spelling in
        blocked.iter().flat_map(Crawler::spellings).filter(|it| it.reach != Reach::Numbered)
    {
        if !names.iter().any(|name| name.eq_ignore_ascii_case(spelling.name)) {
            names.push(spelling.name);
        }
    }
    names.retain(|name| exempt.is_empty() || closeness(words, name) > closeness(exempt, name));
    let has = |words: &[String], kind: &str| words.iter().any(|word| word == kind);
    let opts_out = has(words, "ai-training") || (has(words, COMMON) && !has(exempt, "ai-training"));
    let groups = [&names[..], if opts_out { &[POLICY_AGENT] } else { &[] }];
    let group = |names: &[&str]| {
        String::from_iter(names.iter().flat_map(|name| ["User-agent: ", name, "\n"]))
            + "Disallow: /\n"
    };
    Vec::from_iter(groups.into_iter().filter(|names| !names.is_empty()).map(group)).join("\n")
}
