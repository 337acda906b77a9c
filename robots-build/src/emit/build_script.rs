//! The build.rs helper.

use std::path::{Path, PathBuf};
use std::{env, fs};

use robots_compile::Notice;
use robots_compile::internal::options::Product;

use super::paths::{portable_name, watch};
use super::rust::{Embedded, embed, embed_sites};
use crate::compiler::Compiler;
use crate::error::{Error, ErrorKind};
use crate::lint::Finding;
use crate::lint::render::summary;
use crate::source::Source;
use crate::text::excerpt;

impl Compiler {
    /// Names the files and folders from which a build script makes its robots.txt in `OUT_DIR`.
    ///
    /// Cargo then reruns the script when one of them changes. Without this, it reruns such a script on
    /// every build, and shows a warning. Each call adds to the earlier ones. If the text is in the script
    /// itself, name `build.rs`.
    ///
    /// ```no_run
    /// let path = format!("{}/robots.txt", std::env::var("OUT_DIR")?);
    /// let template = std::fs::read_to_string("robots.in")?;
    /// std::fs::write(&path, template.replace("@HOST@", "example.com"))?;
    /// robots_build::Compiler::new().generated_from(["robots.in"]).build(&path, "site")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generated_from(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.generated_from.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// In a build script, compiles the file at `path` for `include_robots!(name)`.
    ///
    /// Cargo reruns the script when the file changes, and shows lints as warnings. For a file that the
    /// script itself writes into `OUT_DIR`, see [`generated_from`](Self::generated_from).
    ///
    /// Unless a layout is set, it is [`Dfa`](crate::Layout::Dfa). A microcontroller gets
    /// [`Small`](crate::Layout::Small) in place of a large DFA.
    ///
    /// ```no_run
    /// robots_build::Compiler::new().build("robots.txt", "site")?;
    /// # Ok::<(), robots_build::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile); if a file can't be read or written; outside a build script;
    /// and if `name` has anything but letters, digits, `_`, `-` and `.`. Unless lints are allowed, also
    /// if the file is not a robots.txt at all, such as the error page of a failed download.
    pub fn build(&self, path: impl AsRef<Path>, name: &str) -> Result<(), Error> {
        self.build_all([path], name)
    }

    /// As [`build`](Self::build), for several files whose groups end with their file.
    /// `include_robots_txt!(name)` gives their [joined](Self::join) text.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_all(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        name: &str,
    ) -> Result<(), Error> {
        self.build_product(Product::Table, paths, name)
    }

    /// As [`build_all`](Self::build_all), for a `Dfa`. See [`compile_dfa`](Self::compile_dfa).
    ///
    /// ```no_run
    /// robots_build::Compiler::new().agent("sensorbot").build_dfa(["robots.txt"], "rules")?;
    /// # Ok::<(), robots_build::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build) and [`compile_dfa`](Self::compile_dfa).
    pub fn build_dfa(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        name: &str,
    ) -> Result<(), Error> {
        self.build_product(Product::Dfa, paths, name)
    }

    /// As [`build_all`](Self::build_all), for a `Guard`. See [`compile_guard`](Self::compile_guard).
    ///
    /// ```no_run
    /// robots_build::Compiler::new().build_guard(["robots.txt"], "guard")?;
    /// # Ok::<(), robots_build::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build), and if the `agent` option is set.
    pub fn build_guard(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        name: &str,
    ) -> Result<(), Error> {
        self.build_product(Product::Guard, paths, name)
    }

    /// As [`build`](Self::build), for the `Sites` in a folder. See
    /// [`compile_sites`](Self::compile_sites).
    ///
    /// Cargo also reruns the script when a file is added to the folder or removed from it.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build) and [`compile_sites`](Self::compile_sites).
    pub fn build_sites(&self, folder: impl AsRef<Path>, name: &str) -> Result<(), Error> {
        let output = Output::new(name)?;
        let compiled = self.after_watching(&[&folder])?.compile_sites(folder)?;
        warn(compiled.warnings(), compiled.notices());
        output.write("rs", embed_sites(compiled.table()).as_bytes())
    }

    fn build_product(
        &self,
        product: Product,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        name: &str,
    ) -> Result<(), Error> {
        let output = Output::new(name)?;
        let paths = Vec::from_iter(paths);
        let compiler = self.after_watching(&paths)?;
        let sources = paths.iter().map(|path| read(path.as_ref()));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let Embedded { compiled, code } = embed(&compiler, product, &sources)?;
        warn(compiled.warnings(), compiled.notices());
        output.write("txt", &self.join(&sources)?)?;
        output.write("rs", code.as_bytes())
    }

    /// Tells Cargo what to watch. Returns the compiler without `generated_from`, which has had its effect.
    fn after_watching(&self, sources: &[impl AsRef<Path>]) -> Result<Self, Error> {
        watch(sources, &self.generated_from)?;
        Ok(Self { generated_from: Vec::new(), ..self.clone() })
    }
}

/// Where the files for `include_robots!` and `include_robots_txt!` go.
struct Output<'n> {
    folder: PathBuf,
    name: &'n str,
}

impl<'n> Output<'n> {
    fn new(name: &'n str) -> Result<Self, Error> {
        let is_plain = |character: char| character.is_alphanumeric() || "_-.".contains(character);
        if name.is_empty() || !name.chars().all(is_plain) {
            let expected = "use letters, digits, `_`, `-` and `.`";
            let message = format!("`{}` is not valid for `name`: {expected}", excerpt(name));
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        let folder = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Error::new(ErrorKind::Io, "OUT_DIR is not set: outside a build script, use `compile`")
        })?;
        Ok(Self { folder, name })
    }

    fn write(&self, extension: &str, content: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(format!("{}.robots.{extension}", self.name));
        fs::write(&path, content).map_err(|cause| Error::io("write", &path, cause))
    }
}

/// Neither a summary nor a notice has control characters, so each line stays one directive.
fn warn(findings: &[Finding], notices: &[Notice]) {
    summary(findings).lines().for_each(|line| println!("cargo::warning={line}"));
    notices.iter().for_each(|notice| println!("cargo::warning={notice}"));
    if !findings.is_empty() {
        println!("cargo::warning=to silence these, call `.lints(Lints::Allow)` in build.rs");
    }
}

fn read(path: &Path) -> Result<Source, Error> {
    Ok(Source::read(path)?.renamed(portable_name(path)))
}
