//! The options that commands share. They have the names that the macro and the `Compiler` use.

use clap::{Args, ValueEnum};
use robots_build::{Compiler, Dialect, Layout, Lints};

#[derive(Clone, Copy, ValueEnum)]
enum DialectName {
    Standard,
    Google,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayoutName {
    Fast,
    Small,
}

#[derive(Clone, Copy, ValueEnum)]
enum LintLevel {
    Allow,
    Warn,
    Deny,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// What decides the meaning of a file.
#[derive(Args)]
pub struct Reading {
    /// Read the file as RFC 9309 means it, or exactly as Google's parser does
    #[arg(long, value_enum, default_value = "standard")]
    dialect: DialectName,
    /// Don't let Googlebot-Image follow Googlebot, and so on
    #[arg(long)]
    no_families: bool,
    /// More names to find in User-Agent headers; `common` is a built-in list
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    crawlers: Vec<String>,
    /// Keys whose values are kept as text, such as Content-Signal
    #[arg(long, value_name = "KEYS", value_delimiter = ',')]
    records: Vec<String>,
}

impl Reading {
    pub fn dialect(&self) -> Dialect {
        match self.dialect {
            DialectName::Standard => Dialect::Standard,
            DialectName::Google => Dialect::Google,
        }
    }

    pub fn compiler(&self, agent: Option<&str>) -> Compiler {
        let compiler = Compiler::new()
            .dialect(self.dialect())
            .families(!self.no_families)
            .crawlers(&self.crawlers)
            .records(&self.records);
        agent.into_iter().fold(compiler, Compiler::agent)
    }
}

/// What every command that builds a table takes.
#[derive(Args)]
pub struct Building {
    #[command(flatten)]
    pub reading: Reading,
    /// Optimise the table for speed or for size
    #[arg(long, value_enum, default_value = "fast")]
    layout: LayoutName,
    /// What to do about lints that mean a rule is lost or misread
    #[arg(long, value_enum, default_value = "warn", value_name = "LEVEL")]
    lints: LintLevel,
}

impl Building {
    pub fn compiler(&self, agent: Option<&str>) -> Compiler {
        let layout = match self.layout {
            LayoutName::Fast => Layout::Fast,
            LayoutName::Small => Layout::Small,
        };
        let lints = match self.lints {
            LintLevel::Allow => Lints::Allow,
            LintLevel::Warn => Lints::Warn,
            LintLevel::Deny => Lints::Deny,
        };
        self.reading.compiler(agent).layout(layout).lints(lints)
    }
}

/// What decides the bytes of a table.
#[derive(Args)]
pub struct Table {
    /// Keep only this crawler's rules, in a table for `Agent::from_bytes`
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    #[command(flatten)]
    pub building: Building,
    /// Keep the line and text of each rule
    #[arg(long)]
    explain: bool,
    /// The site that the file came from, so that a device can refuse another site's table
    #[arg(long, value_name = "URL")]
    origin: Option<String>,
}

impl Table {
    pub fn compiler(&self) -> Compiler {
        let compiler = self.building.compiler(self.agent.as_deref()).explain(self.explain);
        self.origin.iter().fold(compiler, Compiler::origin)
    }
}
