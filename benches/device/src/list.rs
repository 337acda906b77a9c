//! What firmware would write by hand: the rules in order of priority, each tried until one matches.
//! It knows no escapes and no dot segments, so its careful form refuses a link that may have any.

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

#[inline(always)]
pub fn allows(rules: &[Rule<'_>], path: &[u8]) -> bool {
    rules.iter().find(|rule| matches(rule, path)).is_none_or(|rule| rule.allows)
}

/// Never allows what the rules disallow, however `link` is spelt. A refused link needs no scan.
#[inline(always)]
pub fn allows_carefully(rules: &[Rule<'_>], link: &[u8]) -> bool {
    allows(rules, link) && is_plain(link)
}

/// The bytes that are escapes, need escaping, or may be rewritten by a client. A `.` counts only after a `/`.
const IS_ODD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(
            byte as u8,
            0..=b' ' | b'"' | b'#' | b'%' | b'.' | b'<' | b'>' | b'\\' | b'^' | b'`' | b'{'..=b'}' | 0x7F..
        );
        byte += 1;
    }
    table
};

/// Whether `link` is a path that the list can take as it stands. Four bytes share one branch.
#[inline(never)]
fn is_plain(mut link: &[u8]) -> bool {
    if !matches!(link, [b'/', rest @ ..] if rest.first() != Some(&b'/')) {
        return false;
    }
    let is_odd = |byte: u8| IS_ODD[usize::from(byte)];
    // Throughout, the first byte of `link` has been judged, and the others have not.
    loop {
        while let Some(&[_, a, b, c, d]) = link.first_chunk()
            && !(is_odd(a) | is_odd(b) | is_odd(c) | is_odd(d))
        {
            link = &link[4..];
        }
        loop {
            let &[before, byte, ..] = link else { return true };
            link = &link[1..];
            if !is_odd(byte) {
                continue;
            } else if byte != b'.' || before == b'/' {
                return false;
            }
            break;
        }
    }
}

#[inline(always)]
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
