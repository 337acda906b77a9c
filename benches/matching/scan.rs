//! The matcher that a careful programmer would write without a compiler: rules sorted by
//! priority, the first hit wins, and substring finders built beforehand. It ignores escapes and
//! fragments, which only helps its time.

use std::cmp::Reverse;

use memchr::memmem::Finder;

pub struct Scan(Vec<Rule>);

struct Rule {
    allows: bool,
    prefix: Vec<u8>,
    floating: Vec<Finder<'static>>,
    ending: Ending,
}

enum Ending {
    Open,
    /// `$`, in a pattern with no star.
    Exact,
    /// What stands between the last star and `$`.
    Suffix(Vec<u8>),
}

impl Scan {
    pub fn new(rules: &[robotxt::Rule]) -> Self {
        let mut rules = rules.to_vec();
        rules.sort_by_key(|rule| Reverse((rule.pattern().len(), rule.is_allow())));
        Self(rules.iter().map(|rule| Rule::new(rule.is_allow(), rule.pattern())).collect())
    }

    pub fn allows(&self, path: &str) -> bool {
        self.0.iter().find(|rule| rule.matches(path.as_bytes())).is_none_or(|rule| rule.allows)
    }
}

impl Rule {
    fn new(allows: bool, pattern: &str) -> Self {
        let anchored = pattern.strip_suffix('$');
        let mut parts = anchored.unwrap_or(pattern).split('*');
        let prefix = parts.next().unwrap_or_default().into();
        let ending = match anchored {
            Some(_) => parts.next_back().map_or(Ending::Exact, |last| Ending::Suffix(last.into())),
            None => Ending::Open,
        };
        let floating = parts.filter(|part| !part.is_empty()).map(|it| Finder::new(it).into_owned());
        Self { allows, prefix, floating: floating.collect(), ending }
    }

    fn matches(&self, path: &[u8]) -> bool {
        let Some(mut rest) = path.strip_prefix(&self.prefix[..]) else {
            return false;
        };
        for finder in &self.floating {
            match finder.find(rest) {
                Some(at) => rest = &rest[at + finder.needle().len()..],
                None => return false,
            }
        }
        match &self.ending {
            Ending::Open => true,
            Ending::Exact => rest.is_empty(),
            Ending::Suffix(suffix) => rest.ends_with(suffix),
        }
    }
}
