//! Finds the options that are valid, but do not do what they were given for.

use robots_core::internal::{Origin, UNLISTED_NAME};

use crate::crawlers::typos::{is_typo, letters_of, nearest_word};
use crate::crawlers::{self, COMMON, KINDS};
use crate::notice::Notice;
use crate::options::{Layout, Options};
use crate::prelude::*;
use crate::resolve::{Site, TableNames};

/// What the options alone show.
pub fn of_options(options: &Options, is_guard: bool) -> Vec<Notice> {
    const FOR_GUARDS: &str = "only a guard takes it";
    const NEEDED: &str = "a guard needs it on";
    let is_small = options.layout() == Layout::Small;
    let is_exempt_idle = || {
        let block_file = |exempt| crawlers::block_file(&options.block, exempt);
        options.exempt.is_set() && block_file(&options.exempt.words) == block_file(&[])
    };
    let idle = [
        ("enforce", FOR_GUARDS, !is_guard && options.enforce.is_some()),
        (
            "exempt",
            "only a guard takes it, unless it narrows `block`",
            !is_guard && is_exempt_idle(),
        ),
        ("open", FOR_GUARDS, !is_guard && !options.open.is_empty()),
        ("unlisted", FOR_GUARDS, !is_guard && options.unlisted),
        ("explain", NEEDED, is_guard && options.explain == Some(false)),
        ("usage", NEEDED, is_guard && options.usage == Some(false)),
        ("prefilter", "the `small` layout has none", is_small && options.prefilter.is_some()),
        ("aliases", "`agent` is not given", options.agent.is_none() && !options.aliases.is_empty()),
    ];
    // A misspelt kind in an option that decides who is refused is an error, which says enough.
    let words = options
        .kinds_and_names()
        .filter(|&(option, word)| option == "crawlers" || !crawlers::is_mistaken_kind(word));
    let mut notices = Vec::from_iter(words.filter_map(|(option, word)| of_word(option, word)));
    let idle = idle.into_iter().filter(|&(.., is_idle)| is_idle);
    notices.extend(idle.map(|(option, reason, _)| Notice::NoEffect { option, reason }));
    notices.extend(options.agent.as_deref().and_then(of_agent));
    if let Some(origin) = options.origin.as_ref().and_then(|it| Origin::of(it.as_bytes()))
        && let scheme = String::from_utf8_lossy(origin.parts()[0]).to_ascii_lowercase()
        && let scheme = scheme.trim_end_matches("://")
        && !["https", "http", "ftp"].contains(&scheme)
    {
        let meant = nearest_word(scheme, ["https", "http"]).unwrap_or("https");
        notices.push(Notice::OddScheme { scheme: scheme.into(), meant });
    }
    notices
}

/// What is doubtful about a name that is to stand for one crawler.
pub fn of_agent(given: &str) -> Option<Notice> {
    // A header may have a comma in a remark, and that follows a version or a bracket.
    let first = given.split(['/', '(']).next()?.split_once([',', ';']);
    if let Some((first, _)) = first.filter(|(_, rest)| !rest.trim().is_empty()) {
        return Some(Notice::SeveralAgents { given: given.into(), first: first.trim().into() });
    }
    crawlers::is_kind(given).then(|| Notice::KindAsAgent { kind: given.into() })
}

/// What is doubtful about a word that may be a kind or a name.
pub fn of_word(option: &'static str, word: &str) -> Option<Notice> {
    Some(Notice::Typo { option, word: word.into(), meant: meant_by(word)? })
}

/// The kind or the known name that `word` is a typo of.
fn meant_by(word: &str) -> Option<&'static str> {
    if crawlers::is_kind(word) || crawlers::find(word).is_some() {
        return None;
    }
    let mut names = crawlers::all().map(|it| it.name());
    nearest_word(word, KINDS.into_iter().chain([COMMON]))
        .or_else(|| names.find(|name| is_typo(&letters_of(word), &letters_of(name))))
}

/// What shows once a guard's names are known.
pub fn of_guard(site: &Site<'_>, names: &TableNames) -> Vec<Notice> {
    let options = site.options;
    let mut notices = Vec::new();
    let is_known = |word: &str| names.all().any(|known| known.name.eq_ignore_ascii_case(word));
    for (option, word) in
        options.kinds_and_names().filter(|(it, _)| ["enforce", "exempt"].contains(it))
    {
        if word == UNLISTED_NAME {
            notices.push(Notice::NoEffect {
                option: UNLISTED_NAME,
                reason: "it is an option of its own, and no name",
            });
        } else if !crawlers::is_kind(word) && !is_known(word) && meant_by(word).is_none() {
            notices.push(Notice::UnknownCrawler { option, name: word.clone() });
        }
    }
    let exempt = site.exempt_names();
    let is_exempt = |name: &str| exempt.iter().any(|it| it.eq_ignore_ascii_case(name));
    // A kind in `enforce` with a name in `exempt` is how one crawler is left out.
    let enforced = options.enforce.iter().flatten().filter(|word| !crawlers::is_kind(word));
    let names = Vec::from_iter(enforced.filter(|name| is_exempt(name)).cloned());
    if !names.is_empty() {
        notices.push(Notice::AlsoExempt { option: "enforce", names });
    }
    if options.open.iter().any(|pattern| matches!(pattern.trim_end_matches('*'), "" | "/")) {
        notices.push(Notice::AllOpen);
    }
    notices
}
