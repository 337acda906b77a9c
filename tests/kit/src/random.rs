//! Seeded files and URLs over alphabets so small that rules often collide.

use fastrand::Rng;

use crate::model::{File, Group, Rule};

/// The names that files have, and one that they never do.
pub const AGENTS: [&str; 5] = ["*", "abot", "bbot", "cbot", "stranger"];

/// The pieces that patterns and paths are made of.
pub type Alphabet = &'static [&'static str];

pub const PLAIN: Alphabet = &["a", "b", "/"];
pub const WIDE: Alphabet = &["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "/", "?", "abcde"];
#[rustfmt::skip]
pub const ESCAPED: Alphabet = &[
    "a", "/", "$", "%", "%2A", "%24", "%61", "%2f", "%2F", "2", "4", "1", "é", "%c3", "%A9", "a b",
    "|", "index.html", "robots.txt",
];

fn pieces(rng: &mut Rng, alphabet: Alphabet, most: usize, star_odds: u32) -> String {
    let piece = |rng: &mut Rng| match rng.u32(..10) < star_odds {
        true => "*",
        false => alphabet[rng.usize(..alphabet.len())],
    };
    (0..rng.usize(..=most)).map(|_| piece(rng)).collect()
}

pub fn rule(rng: &mut Rng, alphabet: Alphabet, most_pieces: usize) -> Rule {
    let start = ["/", "/", "/", "/", "/*", "/*", "*", "*/", ""][rng.usize(..9)];
    let end = if rng.u32(..5) == 0 { "$" } else { "" };
    Rule::new(rng.bool(), [start, &pieces(rng, alphabet, most_pieces, 3), end].concat())
}

pub fn file(rng: &mut Rng, alphabet: Alphabet, most_rules: usize, most_pieces: usize) -> File {
    let group = |rng: &mut Rng| Group {
        agents: (0..rng.usize(1..=3)).map(|_| AGENTS[rng.usize(..4)].to_owned()).collect(),
        rules: (0..rng.usize(1..=most_rules)).map(|_| rule(rng, alphabet, most_pieces)).collect(),
    };
    File { groups: (0..rng.usize(1..=5)).map(|_| group(rng)).collect() }
}

/// A path or a URL, which half of the time is made from one of the rules of `file`.
pub fn url(rng: &mut Rng, alphabet: Alphabet, file: &File) -> Vec<u8> {
    // Long runs that no pattern has let the word-at-a-time code skip.
    let filler = |rng: &mut Rng| {
        let idle = if rng.u32(..4) == 0 { "z".repeat(rng.usize(..40)) } else { String::new() };
        [pieces(rng, alphabet, 2, 0), idle, pieces(rng, alphabet, 1, 1)].concat()
    };
    let rules = &file.groups[rng.usize(..file.groups.len())].rules;
    let pattern = match rng.bool() {
        true => String::from_utf8_lossy(&rules[rng.usize(..rules.len())].value).into_owned(),
        false => ["/", &pieces(rng, alphabet, 12, 1)].concat(),
    };
    let site = ["https://example.com", "ftp://a:b@c", "h", "https://example.com\\"]
        .get(rng.usize(..14))
        .unwrap_or(&"");
    let mut url = (*site).to_owned();
    for (position, literal) in pattern.trim_end_matches('$').split('*').enumerate() {
        url.extend((position > 0).then(|| filler(rng)));
        url += literal;
    }
    url.extend(rng.bool().then(|| filler(rng)));
    url.extend((rng.u32(..10) == 0).then(|| ["#", &filler(rng)].concat()));
    url.into_bytes()
}

/// A link as a page might spell it, which a client is likely to rewrite.
pub fn link(rng: &mut Rng) -> String {
    #[rustfmt::skip]
    const STARTS: [&str; 16] = [
        "/", "/", "/", "", "//h", "\\/h", " /", "https://h", "http://h/", "https:///h", "HTTPS:\\\\h",
        "https://u:p;x@h", "ht\ttps:/\n/h", "https:", "https://\t/h", "/\t/h",
    ];
    #[rustfmt::skip]
    const PIECES: [&str; 24] = [
        "/", "/", "/", "a", "b", ".", "..", "%2e", "%2E", "%2", "e", "\\", "?", "#", " ", "\t", "\n", "'",
        "%27", "é", ";", "\0", "/zzzzzzzzz", "/zzzzzzzzzzzzzzzzzzzz/",
    ];
    let pieces = (0..rng.usize(..8)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect::<String>();
    [STARTS[rng.usize(..STARTS.len())], &pieces].concat()
}

/// A file whose rules often tell the two readings of a [`link`] apart.
pub fn file_for_links(rng: &mut Rng) -> File {
    const PATTERNS: [&str; 10] =
        ["/a", "/b/", "/*a$", "/a/b", "/*?*'", "/*/$", "/$", "/*.", "/*%20$", "/*é"];
    let rule = |_| Rule::new(rng.u8(..4) == 0, PATTERNS[rng.usize(..PATTERNS.len())]);
    File::for_all(Vec::from_iter((0..3).map(rule)))
}

/// Every path of up to `most` pieces after the slash.
pub fn all_paths(alphabet: &[&str], most: usize) -> Vec<Vec<u8>> {
    let mut paths = vec![b"/".to_vec()];
    let mut longest = 0..1;
    for _ in 0..most {
        for shorter in longest.clone() {
            for piece in alphabet {
                paths.push([&paths[shorter][..], piece.as_bytes()].concat());
            }
        }
        longest = longest.end..paths.len();
    }
    paths
}

/// `piece` at each position of a text of each length, up to `most` more bytes.
pub fn placed(piece: &[u8], most: usize) -> impl Iterator<Item = (usize, Vec<u8>)> {
    let sides = (0..=most).flat_map(move |before| (0..=most - before).map(move |it| (before, it)));
    sides.map(move |(before, after)| {
        (before, [&b"z".repeat(before), piece, &b"z".repeat(after)].concat())
    })
}
