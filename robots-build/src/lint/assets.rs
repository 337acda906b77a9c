//! Rules that keep a search crawler from the files that it needs to render a page.

use std::collections::HashSet;

use memchr::memmem::find;

use super::Lint;
use super::report::Report;
use crate::analysis::rule_set::RuleSet;
use crate::analysis::work::{OutOfWork, WORK_LIMIT, Work};
use crate::resolve::Site;

super::kinds::declare! {
    /// A search crawler may not fetch the site's CSS or JavaScript.
    ///
    /// It then sees the pages without their layout, or without their content. This lint does not report a
    /// site that is closed as a whole.
    ///
    /// ```robots
    /// User-agent: *
    /// Disallow: /_next/
    /// ```
    BlockedAssets = "blocked-assets": Warning in Request;
}

/// Where frameworks put the files of every page. Folders such as `/scripts/` and `/static/` are left out,
/// because sites keep other things there just as often.
const FOLDERS: [&str; 8] = [
    "/_next/static",
    "/_nuxt",
    "/_astro",
    "/_app/immutable",
    "/css",
    "/js",
    "/static/css",
    "/static/js",
];

pub fn check(site: &Site<'_>, report: &mut Report<'_>) {
    if let (Err(OutOfWork), Some(line)) = (find_blocks(site, report), site.document.lines.last()) {
        report.add_limit(line, "blocked assets");
    }
}

fn find_blocks(site: &Site<'_>, report: &mut Report<'_>) -> Result<(), OutOfWork> {
    let mut work = Work(WORK_LIMIT);
    let mut reported = HashSet::new();
    for name in ["Googlebot", "bingbot"] {
        let rules = RuleSet::of(site, site.blocks_of(site.resolve(name).agent), &mut work)?;
        if rules.winner(b"/page", &mut work)?.is_some_and(|rule| !rule.allows) {
            continue;
        }
        for folder in FOLDERS.into_iter().chain([""]) {
            for (ending, other) in [(".css", "/js"), (".js", "/css")] {
                let path = format!("{folder}/main{ending}");
                // A rule such as `/*_` matches by chance, and does not show that the site has the folder.
                let words = folder.split('/').filter(|word| !["", "static"].contains(word));
                if !folder.ends_with(other)
                    && let Some(rule) =
                        rules.winner(path.as_bytes(), &mut work)?.filter(|rule| !rule.allows)
                    && words
                        .chain([ending])
                        .any(|word| find(&rule.pattern.tokens, word.as_bytes()).is_some())
                    && reported.insert(rule.line)
                {
                    let line = &site.document[rule.line];
                    // Removing a group's only rule would give its agents the rules of the next group.
                    let help = "add an `Allow` for the CSS and the JavaScript, or delete this pattern and keep its key";
                    let message = format!(
                        "{name} may not fetch files such as `{path}`, so it can't render the pages"
                    );
                    report.add(Lint::BlockedAssets, line, line.fields.value, &message, help);
                }
            }
        }
    }
    Ok(())
}
