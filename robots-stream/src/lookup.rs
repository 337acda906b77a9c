//! The verdict of a list of rules on a path.
//!
//! Each rule is tried in turn, but the work on the tokens that it shares with the rule before is not done
//! again. Most rules share the token at which the one before failed, and are skipped for that.

use heapless::Vec;
use robots_core::internal::{Path, Rules};

use crate::rule_list::{ALLOWS, IS_SHORTENED, ListView, Rule};
use crate::syntax::pattern::{END, STAR};

/// A list, for lookups.
pub struct Verdicts<'l>(&'l [u8]);

impl<'l> Verdicts<'l> {
    pub const ALLOW_ALL: Self = Self(&[]);
    /// One shortened rule with no tokens matches every path.
    pub const DISALLOW_ALL: Self = Self(&[IS_SHORTENED, 0]);

    pub fn of(list: &'l ListView) -> Self {
        if list.max_len == 0 { Self::DISALLOW_ALL } else { Self(list.as_bytes()) }
    }
}

impl Rules for Verdicts<'_> {
    fn allows_path(&self, path: Path<'_>) -> bool {
        let allows = match path.if_canonical() {
            Some(text) => best_rule_allows(self.0, text.iter().copied()),
            None => best_rule_allows(self.0, path.start()),
        };
        allows || path.is_robots_txt()
    }
}

/// The canonical form of a path, from some position on.
trait Text: Iterator<Item = u8> + Clone {
    fn after(&self, count: usize) -> Self {
        let mut text = self.clone();
        if count > 0 {
            text.nth(count - 1);
        }
        text
    }
}

impl<T: Iterator<Item = u8> + Clone> Text for T {}

#[inline(never)]
fn best_rule_allows(mut list: &[u8], path: impl Text) -> bool {
    // The longest rule wins, and `Allow` wins a tie. A shortened rule beats all others.
    let mut best = (0, true);
    // These three describe the last rule that was tried. Its first `matched` tokens match the path, and the
    // next one does not. The first `literal` of those are the path's own first bytes. If a star follows
    // them, `from_star` has the tokens from there on.
    let mut matched = 0;
    let mut literal = 0;
    let mut from_star = Vec::<u8, { u8::MAX as usize }, u8>::new();
    while let Some(rule) = Rule::split_off(&mut list) {
        if rule.shared > matched {
            continue;
        }
        let mut untried = rule.own;
        if rule.shared <= literal {
            literal = rule.shared + common_len(untried, path.after(rule.shared));
            matched = literal;
            untried = untried.get(literal - rule.shared..).unwrap_or_default();
            if untried.first().is_some_and(|&token| token != STAR) {
                continue;
            }
        }
        from_star.truncate(rule.shared.saturating_sub(literal));
        let _ = from_star.extend_from_slice(untried);
        matched = literal + matching_tokens(&from_star, path.after(literal));
        if matched == rule.len() {
            let len = if rule.flags & IS_SHORTENED == 0 { rule.len() } else { usize::MAX };
            best = best.max((len, rule.flags == ALLOWS));
        }
    }
    best.1
}

/// How many of the first `tokens` are the next bytes of `text`. `END` matches where `text` ends.
#[inline(always)]
fn common_len(tokens: &[u8], mut text: impl Text) -> usize {
    tokens.iter().take_while(|&&token| text.next().unwrap_or(END) == token).count()
}

/// The greatest number of the first `tokens` that match `text`. The tokens start with a star.
///
/// The literal after each star is taken at its leftmost place, which leaves the most text for the later
/// ones. So nothing backtracks, and the work is at most the pattern's length times the path's.
#[inline(never)]
fn matching_tokens(tokens: &[u8], mut text: impl Text) -> usize {
    let mut matched = 0;
    while let Some([STAR, rest @ ..]) = tokens.get(matched..) {
        matched += 1;
        let Some((&first, others)) = rest.split_first().filter(|(first, _)| **first != STAR) else {
            continue;
        };
        if first == END {
            return matched + 1;
        }
        let mut longest = 0;
        loop {
            if !text.any(|byte| byte == first) {
                return matched + longest;
            }
            let len = common_len(others, text.clone());
            if others.get(len).is_none_or(|&token| token == STAR) {
                text = text.after(len);
                matched += 1 + len;
                break;
            }
            longest = longest.max(1 + len);
        }
    }
    matched
}
