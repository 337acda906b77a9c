//! `defmt::Format` for the types that can't derive it. Each logs what its `Debug` shows.
//!
//! Each repeats the module's `cfg`, because rustdoc otherwise drops the label when robots-dfa re-exports a type.

use ::defmt::{Display2Format, Format, Formatter, write};

use crate::agent::Agent;
use crate::explain::Explainer;
use crate::format::dfa::Automaton;
use crate::guard::Refusal;
use crate::matcher::dfa::Dfa;
use crate::robots::Robots;
use crate::sites::Sites;
use crate::url::site::RobotsUrl;
use crate::usage::Usage;
use crate::values::{Records, Sitemaps};

#[cfg(feature = "defmt")]
impl Format for Agent<'_> {
    fn format(&self, f: Formatter<'_>) {
        let name = self.name();
        let group = self.group();
        let dialect = self.dialect();
        match (self.is_built_in(), self.view.has_tries()) {
            (true, true) => write!(f, "Agent::DISALLOW_ALL"),
            (true, false) => write!(f, "Agent::ALLOW_ALL"),
            _ => {
                write!(f, "Agent {{ name: {}, group: {}, dialect: {}, .. }}", name, group, dialect)
            }
        }
    }
}

#[cfg(feature = "defmt")]
impl Format for Dfa<'_> {
    fn format(&self, f: Formatter<'_>) {
        let states = Automaton::read(self.bytes).map_or(0, Automaton::states);
        write!(f, "Dfa {{ states: {}, dialect: {} }}", states, self.escaping.dialect());
    }
}

#[cfg(feature = "defmt")]
impl Format for Robots<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(
            f,
            "Robots {{ dialect: {}, table_len: {}, .. }}",
            self.dialect(),
            self.table().len()
        );
    }
}

#[cfg(feature = "defmt")]
impl Format for Sites<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Sites {{ len: {}, table_len: {}, .. }}", self.len(), self.table().len());
    }
}

#[cfg(feature = "defmt")]
impl Format for Explainer<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Explainer {{ agent: {}, .. }}", self.agent);
    }
}

#[cfg(feature = "defmt")]
impl Format for Usage {
    fn format(&self, f: Formatter<'_>) {
        write!(
            f,
            "{{ai-train: {}, ai-input: {}, search: {}, use: {}}}",
            self.ai_train(),
            self.ai_input(),
            self.search(),
            self.content_use()
        );
    }
}

#[cfg(feature = "defmt")]
impl Format for Refusal<'_, '_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{}", Display2Format(self));
    }
}

#[cfg(feature = "defmt")]
impl Format for RobotsUrl<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{}", Display2Format(self));
    }
}

#[cfg(feature = "defmt")]
impl Format for Sitemaps<'_> {
    fn format(&self, f: Formatter<'_>) {
        list(self.clone(), f);
    }
}

#[cfg(feature = "defmt")]
impl Format for Records<'_> {
    fn format(&self, f: Formatter<'_>) {
        list(self.clone(), f);
    }
}

fn list<'a>(values: impl Iterator<Item = &'a str>, f: Formatter<'_>) {
    write!(f, "[");
    for (position, value) in values.enumerate() {
        write!(f, "{=str}{=str:?}", if position == 0 { "" } else { ", " }, value);
    }
    write!(f, "]");
}
