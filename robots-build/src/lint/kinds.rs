//! The list of all lints. Each is declared in the module that checks it.

use std::fmt;

/// How grave a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// The file could be tidier.
    Note,
    /// The file probably does not do what was meant.
    Warning,
    /// A rule is lost or misread.
    Error,
}

/// It displays as `note`, `warning` or `error`.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What there is to know about a lint.
pub(super) struct Spec {
    pub name: &'static str,
    pub level: Level,
    pub runs: Runs,
    pub description: &'static str,
    /// Markdown: why it matters, and an example. Each line starts with a space.
    pub explanation: &'static str,
}

/// Declares lints beside their check. The first line of a lint's comment is its description.
macro_rules! declare {
    ($(#[doc = $first:literal] $(#[doc = $more:literal])+ $lint:ident = $name:literal: $level:ident in $runs:ident;)+) => {$(
        #[expect(non_upper_case_globals, reason = "it has the name of its variant of `Lint`")]
        pub(super) const $lint: super::kinds::Spec = super::kinds::Spec {
            name: $name,
            level: super::Level::$level,
            runs: super::kinds::Runs::$runs,
            description: $first.trim_ascii(),
            explanation: concat!($($more, "\n"),+),
        };
    )+};
}
pub(super) use declare;

macro_rules! lints {
    ($($topic:literal: $($module:ident::$lint:ident),+;)+) => {
        /// A kind of [`Finding`](super::Finding).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Lint {
            $($(#[doc = concat!($topic, ". See [`description`](Self::description).")] $lint,)+)+
        }

        impl Lint {
            /// Every lint of this release.
            pub const ALL: &[Self] = &[$($(Self::$lint),+),+];

            pub(super) const fn spec(self) -> &'static Spec {
                match self {
                    $($(Self::$lint => &super::$module::$lint,)+)+
                }
            }

            /// The part of `docs/lints.md` that lists the lints.
            #[doc(hidden)]
            pub fn manual() -> String {
                [$(format!("## {}\n\n", $topic) $(+ &Self::$lint.section())+),+].concat()
            }
        }
    };
}

lints! {
    "Lost rules":
        groups::RuleOutsideGroup,
        values::UnmatchablePattern,
        keys::MisspeltKey,
        keys::UnknownKey,
        keys::MissingColon,
        keys::MissingKey,
        values::JoinedLines,
        values::WrittenLineEnd,
        values::SeveralPaths,
        values::SpaceInPattern,
        values::RegexSyntax,
        values::DollarInside,
        values::HashInPattern,
        residue::InvisibleCharacter,
        values::NotUtf8,
        residue::MarkupInValue,
        file::HtmlPage,
        file::NoGroup,
        keys::UnreadableLine,
        keys::ConflictMarker,
        values::PlaceholderInPattern,
        keys::IgnoredNoindex;
    "Dead rules":
        overruled::OverruledRule,
        dead::DeadRule,
        dead::RedundantRule,
        dead::DuplicateRule;
    "Surprising groups":
        groups::MergedGroups,
        names::AgentList,
        names::UnusableName,
        names::KindAsName,
        names::CutName,
        names::MisspeltCrawler,
        groups::BrowserName,
        lifted::LiftedBlocks,
        reach::TrailingLicense;
    "Google reads it differently":
        file::GoogleEncoding,
        google::GoogleWhitespace,
        google::GoogleName,
        google::GoogleSizeLimit,
        google::GoogleIndexPage;
    "Values":
        values::BadCrawlDelay,
        assets::BlockedAssets,
        sitemaps::SeveralSitemaps,
        sitemaps::BrokenSitemap,
        sitemaps::RelativeSitemap,
        sitemaps::UnreachableSitemap,
        sitemaps::BlockedSitemap;
    "Use preferences":
        usage::UnknownPreference,
        usage::BadContentUsage,
        usage::ConflictingPreferences,
        groups::SharedUsageGroup,
        usage::MisplacedPath,
        reach::UnreachedPreference,
        reach::ContradictedOptOut;
    "Limits":
        report::LintLimit;
}

impl Lint {
    /// The stable name, such as `dead-rule`.
    pub const fn name(self) -> &'static str {
        self.spec().name
    }

    /// How grave its findings are.
    pub const fn level(self) -> Level {
        self.spec().level
    }

    /// What it finds, in one sentence.
    pub const fn description(self) -> &'static str {
        self.spec().description
    }

    fn section(self) -> String {
        let Spec { name, level, runs, description, explanation } = self.spec();
        let mark = match runs {
            Runs::Builds => ", builds",
            Runs::GoogleBuilds => ", google builds",
            Runs::Request => "",
        };
        format!("### {name} ({level}{mark})\n\n{description}{}\n", explanation.replace("\n ", "\n"))
    }
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// When a lint runs. `robots lint` runs them all.
pub(super) enum Runs {
    /// In every build too, because a line is lost or misread in the table.
    Builds,
    /// In builds of the `google` dialect too.
    GoogleBuilds,
    /// Only when lints are asked for.
    Request,
}
