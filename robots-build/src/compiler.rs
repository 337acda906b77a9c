//! The compiler's front door.

use robots_core::internal::{self as core, RELEASE};
use robots_core::{Agent, Dialect, Robots};

use crate::automata::Tuning;
use crate::lint::{self, Finding, Scope};
use crate::options::Options;
use crate::parse::Document;
use crate::resolve::Site;
use crate::{Error, Layout, Lints, MAX_SOURCE_LEN, Source, pack, parse};

/// Compiles, lints and compares robots.txt files. The same input and options always give the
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
    pub(crate) options: Options,
}

impl Compiler {
    /// A compiler with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only the rules of this crawler, in a table that loads as an [`Agent`].
    pub fn agent(mut self, name: impl Into<String>) -> Self {
        self.options.agent = Some(name.into());
        self
    }

    /// How the file is read. Default: [`Dialect::Standard`].
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.options.dialect = dialect;
        self
    }

    /// What the table is optimised for. Default: [`Layout::Fast`].
    pub fn layout(mut self, layout: Layout) -> Self {
        self.options.layout = layout;
        self
    }

    /// Whether a crawler that the file does not name follows its family, as Googlebot-Image
    /// follows Googlebot. Default: on.
    pub fn families(mut self, on: bool) -> Self {
        self.options.no_families = !on;
        self
    }

    /// Whether rules keep their line and text, for [`Agent::explainer`]. Default: off.
    pub fn explain(mut self, on: bool) -> Self {
        self.options.explain = on;
        self
    }

    /// Adds names for [`Robots::identify`]. `"common"` adds a built-in list of well-known ones.
    pub fn crawlers(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.crawlers.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds keys whose values are kept as text, for [`Agent::records`].
    pub fn records(mut self, keys: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.records.extend(keys.into_iter().map(Into::into));
        self
    }

    /// Keeps the site that the file came from, so that [`Agent::load_update`] can refuse another
    /// site's table. Any URL of the site will do.
    pub fn origin(mut self, origin: impl Into<String>) -> Self {
        self.options.origin = Some(origin.into());
        self
    }

    /// What to do about lints that mean a rule is lost or misread. Default: [`Lints::Warn`].
    pub fn lints(mut self, level: Lints) -> Self {
        self.options.lints = level;
        self
    }

    /// Replaces the layout's limits, so that tests reach every construction with small inputs.
    #[doc(hidden)]
    pub fn tuning(mut self, tuning: Tuning) -> Self {
        self.options.tuning = Some(tuning);
        self
    }

    /// Compiles the bytes of one robots.txt.
    ///
    /// # Errors
    ///
    /// If an option is invalid, the source is longer than [`MAX_SOURCE_LEN`], or a denied lint
    /// fires. No other content is an error.
    pub fn compile(&self, robots_txt: impl AsRef<[u8]>) -> Result<Compiled, Error> {
        self.compile_all(&[Source::from_reader("robots.txt", robots_txt.as_ref())?])
    }

    /// Compiles several files into one table. Groups end with their file.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile).
    pub fn compile_all(&self, sources: &[Source]) -> Result<Compiled, Error> {
        self.compile_parsed(&self.parse(sources)?)
    }

    /// [`compile_all`](Self::compile_all) and [`join`](Self::join), from one parse.
    #[doc(hidden)]
    pub fn compile_and_join(&self, sources: &[Source]) -> Result<(Compiled, Vec<u8>), Error> {
        let document = self.parse(sources)?;
        Ok((self.compile_parsed(&document)?, parse::join::join(&document)))
    }

    fn compile_parsed(&self, document: &Document) -> Result<Compiled, Error> {
        let site = Site::new(document, &self.options);
        let warnings = match self.options.lints {
            Lints::Allow => Vec::new(),
            Lints::Warn | Lints::Deny => lint::run(&site, Scope::Build),
        };
        if self.options.lints == Lints::Deny && !warnings.is_empty() {
            return Err(Error::denied(warnings));
        }
        Ok(Compiled::of(&site, warnings))
    }

    /// One robots.txt that means what [`compile_all`](Self::compile_all) makes of `sources`.
    ///
    /// Plain concatenation does not: a file that ends in `User-agent` lines would get the next
    /// file's rules.
    ///
    /// # Errors
    ///
    /// If an option is invalid or the sources are longer than [`MAX_SOURCE_LEN`].
    pub fn join(&self, sources: &[Source]) -> Result<Vec<u8>, Error> {
        Ok(parse::join::join(&self.parse(sources)?))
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
        Ok(lint::run(&Site::new(&document, &self.options), Scope::All))
    }

    pub(crate) fn parse(&self, sources: &[Source]) -> Result<Document, Error> {
        self.options.validate()?;
        if sources.iter().map(|source| source.bytes().len()).sum::<usize>() > MAX_SOURCE_LEN {
            let names: Vec<_> = sources.iter().map(Source::name).collect();
            return Err(Error::too_large(&names.join(" + ")));
        }
        Ok(Document::parse(sources, self.options.dialect))
    }
}

/// A table, and the warnings that compiling it gave.
#[derive(Clone, Debug)]
pub struct Compiled {
    table: Vec<u8>,
    warnings: Vec<Finding>,
}

impl Compiled {
    pub(crate) fn of(site: &Site<'_>, warnings: Vec<Finding>) -> Self {
        Self { table: pack::table(site), warnings }
    }

    /// The table, to store or send.
    pub fn table(&self) -> &[u8] {
        &self.table
    }

    /// The table, without a copy.
    pub fn into_table(self) -> Vec<u8> {
        self.table
    }

    /// The handle for all agents, or `None` if the [`agent`](Compiler::agent) option was set.
    pub fn robots(&self) -> Option<Robots<'_>> {
        core::robots(RELEASE, &self.table)
    }

    /// The handle for the one agent, or `None` if the [`agent`](Compiler::agent) option was not set.
    pub fn agent(&self) -> Option<Agent<'_>> {
        core::agent(RELEASE, &self.table)
    }

    /// Findings that mean a rule is lost or misread; empty with [`Lints::Allow`].
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }
}
