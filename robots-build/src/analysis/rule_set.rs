//! Runs all of a set's patterns at once over a path that may have unknown parts.
//!
//! Sorted patterns are a trie already: a node is the range of those that share a prefix. Only
//! the edges of nodes with many patterns are stored, since searching those would miss the cache.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use robots_core::Dialect;

use super::work::{OutOfWork, Work};
use crate::parse::LineId;
use crate::parse::pattern::{END, Pattern, STAR};
use crate::resolve::{BlockId, Rule, Site};

/// Sorting and hashing a rule takes about as long as this many steps.
pub const STEPS_PER_RULE: usize = 10;

/// In a path, text that no pattern has. Whatever matches it matches any text in its place.
pub const FREE: u8 = 0x80;

/// The tokens of the one path that the `standard` dialect always allows.
pub const ROBOTS_TXT: &[u8] = b"/robots.txt\xFD";
const _: () = assert!(ROBOTS_TXT[ROBOTS_TXT.len() - 1] == END);

/// The rule that stands for allowing `/robots.txt`, in a dialect that always does.
pub fn exemption(dialect: Dialect) -> Option<&'static Rule<'static>> {
    static RULE: Rule<'static> = Rule {
        allows: true,
        pattern: Pattern { tokens: Cow::Borrowed(ROBOTS_TXT), length: u32::MAX },
        line: LineId(0),
    };
    (dialect == Dialect::Standard).then_some(&RULE)
}

/// Sorts by tokens, and among equal tokens the winner first.
pub fn sort(rules: &mut [&Rule<'_>]) {
    rules.sort_by_cached_key(|&rule| {
        // The first tokens settle most comparisons, which then need not fetch the rules from memory.
        let tokens = &rule.pattern.tokens;
        let first = std::array::from_fn(|at| tokens.get(at).copied().unwrap_or(0));
        (u128::from_be_bytes(first), tokens, Reverse(rule.priority()))
    });
}

/// The patterns `start..end`, whose first `depth` tokens have matched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Thread {
    start: u32,
    end: u32,
    depth: u32,
    /// Where its children are in [`RuleSet::children`], and how many, if it has many patterns.
    first_child: u32,
    child_count: u8,
    /// The last token that has matched.
    token: u8,
    /// Whether some of the patterns end here.
    has_match: bool,
}

/// These two fields tell the threads of one set apart, and hashing them as one word is much quicker.
impl Hash for Thread {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.start) << 32 | u64::from(self.depth));
    }
}

/// A node with up to this many patterns is searched, and has no stored children.
const FEW_PATTERNS: usize = 4;

/// How far each pattern has got. Equal progress means that the same continuations match.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Progress(Vec<Thread>);

pub struct RuleSet<'s> {
    /// In the order of [`sort`].
    rules: Vec<&'s Rule<'s>>,
    root: Thread,
    /// The children of one node stand together, in the order of their tokens.
    children: Vec<Thread>,
}

impl<'s> RuleSet<'s> {
    pub fn new(mut rules: Vec<&'s Rule<'s>>) -> Self {
        sort(&mut rules);
        let end = rules.len() as u32;
        let root = Thread {
            start: 0,
            end,
            depth: 0,
            first_child: 0,
            child_count: 0,
            token: 0,
            has_match: false,
        };
        let mut set = Self { rules, root, children: Vec::new() };
        set.root = set.with_children(root);
        let mut next = 0;
        while let Some(&child) = set.children.get(next) {
            set.children[next] = set.with_children(child);
            next += 1;
        }
        set
    }

    fn with_children(&mut self, parent: Thread) -> Thread {
        if self.rules_of(parent).len() <= FEW_PATTERNS {
            return parent;
        }
        let first_child = self.children.len() as u32;
        let children = Vec::from_iter(self.search_children(parent));
        self.children.extend(&children);
        Thread { first_child, child_count: children.len() as u8, ..parent }
    }

    fn search_children(&self, parent: Thread) -> impl Iterator<Item = Thread> {
        let token_of = move |rule: &&Rule| rule.pattern.tokens.get(parent.depth as usize).copied();
        let mut start = parent.start + self.matches_of(parent).len() as u32;
        std::iter::from_fn(move || {
            let rest = self.rules_of(Thread { start, ..parent });
            let token = token_of(rest.first()?)?;
            let depth = parent.depth + 1;
            let end = start + rest.partition_point(|rule| token_of(rule) == Some(token)) as u32;
            let has_match = rest[0].pattern.tokens.len() == depth as usize;
            let child =
                Thread { start, end, depth, first_child: 0, child_count: 0, token, has_match };
            start = end;
            Some(child)
        })
    }

