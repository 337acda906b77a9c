//! What firmware would write by hand: the rules in order of priority, each tried until one matches.
//! It knows no escapes and no dot segments.

use robots_stream::internal::pattern::{END, STAR};

pub struct Rule<'r> {
    pub allows: bool,
    /// The text before the first star. Its first byte is the `/` that every path starts with.
    prefix: &'r [u8],
    /// The tokens after that star, without a final `$`.
    after_star: Option<&'r [u8]>,
    is_anchored: bool,
}

impl<'r> Rule<'r> {
    pub fn new(tokens: &'r [u8], allows: bool) -> Self {
        let anchored = tokens.strip_suffix(&[END]);
        let mut parts = anchored.unwrap_or(tokens).splitn(2, |&token| token == STAR);
        let prefix = parts.next().unwrap_or_default();
        Self { allows, prefix, after_star: parts.next(), is_anchored: anchored.is_some() }
    }
}

pub fn allows(rules: &[Rule<'_>], path: &[u8]) -> bool {
    rules.iter().find(|rule| matches(rule, path)).is_none_or(|rule| rule.allows)
}

fn matches(rule: &Rule<'_>, path: &[u8]) -> bool {
    let Some((start, rest)) = path.split_at_checked(rule.prefix.len()) else {
        return false;
    };
    let mut at = 1;
    while at < start.len() {
        if start[at] != rule.prefix[at] {
            return false;
        }
        at += 1;
    }
    match rule.after_star {
        Some(pattern) => matches_after_star(pattern, rule.is_anchored, rest),
        None => rest.is_empty() || !rule.is_anchored,
    }
}

/// Only the last star ever has to take more bytes, so nothing else is tried again.
#[inline(never)]
fn matches_after_star(mut pattern: &[u8], is_anchored: bool, path: &[u8]) -> bool {
    let mut path = path.iter();
    'star: while let [first, others @ ..] = pattern {
        'start: while path.any(|byte| byte == first) {
            let mut text = path.clone();
            let mut tokens = others.iter();
            while let Some(token) = tokens.next() {
                if *token == STAR {
                    pattern = tokens.as_slice();
                    path = text;
                    continue 'star;
                }
                if text.next() != Some(token) {
                    continue 'start;
                }
            }
            if !is_anchored || text.len() == 0 {
                return true;
            }
        }
        return false;
    }
    true
}
