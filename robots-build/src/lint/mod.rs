//! Finds what a robots.txt does differently from what its author meant. Each lint is declared
//! beside its check, and `docs/lints.md` is made from those declarations.

mod assets;
mod audience;
mod dead;
mod file;
mod finding;
#[allow(missing_docs, reason = "it is public only for the command")]
pub(crate) mod fix;
mod google;
mod groups;
mod keys;
mod kinds;
mod lifted;
mod names;
mod overruled;
mod reach;
pub(crate) mod render;
mod report;
mod residue;
mod sitemaps;
mod usage;
mod values;
mod whole_site;

use audience::Audience;
pub use finding::Finding;
use fix::Fix;
use kinds::Runs;
pub use kinds::{Level, Lint};
use report::Report;
use robots_compile::internal::options::Options;
use robots_core::Dialect;
#[doc(hidden)]
pub use sitemaps::unreachable_address;

pub use crate::location::Location;
use crate::resolve::Site;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The lints that mean a rule is lost or misread.
    Build,
    /// The same, but only the findings that can change the rules of the `agent`, if that option is set.
    BuildForAgent,
    All,
}

impl Scope {
    fn has(self, lint: Lint, dialect: Dialect) -> bool {
        match lint.spec().runs {
            Runs::Builds => true,
            Runs::GoogleBuilds => self == Self::All || dialect == Dialect::Google,
            Runs::Request => self == Self::All,
        }
    }
}

/// The findings, in the order of their lines.
pub(crate) fn run(site: &Site<'_>, scope: Scope) -> Vec<Finding> {
    let mut report = Report::new(site.document, scope);
    if scope == Scope::BuildForAgent {
        report.audience = Audience::of(site);
    }
    let mut has_statement = false;
    for file in &site.document.files {
        let lines = file::readable_lines(file, &mut report);
        keys::check(lines, site.options, &mut report);
        values::check(lines, &mut report);
        groups::check_lines(lines, &mut report);
        reach::check_license(lines, &mut report);
        names::check(lines, site, &mut report);
        has_statement |= usage::check_lines(lines, &mut report);
        if report.wants(Lint::GoogleName) {
            google::check(file, lines, &mut report);
        }
    }
    if has_statement {
        let options = Options { usage: Some(true), ..site.options.clone() };
        let with_statements = Site::new(site.document, &options);
        usage::check_conflicts(&with_statements, &mut report);
        if scope == Scope::All {
            reach::check(&with_statements, &mut report);
        }
    }
    if site.document.files.len() > 1 {
        overruled::check(site, &mut report);
    }
    if scope == Scope::All {
        groups::check_agents(site, &mut report);
        lifted::check(site, &mut report);
        sitemaps::check(site, &mut report);
        assets::check(site, &mut report);
        google::check_index_pages(site, &mut report);
        dead::check(site, &mut report);
    }
    report.finish()
}

/// The edits that would silence findings and should change no meaning, in the order of the text.
#[doc(hidden)]
pub fn fixes(site: &Site<'_>) -> Vec<Fix> {
    let mut report = Report::new(site.document, Scope::All);
    for file in &site.document.files {
        keys::check(file::readable_lines(file, &mut report), site.options, &mut report);
    }
    dead::check(site, &mut report);
    let mut fixes = report.fixes;
    fixes.sort_by_key(|fix| fix.span.start);
    fixes
}
