//! The `Compiler` of this crate, which adds files and lints to that of robots-compile.

use std::path::PathBuf;

use robots_compile::internal::options::{Options, Value};
use robots_compile::internal::{self as stages, compile_guard, compile_site, guard_options, join};
use robots_compile::{Dialect, Layout, Notice};

use crate::compiled::Compiled;
use crate::error::{Error, ErrorKind};
use crate::lint::{self, Finding, Level, Scope};
use crate::options::Lints;
use crate::parse::{Document, Input};
use crate::resolve::Site;
use crate::source::Source;
use crate::text::quoted;

/// Declares a method for each option of the inner compiler.
macro_rules! forwarders {
    ($($(#[$doc:meta])+ $kind:ident $name:ident: $type:ty = $_d:expr, $_c:ident, $_e:literal;)+) => {$(
        $(#[$doc])+
        pub fn $name(self, value: robots_compile::argument!($kind $type)) -> Self {
            Self { inner: self.inner.$name(value), ..self }
        }
    )+};
}

/// Compiles and lints robots.txt files. The same input and options always give the
/// same bytes.
///
/// ```
/// use robots_build::{Compiler, Dialect};
///
/// let compiler = Compiler::new().dialect(Dialect::Google).agent("Googlebot-Image");
/// let compiled = compiler.compile("User-agent: Googlebot\nDisallow: /*.gif$")?;
/// assert!(!compiled.agent().unwrap().allows("/a.gif"));
/// # Ok::<(), robots_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Compiler {
    pub(crate) inner: robots_compile::Compiler,
    pub(crate) lints: Option<Lints>,
    pub(crate) generated_from: Vec<PathBuf>,
}

impl Compiler {
    /// A compiler with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    robots_compile::with_options!(forwarders);

    /// What to do about lints that mean a rule is lost or misread.
    ///
    /// By default they are warnings, except that [a guard](Self::compile_guard) fails on an error.
    /// With [`agent`](Self::agent), the default also leaves out the findings that can't change that
    /// crawler's rules.
    pub fn lints(mut self, level: Lints) -> Self {
        self.lints = Some(level);
        self
    }

    /// Compiles the bytes of one robots.txt.
    ///
    /// # Errors
    ///
    /// If an option is invalid, the source is longer than [the limit](crate::MAX_SOURCE_LEN), or a denied lint
    /// fires. Whatever else a file holds, it compiles, up to two million wildcards.
    pub fn compile(&self, robots_txt: impl AsRef<[u8]>) -> Result<Compiled, Error> {
        let input = Input { name: "robots.txt", bytes: robots_txt.as_ref() };
        self.compile_parsed(&self.parse_inputs(&[input])?)
    }

    /// Compiles several files into one table. Groups end with their file.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile).
    pub fn compile_all(&self, sources: &[Source]) -> Result<Compiled, Error> {
        self.compile_parsed(&self.parse(sources)?)
    }

    /// Compiles files into the table of one agent, which is sure to have a `Dfa`. The agent is `*`
    /// unless the `agent` option is set.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile), and if the rules are too large for a DFA. The message then names
    /// the agent and the rules that are most to blame. Also if an option asks for what a `Dfa` lacks,
    /// and, unless lints are allowed, if a source is not a robots.txt at all.
    pub fn compile_dfa(&self, sources: &[Source]) -> Result<Compiled, Error> {
        let options = self.options();
        let unread = [
            ("layout", options.layout.is_some()),
            ("explain", options.explain.is_some()),
            ("usage", options.usage.is_some()),
            ("records", !options.records.is_empty()),
            ("sitemaps", options.sitemaps.is_some()),
            ("origin", options.origin.is_some()),
        ];
        if let Some((option, _)) = unread.into_iter().find(|&(_, is_set)| is_set) {
            let message = format!("`{option}` does not go with a `Dfa`, which gives only verdicts");
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        let compiler = self.clone().agent(options.agent.as_deref().unwrap_or("*"));
        let compiled = compiler.layout(Layout::Dfa).sitemaps(false).compile_built_in(sources)?;
        for notice in compiled.notices() {
            if let Notice::NoDfa { agents, cause, rules } = notice {
                let agent = quoted(agents.concat());
                let message = format!(
                    "the DFA for {agent} {cause}; most to blame: {rules}; an `Agent` takes any rules"
                );
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
        }
        Ok(compiled)
    }

    /// Compiles files into the table of a [`Guard`](robots_core::Guard), which logs their names.
    ///
    /// That turns on `explain` and `usage`, and adds `common` to `crawlers`.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile), and if the `agent` option is set. Unless lints are allowed,
    /// also if a source is not a robots.txt at all, such as the error page of a failed download: the
    /// guard would serve that, and block nobody. Unless [`lints`](Self::lints) is set, a lint of the level
    /// `error` fails it too, because the guard would refuse crawlers by a rule that is misread.
    pub fn compile_guard(&self, sources: &[Source]) -> Result<Compiled, Error> {
        let options =
            guard_options(&self.inner.options).map_err(|it| Error::from_compiler(&it, ""))?;
        let document = self.parse_for_build(sources)?;
        let site = Site::new(&document, &options);
        let compiled = self.finish(&site, |site| compile_guard(site, self.options()))?;
        let errors = Vec::from_iter(
            compiled.warnings().iter().filter(|it| it.level() == Level::Error).cloned(),
        );
        if !errors.is_empty() && self.lints.is_none() {
            return Err(Error::denied("a guard would enforce a file with errors", errors));
        }
        Ok(compiled)
    }

    /// A failed download leaves an error page or gzip in the file. That would allow everything, and
    /// nobody checks the table of a build afterwards.
    fn parse_for_build<'s>(&self, sources: &'s [Source]) -> Result<Document<'s>, Error> {
        let document = self.parse(sources)?;
        if self.lints != Some(Lints::Allow)
            && let Some(notice) = wrong_files(&document).next()
        {
            let message = format!("{notice}; replace it, or set `lints` to `allow`");
            return Err(Error::new(ErrorKind::WrongContent, message));
        }
        Ok(document)
    }

    fn compile_parsed(&self, document: &Document) -> Result<Compiled, Error> {
        stages::validate_for_table(self.options())?;
        // The lints of a build read only lines, so they lose nothing if groups are skipped.
        self.finish(&Site::for_table(document, &self.inner.options), compile_site)
    }

    fn finish(
        &self,
        site: &Site<'_>,
        last_stages: impl Fn(&Site<'_>) -> robots_compile::Compiled,
    ) -> Result<Compiled, Error> {
        let lints = self.lints.unwrap_or_default();
        let warnings = match self.lints {
            None => lint::run(site, Scope::BuildForAgent),
            Some(Lints::Allow) => Vec::new(),
            Some(Lints::Warn | Lints::Deny) => lint::run(site, Scope::Build),
        };
        if lints == Lints::Deny && !warnings.is_empty() {
            return Err(Error::denied("robots.txt lints are denied", warnings));
        }
        let table = last_stages(site);
        let mut notices: Vec<_> = match lints {
            Lints::Allow => wrong_files(site.document).collect(),
            Lints::Warn | Lints::Deny => empty_files(site.document).collect(),
        };
        if !self.generated_from.is_empty() {
            let reason = "only the `build` methods tell Cargo what to watch";
            notices.push(Notice::NoEffect { option: "generated_from", reason });
        }
        Ok(Compiled::new(table, warnings, notices))
    }

    /// One robots.txt that means what [`compile_all`](Self::compile_all) makes of `sources`.
    ///
    /// Plain concatenation does not: a file that ends in `User-agent` lines would get the next
    /// file's rules.
    ///
    /// # Errors
    ///
    /// If an option is invalid or the sources are longer than [the limit](crate::MAX_SOURCE_LEN).
    pub fn join(&self, sources: &[Source]) -> Result<Vec<u8>, Error> {
        Ok(join(&self.parse(sources)?))
    }

    /// Runs every lint, also those that builds leave out.
    ///
    /// ```
    /// use robots_build::{Compiler, Source, lint::Lint};
    ///
    /// let source = Source::new("robots.txt", "User-agent: *\nDisallow: admin/");
    /// let findings = Compiler::new().lint(&[source])?;
    /// assert_eq!(findings[0].lint(), Lint::UnmatchablePattern);
    /// assert_eq!(findings[0].location().line(), 2);
    /// # Ok::<(), robots_build::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`join`](Self::join).
    pub fn lint(&self, sources: &[Source]) -> Result<Vec<Finding>, Error> {
        let document = self.parse(sources)?;
        Ok(lint::run(&Site::new(&document, &self.inner.options), Scope::All))
    }
}

/// What the macro and the command need beyond the options' methods. It may change in any release.
#[doc(hidden)]
impl Compiler {
    pub fn options(&self) -> &Options {
        &self.inner.options
    }

    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.inner.options
    }

    /// Sets an option from words. Returns whether it exists and the words fit its shape.
    pub fn set(&mut self, name: &str, words: Vec<String>) -> bool {
        if name != Lints::NAME {
            return self.inner.options.set(name, words);
        }
        self.lints.get_or_insert_default().set(words)
    }

    /// Makes a guard's errors warnings, unless `lints` is set.
    pub fn warning_by_default(self) -> Self {
        Self { lints: self.lints.or(Some(Lints::Warn)), ..self }
    }

    /// Takes the defaults for one site that is compiled once, ahead of time.
    pub fn built_in(mut self) -> Self {
        self.inner.options.default_layout = Layout::Dfa;
        self
    }

    /// Compiles one site ahead of time, as the macros, build scripts and `robots compile` do.
    pub fn compile_built_in(&self, sources: &[Source]) -> Result<Compiled, Error> {
        let compiler = self.clone().built_in();
        compiler.compile_parsed(&compiler.parse_for_build(sources)?)
    }

    pub fn parse<'s>(&self, sources: &'s [Source]) -> Result<Document<'s>, Error> {
        let inputs = sources.iter().map(|it| Input { name: it.name(), bytes: it.bytes() });
        self.parse_inputs(&Vec::from_iter(inputs))
    }

    fn parse_inputs<'s>(&self, inputs: &[Input<'s>]) -> Result<Document<'s>, Error> {
        stages::parse(&self.inner.options, inputs).map_err(|cause| {
            Error::from_compiler(
                &cause,
                &Vec::from_iter(inputs.iter().map(|it| it.name)).join(" + "),
            )
        })
    }
}

/// The same options without the lints, as [`SitesBuilder`](robots_compile::SitesBuilder) takes them.
impl From<Compiler> for robots_compile::Compiler {
    fn from(compiler: Compiler) -> Self {
        compiler.inner
    }
}

/// A notice for each file that is not a robots.txt.
fn wrong_files(document: &Document) -> impl Iterator<Item = Notice> {
    document.files.iter().filter_map(|file| {
        Some(Notice::WrongContent {
            content: document.wrong_content(file)?,
            file: file.name.into(),
        })
    })
}

/// The files that have nothing but white space, as a failed copy or download leaves them.
fn empty_files(document: &Document) -> impl Iterator<Item = Notice> {
    let empty = document.files.iter().filter(|file| document[file.text].trim_ascii().is_empty());
    empty.map(|file| Notice::EmptyFile { file: file.name.into() })
}
