//! An option as a front end sees it: a name that takes words.

use crate::prelude::*;

pub struct Spec {
    pub name: &'static str,
    /// One sentence.
    pub help: &'static str,
    pub shape: Shape,
    pub concern: Concern,
    /// A value, or an item of a list, for messages.
    pub example: &'static str,
}

impl Spec {
    /// The option's name on a command line, without its dashes.
    pub fn flag(&self) -> String {
        let negation = if self.turns_off() { "no-" } else { "" };
        format!("{negation}{}", self.name.replace('_', "-"))
    }

    /// What the [`flag`](Self::flag) does.
    pub fn flag_help(&self) -> String {
        let help = self.help.trim_end_matches('.');
        if self.turns_off() { format!("Turn off: {help}") } else { help.into() }
    }

    /// Whether the option has an effect on such a table.
    pub fn is_for(&self, product: Product) -> bool {
        let is_beyond_verdicts =
            ["layout", "explain", "usage", "records", "sitemaps", "origin"].contains(&self.name);
        match product {
            Product::Table => self.concern != Concern::Guard,
            Product::Dfa => self.concern != Concern::Guard && !is_beyond_verdicts,
            Product::Guard => !["agent", "aliases"].contains(&self.name),
        }
    }

    fn turns_off(&self) -> bool {
        self.shape == Shape::Switch { default: true }
    }
}

/// What a front end makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// A `Robots`, an `Agent` or `Sites`.
    Table,
    Dfa,
    Guard,
}

/// What an option takes.
#[derive(Clone, PartialEq, Eq)]
pub enum Shape {
    /// `on` or `off`, for which `true` and `false` may stand.
    Switch {
        default: bool,
    },
    Choice {
        names: Vec<&'static str>,
        default: &'static str,
    },
    Number,
    Text,
    List,
}

/// What an option decides. The values are ordered, and a command that takes the options of one concern also
/// takes those of the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// What a file means.
    Meaning,
    /// How a table is built, which changes no answer.
    Building,
    /// What a stored table holds.
    Table,
    /// Which requests a guard refuses.
    Guard,
}

/// The type of an option.
pub trait Value {
    /// The shape of an option that has this value by default.
    fn shape(&self) -> Shape;
    /// Returns whether `words` fit the shape. A list adds them to those that it has.
    fn set(&mut self, words: Vec<String>) -> bool;
}

/// A type with a few values, each of which has a name.
pub trait Choice: Copy + 'static {
    const NAMES: &[(&str, Self)];
    /// What holds if the option is not set, in words for a command's help.
    const DEFAULT: &str;
}

impl<T: Choice> Value for T {
    fn shape(&self) -> Shape {
        Shape::Choice { names: T::NAMES.iter().map(|it| it.0).collect(), default: T::DEFAULT }
    }

    fn set(&mut self, words: Vec<String>) -> bool {
        choose(self, T::NAMES, &words)
    }
}

impl Value for bool {
    fn shape(&self) -> Shape {
        Shape::Switch { default: *self }
    }

    fn set(&mut self, words: Vec<String>) -> bool {
        choose(self, &[("on", true), ("off", false), ("true", true), ("false", false)], &words)
    }
}

impl Value for Option<String> {
    fn shape(&self) -> Shape {
        Shape::Text
    }

    fn set(&mut self, words: Vec<String>) -> bool {
        <[String; 1]>::try_from(words).map(|[word]| *self = Some(word)).is_ok()
    }
}

impl Value for Vec<String> {
    fn shape(&self) -> Shape {
        Shape::List
    }

    fn set(&mut self, words: Vec<String>) -> bool {
        self.extend(words);
        true
    }
}

/// A list whose default is replaced, not extended. An empty word is how a flag gives an empty list.
impl Value for Option<Vec<String>> {
    fn shape(&self) -> Shape {
        Shape::List
    }

    fn set(&mut self, mut words: Vec<String>) -> bool {
        words.retain(|word| !word.is_empty());
        self.get_or_insert_default().set(words)
    }
}

/// Whom a guard lets pass. An empty list, or an empty word in a flag, takes the previews out.
#[derive(Clone, Debug, Default)]
pub struct Exempt {
    pub words: Vec<String>,
    pub lacks_previews: bool,
}

impl Exempt {
    pub fn is_set(&self) -> bool {
        self.lacks_previews || !self.words.is_empty()
    }
}

impl Value for Exempt {
    fn shape(&self) -> Shape {
        Shape::List
    }

    fn set(&mut self, mut words: Vec<String>) -> bool {
        self.lacks_previews |= words.is_empty() || words.iter().any(String::is_empty);
        words.retain(|word| !word.is_empty());
        self.words.set(words)
    }
}

impl Value for usize {
    fn shape(&self) -> Shape {
        Shape::Number
    }

    fn set(&mut self, words: Vec<String>) -> bool {
        matches!(&words[..], [word] if word.parse().map(|number| *self = number).is_ok())
    }
}

fn choose<T: Copy>(target: &mut T, names: &[(&str, T)], words: &[String]) -> bool {
    let chosen = names.iter().find(|(name, _)| words == [*name]);
    chosen.map(|&(_, value)| *target = value).is_some()
}
