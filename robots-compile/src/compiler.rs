//! Runs the stages.

#![warn(missing_docs)]

use robots_core::Dialect;

use crate::compiled::Compiled;
use crate::crawlers::{self, COMMON};
use crate::error::Error;
use crate::notice::Notice;
use crate::options::{Layout, Options, Value};
use crate::parse::pattern::Pattern;
use crate::parse::{Document, Input, Line, key::Key};
use crate::prelude::*;
use crate::resolve::Site;
use crate::validate::{validate, validate_for_table};
use crate::{notices, pack, plan};

/// A wildcard takes up to 250 bytes of memory to compile, so this keeps every source within 1 GiB.
const MAX_WILDCARDS: usize = 2_000_000;

/// Declares a method for each option.
macro_rules! setters {
    ($($(#[$doc:meta])+ $kind:ident $name:ident: $type:ty = $_d:expr, $_c:ident, $_e:literal;)+) => {$(
        $(#[$doc])+
        pub fn $name(mut self, value: crate::argument!($kind $type)) -> Self {
            setters!(@$kind self.options.$name, value);
            self
        }
    )+};
    (@plain $field:expr, $value:ident) => { $field = $value };
    (@optional $field:expr, $value:ident) => { $field = Some($value) };
    (@text $field:expr, $value:ident) => { $field = Some($value.into()) };
    (@list $field:expr, $value:ident) => { $field.set($value.into_iter().map(Into::into).collect()) };
}

/// Compiles robots.txt files. The same input and options always give the same bytes.
///
/// ```
/// use robots_compile::{Compiler, Dialect};
///
/// let compiler = Compiler::new().dialect(Dialect::Google).agent("Googlebot-Image");
/// let compiled = compiler.compile("User-agent: Googlebot\nDisallow: /*.gif$")?;
/// assert!(!compiled.agent().unwrap().allows("/a.gif"));
/// # Ok::<(), robots_compile::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Compiler {
    #[doc(hidden)]
    pub options: Options,
}

impl Compiler {
    /// A compiler with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    crate::with_options!(setters);

    /// Compiles the bytes of one robots.txt.
    ///
    /// # Errors
    ///
    /// If an option is invalid, or the source is longer than the
    /// [`source_limit`](Self::source_limit). Below that, only more than two million wildcards are refused.
    pub fn compile(&self, robots_txt: impl AsRef<[u8]>) -> Result<Compiled, Error> {
        self.compile_inputs(&[Input { name: "", bytes: robots_txt.as_ref() }])
    }

    /// Compiles several files into one table. Groups end with their file.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile).
    pub fn compile_all(&self, files: &[impl AsRef<[u8]>]) -> Result<Compiled, Error> {
        let inputs = files.iter().map(|file| Input { name: "", bytes: file.as_ref() });
        self.compile_inputs(&Vec::from_iter(inputs))
    }

    /// Compiles files, each given with its name for the log, into the table of a `Guard`.
    ///
    /// That turns on `explain` and `usage`, and adds `common` to `crawlers`.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile), and if the `agent` option is set.
    pub fn compile_guard(&self, files: &[(&str, impl AsRef<[u8]>)]) -> Result<Compiled, Error> {
        let inputs =
            Vec::from_iter(files.iter().map(|(name, it)| Input { name, bytes: it.as_ref() }));
        let options = guard_options(&self.options)?;
        Ok(compile_guard(&Site::new(&parse(&options, &inputs)?, &options), &self.options))
    }

    fn compile_inputs(&self, inputs: &[Input<'_>]) -> Result<Compiled, Error> {
        validate_for_table(&self.options)?;
        Ok(compile_site(&Site::for_table(&parse(&self.options, inputs)?, &self.options)))
    }
}

/// The first stage, after the checks of the options and of the size.
pub fn parse<'s>(options: &Options, inputs: &[Input<'s>]) -> Result<Document<'s>, Error> {
    validate(options)?;
    if inputs.iter().map(|input| input.bytes.len()).sum::<usize>() > options.source_limit {
        return Err(Error::TooLarge { limit: options.source_limit });
    }
    let block = (!options.block.is_empty())
        .then(|| crawlers::block_file(&options.block, &options.exempt.words));
    let document = Document::blocking(block, inputs, options.dialect);
    let wildcards = |line: &Line| memchr::memchr_iter(b'*', &document[line.fields.value]).count();
    // The `*` of a `User-agent` line is not a wildcard. All other lines count, because the path of a use
    // preference may have wildcards too.
    let patterns = document.lines.iter().filter(|line| line.fields.kind != Key::UserAgent);
    if document.text.len() > MAX_WILDCARDS && patterns.map(wildcards).sum::<usize>() > MAX_WILDCARDS
    {
        return Err(Error::TooManyWildcards { limit: MAX_WILDCARDS });
    }
    Ok(document)
}

/// `options`, with those turned on that a guard needs.
pub fn guard_options(options: &Options) -> Result<Options, Error> {
    if let Some(agent) = &options.agent {
        return Err(Error::option("agent", agent, "a guard decides for all agents"));
    }
    let mut options = Options { explain: Some(true), usage: Some(true), ..options.clone() };
    options.crawlers.push(COMMON.into());
    Ok(options)
}

/// The last two stages.
pub fn compile_site(site: &Site<'_>) -> Compiled {
    plan_and_pack(site, false, notices::of_options(site.options, false))
}

/// The last two stages, for a site that was resolved with the [`guard_options`] of `given`.
pub fn compile_guard(site: &Site<'_>, given: &Options) -> Compiled {
    plan_and_pack(site, true, notices::of_options(given, true))
}

fn plan_and_pack(site: &Site<'_>, is_guard: bool, mut notices: Vec<Notice>) -> Compiled {
    let names = site.table_names();
    let mut open = Vec::new();
    if is_guard {
        notices.extend(notices::of_guard(site, &names));
        open.extend(
            site.options
                .open
                .iter()
                .filter_map(|it| Pattern::new(it.as_bytes(), site.options.dialect)),
        );
    }
    let plan = plan::TablePlan::new(site, &names, &open);
    let wrong_content = site.document.files.iter().find_map(|it| site.document.wrong_content(it));
    if site.options.layout == Some(Layout::Dfa) {
        notices.extend(plan::misses::notices(site, &names, &plan));
    }
    Compiled::new(pack::table(site, &names, &plan, is_guard), wrong_content, notices)
}
