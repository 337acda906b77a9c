//! The compiler's options as flags, under the names that the macro and the `Compiler` use.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use robots_build::internal::specs;
use robots_build::{Compiler, Dialect};
use robots_compile::internal::notices;
use robots_compile::internal::options::{Concern, Shape, Spec};

use crate::output;

/// The options that decide the meaning of a file.
pub type Reading = Flags<{ Concern::Meaning as u8 }>;
/// Those, and what every command that builds a table takes.
pub type Building = Flags<{ Concern::Building as u8 }>;
/// All options.
pub type Table = Flags<{ Concern::Guard as u8 }>;
/// All options, for a command that makes a guard.
pub type Guarding = Flags<{ Concern::Guard as u8 }, true>;

/// The options that a command's help shows beside its own. The others follow under headings.
const FIRST_FOR_A_TABLE: [&str; 4] = ["agent", "dialect", "layout", "origin"];
const FIRST_FOR_A_GUARD: [&str; 6] = ["block", "exempt", "enforce", "open", "unlisted", "crawlers"];

/// A flag for each option whose concern is at most `CONCERN`.
#[derive(Default)]
pub struct Flags<const CONCERN: u8, const IS_FOR_A_GUARD: bool = false> {
    compiler: Compiler,
    /// The flags on the command line, which a stored table can't take.
    pub typed: Vec<String>,
}

impl<const CONCERN: u8, const IS_FOR_A_GUARD: bool> Flags<CONCERN, IS_FOR_A_GUARD> {
    pub fn compiler(&self) -> Compiler {
        self.compiler.clone()
    }

    /// The compiler, for a command that makes no table and so would not show the compiler's notices.
    pub fn compiler_after_notices(&self) -> Compiler {
        notices::of_options(self.compiler.options(), false).iter().for_each(output::warn);
        self.compiler()
    }

    pub fn dialect(&self) -> Dialect {
        self.compiler.options().dialect
    }

    fn specs() -> impl Iterator<Item = Spec> {
        specs().filter(|spec| spec.concern as u8 <= CONCERN)
    }
}

impl<const CONCERN: u8, const IS_FOR_A_GUARD: bool> Args for Flags<CONCERN, IS_FOR_A_GUARD> {
    fn augment_args(command: Command) -> Command {
        let first: &[_] = if IS_FOR_A_GUARD { &FIRST_FOR_A_GUARD } else { &FIRST_FOR_A_TABLE };
        let position = |spec: &Spec| first.iter().position(|&name| name == spec.name);
        let mut specs = Vec::from_iter(Self::specs());
        specs.sort_by_key(|spec| (position(spec).unwrap_or(first.len()), spec.concern));
        command.args(specs.into_iter().map(|spec| {
            let heading = position(&spec).is_none().then_some(match spec.concern {
                Concern::Meaning => "How the file is read",
                Concern::Building | Concern::Table => "How the table is built",
                Concern::Guard => "For a guard",
            });
            flag(spec).help_heading(heading)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const CONCERN: u8, const IS_FOR_A_GUARD: bool> FromArgMatches
    for Flags<CONCERN, IS_FOR_A_GUARD>
{
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        for spec in Self::specs() {
            let is_typed = matches.value_source(spec.name) == Some(ValueSource::CommandLine);
            if let Some(words) = matches.get_many::<String>(spec.name).filter(|_| is_typed) {
                let fits = self.compiler.set(spec.name, words.cloned().collect());
                assert!(fits, "clap accepts only what fits an option's shape");
                self.typed.push(spec.flag());
            }
        }
        Ok(())
    }
}

fn flag(spec: Spec) -> Arg {
    let long = spec.flag();
    let help = spec.flag_help();
    let flag = Arg::new(spec.name).long(long).help(&help).value_name(spec.name.to_uppercase());
    match spec.shape {
        Shape::Switch { default } => {
            flag.action(ArgAction::Set).num_args(0).default_missing_value((!default).to_string())
        }
        Shape::Choice { names, default } => {
            flag.value_parser(names).help(format!("{help} [default: {default}]"))
        }
        Shape::Number => {
            flag.value_parser(|text: &str| text.parse::<usize>().map(|it| it.to_string()))
        }
        Shape::Text => flag,
        Shape::List => flag.action(ArgAction::Append).value_delimiter(','),
    }
}