    /// The patterns that end at `thread`, which sort first.
    fn matches_of(&self, thread: Thread) -> &[&'s Rule<'s>] {
        let rules = if thread.has_match { self.rules_of(thread) } else { &[] };
        &rules[..rules.partition_point(|rule| rule.pattern.tokens.len() == thread.depth as usize)]
    }

    /// Before a path's first byte.
    pub fn start(&self) -> Progress {
        Progress([self.root].into_iter().chain(self.follow(self.root, STAR)).collect())
    }

    /// Reads `symbol`, which is [`END`] after the path's last byte. `matched` gets each run of
    /// equal patterns that match there, winner first.
    pub fn step(
        &self,
        progress: &Progress,
        symbol: u8,
        work: &mut Work,
        mut matched: impl FnMut(&[&'s Rule<'s>]),
    ) -> Result<Progress, OutOfWork> {
        work.spend(progress.0.len() + 1)?;
        let mut next = Vec::with_capacity(progress.0.len() + 1);
        for &thread in &progress.0 {
            if thread.token == STAR {
                next.push(thread);
            }
            if let Some(thread) = self.follow(thread, symbol) {
                if thread.has_match {
                    matched(self.matches_of(thread));
                }
                next.push(thread);
                next.extend(self.follow(thread, STAR));
            }
        }
        next.sort_unstable_by_key(|thread| (thread.start, thread.end, thread.depth));
        next.dedup();
        // Patterns that have all reached a later star gain nothing from an earlier one.
        next.dedup_by(|later, earlier| {
            let is_overtaken =
                (later.start, later.end) == (earlier.start, earlier.end) && later.token == STAR;
            if is_overtaken {
                *earlier = *later;
            }
            is_overtaken
        });
        Ok(Progress(next))
    }

    /// The literal symbols that take some pattern further.
    pub fn awaited(&self, progress: &Progress) -> BTreeSet<u8> {
        let children = progress.0.iter().flat_map(|&thread| self.search_children(thread));
        children.map(|child| child.token).filter(u8::is_ascii).collect()
    }

    /// Reads all of `path`, and its end.
    pub fn run(
        &self,
        path: impl IntoIterator<Item = u8>,
        work: &mut Work,
        mut matched: impl FnMut(&[&'s Rule<'s>]),
    ) -> Result<(), OutOfWork> {
        let mut progress = self.start();
        for symbol in path.into_iter().chain([END]) {
            if progress.0.is_empty() {
                break;
            }
            progress = self.step(&progress, symbol, work, &mut matched)?;
        }
        Ok(())
    }

    /// The rule that wins on `path`.
    pub fn winner(&self, path: &[u8], work: &mut Work) -> Result<Option<&'s Rule<'s>>, OutOfWork> {
        let mut best: Option<&Rule> = None;
        self.run(path.iter().copied(), work, |equal| {
            if best.is_none_or(|best| equal[0].priority() > best.priority()) {
                best = Some(equal[0]);
            }
        })?;
        Ok(best)
    }

    /// The rules of `blocks`. Sorting them is work too.
    pub fn of(site: &'s Site<'_>, blocks: &[BlockId], work: &mut Work) -> Result<Self, OutOfWork> {
        let rules = site.rules_of(blocks);
        work.spend(blocks.len() + STEPS_PER_RULE * rules.len())?;
        Ok(Self::new(rules))
    }

    fn rules_of(&self, thread: Thread) -> &[&'s Rule<'s>] {
        &self.rules[thread.start as usize..thread.end as usize]
    }

    fn follow(&self, thread: Thread, token: u8) -> Option<Thread> {
        if thread.child_count == 0 {
            return self
                .search_children(thread)
                .take_while(|it| it.token <= token)
                .find(|it| it.token == token);
        }
        let children = &self.children[thread.first_child as usize..][..thread.child_count.into()];
        children.binary_search_by_key(&token, |child| child.token).ok().map(|at| children[at])
    }
}
