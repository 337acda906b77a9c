//! Builds the shift-or filter, which is the part of a prefilter for patterns that start with `*`.
//!
//! The filter looks for a few bytes of each pattern, called its window. Windows are grouped into
//! bins, and each bin has one bit of the filter's state.

use robots_core::Dialect;
use robots_core::internal::filter::{AFTER_END, Filter, PLAIN, ROWS, SEARCH_ONLY, WINDOW};
use robots_core::internal::is_rewritten;

use crate::parse::pattern::{END, STAR};
use crate::prelude::*;

/// How many bins the prefilter tests. They have the bits below [`SEARCH_ONLY`].
const PREFILTER_BINS: usize = SEARCH_ONLY.ilog2() as usize;

/// The filter always holds a pattern's first window, because searches skip text with it. The prefilter
/// tests that same window, unless a later one is this many times rarer and so worth an entry of its own.
const WORTH_A_WINDOW: f32 = 10.0;

/// Only this many windows of a pattern are compared, since a long one has a rare window among its first.
const MOST_WINDOWS_TRIED: usize = 64;

/// A few tokens of a pattern, with no star among them.
type Window<'p> = &'p [u8];

/// The windows that a filter must find. Those `for_search` only tell a search where to try its trie.
#[derive(Default)]
pub struct Windows<'p> {
    for_prefilter: Vec<Window<'p>>,
    for_search: Vec<Window<'p>>,
}

impl<'p> Windows<'p> {
    /// Adds a pattern, given by the `tokens` after its leading star. The prefilter has to look for it
    /// only if it `overturns` the verdict that a path gets when no such pattern matches.
    pub fn add(&mut self, tokens: &'p [u8], overturns: bool) {
        let literals = tokens.split(|&token| token == STAR);
        let mut windows = literals.flat_map(|it| it.windows(it.len().clamp(1, WINDOW)));
        let first = windows.next().expect("a literal follows every star");
        if !overturns {
            return self.for_search.push(first);
        }
        let rated = windows.take(MOST_WINDOWS_TRIED).map(|window| (likelihood(window), window));
        match rated.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((rarest, window)) if rarest * WORTH_A_WINDOW < likelihood(first) => {
                self.for_prefilter.push(window);
                self.for_search.push(first);
            }
            _ => self.for_prefilter.push(first),
        }
    }

    /// Whether the prefilter needs a filter.
    pub fn needs_filter(&self) -> bool {
        !self.for_prefilter.is_empty()
    }

    /// The filter as it is stored.
    pub fn into_filter(mut self, dialect: Dialect) -> Vec<u8> {
        self.for_prefilter.sort_unstable_by_key(|&window| (window.len(), window));
        self.for_prefilter.dedup();
        let for_prefilter = bins(&self.for_prefilter).into_iter().zip((0..).map(|bit| 1u8 << bit));

        let mut rows = [[!PLAIN; WINDOW]; ROWS];
        let mut open_lanes = [0; WINDOW];
        for (members, bin) in for_prefilter.chain([(&self.for_search[..], SEARCH_ONLY)]) {
            for member in members {
                for (&token, lane) in member.iter().zip((0..WINDOW).rev()) {
                    rows[usize::from(byte_of(token))][lane] &= !bin;
                }
                // Any byte may follow a short window.
                open_lanes[..WINDOW - member.len()].iter_mut().for_each(|lane| *lane |= bin);
            }
        }
        for (lanes, byte) in rows.iter_mut().zip(0..=u8::MAX) {
            lanes.iter_mut().zip(open_lanes).for_each(|(lane, open)| *lane &= !open);
            if byte == AFTER_END || !is_rewritten(byte, dialect) {
                lanes[0] |= PLAIN;
            }
        }
        let mut filter = Vec::new();
        Filter::write(&mut filter, &rows);
        filter
    }
}

fn byte_of(token: u8) -> u8 {
    if token == END { AFTER_END } else { token }
}

/// Estimates how often a byte of a path is `token`. Paths are mostly lower-case words between slashes.
fn frequency(token: u8) -> f32 {
    match token {
        b'/' => 0.1,
        b'a' | b'e' | b'i' | b'o' | b'n' | b'r' | b's' | b't' | b'-' => 0.05,
        b'a'..=b'z' | b'.' => 0.02,
        b'0'..=b'9' => 0.01,
        b'?' | b'=' | b'&' | b'_' | END => 0.003,
        _ => 0.001,
    }
}

/// Estimates how often `window` stands at a given position of a path.
fn likelihood(window: Window<'_>) -> f32 {
    window.iter().copied().map(frequency).product()
}

/// A bin matches any mix of its windows' bytes, and any byte after the end of its shortest window. So each
/// length has bins of its own, and windows that sort next to each other share a bin.
fn bins<'w, 'p>(windows: &'w [Window<'p>]) -> Vec<&'w [Window<'p>]> {
    let rated = |bin| (false_hits(bin), bin);
    let mut bins = Vec::from_iter(windows.chunk_by(|a, b| a.len() == b.len()).map(rated));
    while bins.len() < PREFILTER_BINS
        && let Some(worst) =
            (bins.iter_mut().filter(|(_, bin)| bin.len() > 1)).max_by(|a, b| a.0.total_cmp(&b.0))
    {
        let (first_half, second_half) = worst.1.split_at(worst.1.len() / 2);
        *worst = rated(first_half);
        bins.push(rated(second_half));
    }
    bins.into_iter().map(|(_, bin)| bin).collect()
}

/// Estimates how often a bin matches text that is none of its windows.
fn false_hits(bin: &[Window<'_>]) -> f32 {
    let passes = |position: usize| -> f32 {
        let mut seen = [false; 256];
        let mut sum = 0.0;
        for token in bin.iter().map(|member| member[position]) {
            if !seen[usize::from(token)] {
                seen[usize::from(token)] = true;
                sum += frequency(token);
            }
        }
        sum
    };
    let mixes: f32 = (0..bin[0].len()).map(passes).product();
    mixes - bin.iter().map(|member| likelihood(member)).sum::<f32>()
}
