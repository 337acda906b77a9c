//! Checks the values of options, which takes knowing how the stages would read them.

use robots_core::Dialect;
use robots_core::internal::{Path, name_run, needs_respelling};

use crate::crawlers::is_mistaken_kind;
use crate::error::Error;
use crate::options::{Layout, MAX_SOURCE_LEN, Options};
use crate::parse::key::{Key, classify};
use crate::prelude::*;
use crate::resolve::names::{DEFAULT, as_given, cut, in_file, is_browser_name};

pub fn validate(options: &Options) -> Result<(), Error> {
    if options.layout() == Layout::Dfa && !cfg!(feature = "dfa") {
        return Err(Error::option("layout", "dfa", "turn on robots-compile's `dfa` feature"));
    }
    if let Some(agent) = &options.agent
        && cut(agent.as_bytes()).is_empty()
        && agent != "*"
    {
        return Err(Error::option("agent", agent, "give a crawler's name, such as FooBot"));
    }
    if options.source_limit > MAX_SOURCE_LEN {
        let limit = format!("{}", options.source_limit);
        return Err(Error::option("source_limit", &limit, "the most is 16 MiB, or 16777216"));
    }
    if let (Some(agent), [alias, ..]) = (&options.agent, &options.aliases[..])
        && as_given(agent, options.dialect).is_none_or(|name| name == DEFAULT)
    {
        return Err(Error::option("aliases", alias, "it needs a crawler's name in `agent`"));
    }
    if let Some(pattern) = options.open.iter().find(|pattern| !can_open(pattern)) {
        let expected = "give a path that starts with `/` or `*`, as a server reads it: \
            with no space, `#`, `//`, `.` or `..`";
        return Err(Error::option("open", pattern, expected));
    }
    let aliases = options.aliases.iter().map(|name| ("aliases", name));
    for (option, name) in options.kinds_and_names().chain(aliases) {
        if ["block", "enforce", "exempt"].contains(&option) && is_mistaken_kind(name) {
            let expected = "give a crawler's name, or one of the kinds search, ai-training, ai-search, \
                ai-user, preview, seo, archive and ads; several go in a list, with commas";
            return Err(Error::option(option, name, expected));
        }
        let cut = cut(name.as_bytes());
        if cut.is_empty() || name_run(name.as_bytes()).len() < name.len() {
            let expected = "a name has only letters, digits, `_`, `.`, `-` and spaces";
            return Err(Error::option(option, name, expected));
        }
        if is_browser_name(&cut) {
            return Err(Error::option(option, name, "browsers send that too"));
        }
    }
    let is_blocked = |word: &&String| options.block.iter().any(|it| it.eq_ignore_ascii_case(word));
    if let Some(word) = options.exempt.words.iter().find(is_blocked) {
        return Err(Error::option(
            "exempt",
            word,
            "`block` has it too; remove it from one of them",
        ));
    }
    for key in &options.records {
        let is_word = |byte: u8| byte.is_ascii_graphic() && byte != b':' && byte != b'#';
        if key.is_empty() || !key.bytes().all(is_word) {
            return Err(Error::option("records", key, "give a key, such as Content-Signal"));
        }
        if !matches!(classify(key.as_bytes(), options.dialect), Key::Other | Key::CrawlDelay) {
            return Err(Error::option("records", key, "that key is compiled, not kept as text"));
        }
    }
    match &options.origin {
        Some(origin) if options.canonical_origin().is_none() => Err(Error::option(
            "origin",
            origin,
            "give a site with its host in ASCII, such as https://example.com",
        )),
        _ => Ok(()),
    }
}

/// Refuses an `agent` that the `google` dialect could find in no file. An analysis takes such a name,
/// to show what Google's parser makes of it, but a table for it would ignore the crawler's own group.
pub fn validate_for_table(options: &Options) -> Result<(), Error> {
    let names = options
        .agent
        .iter()
        .map(|it| ("agent", it))
        .chain(options.aliases.iter().map(|it| ("aliases", it)));
    for (option, name) in names.filter(|_| options.dialect == Dialect::Google) {
        if in_file(name.as_bytes(), Dialect::Google).as_deref() != Some(name) {
            let expected = "the google dialect compares a name whole, so give only its letters, `_` and `-`, such as FooBot";
            return Err(Error::option(option, name, expected));
        }
    }
    Ok(())
}

/// Whether `pattern` can match a path as a server reads it. One with `//` or `/../` in it can't, and so
/// would open nothing.
fn can_open(pattern: &str) -> bool {
    // More may follow a pattern that has no `$`, so a dot at its end is not a segment of its own.
    let sample = format!("/{}", pattern.strip_prefix('/').unwrap_or(pattern));
    let sample = sample.strip_suffix('$').map_or_else(|| format!("{sample}x"), String::from);
    pattern.starts_with(['/', '*'])
        && !pattern.contains(|it: char| it == '#' || it.is_whitespace() || it.is_control())
        && !needs_respelling(Path::of(sample.as_bytes(), Dialect::Standard))
}
