//! The build.rs helper.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use robots_compile::Notice;

use super::rust::{Handle, expression};
use crate::compiled::Compiled;
use crate::compiler::Compiler;
use crate::error::{Error, ErrorKind};
use crate::lint::Finding;
use crate::lint::render::summary;
use crate::source::Source;
use crate::text::visible;

impl Compiler {
    /// In a build script, compiles the file at `path` for `include_robots!(name)`.
    ///
    /// Cargo reruns the script when the file changes, and shows lints as warnings. The layout is
    /// [`Dfa`](crate::Layout::Dfa) unless one is set.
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
    /// if the file is no robots.txt at all, such as the error page of a failed download.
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
        let output = Output::new(name)?;
        let sources = watch_and_read(paths)?;
        let compiled = self.compile_built_in(&sources)?;
        output.write_compiled(Handle::of(&compiled), &compiled, &self.join(&sources)?)
    }

    /// As [`build_all`](Self::build_all), for a `Dfa`. See [`compile_dfa`](Self::compile_dfa).
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build) and [`compile_dfa`](Self::compile_dfa).
    pub fn build_dfa(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        name: &str,
    ) -> Result<(), Error> {
        let (output, sources) = (Output::new(name)?, watch_and_read(paths)?);
        output.write_compiled(Handle::Dfa, &self.compile_dfa(&sources)?, &self.join(&sources)?)
    }

    /// As [`build_all`](Self::build_all), for a `Guard`. See [`compile_guard`](Self::compile_guard).
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build), and if the `agent` option is set.
    pub fn build_guard(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        name: &str,
    ) -> Result<(), Error> {
        let output = Output::new(name)?;
        let compiled = self.clone().built_in().compile_guard(&watch_and_read(paths)?)?;
        output.write_compiled(
            Handle::Guard,
            &compiled,
            compiled.guard().map_or(&[], |guard| guard.text()),
        )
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
        watch(folder.as_ref())?;
        let compiled = self.compile_sites(folder)?;
        warn(compiled.warnings(), compiled.notices());
        output.write_code(Handle::Sites, compiled.table())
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
            let message = format!("`{}` is not valid for `name`: {expected}", visible(name));
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        let folder = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Error::new(ErrorKind::Io, "OUT_DIR is not set: outside a build script, use `compile`")
        })?;
        Ok(Self { folder, name })
    }

    fn write_compiled(
        &self,
        handle: Handle,
        compiled: &Compiled,
        text: &[u8],
    ) -> Result<(), Error> {
        warn(compiled.warnings(), compiled.notices());
        self.write("txt", text)?;
        self.write_code(handle, compiled.table())
    }

    fn write_code(&self, handle: Handle, table: &[u8]) -> Result<(), Error> {
        self.write("rs", expression(handle, table).as_bytes())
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

fn watch_and_read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Source>, Error> {
    paths.into_iter().map(|path| watch(path.as_ref()).and_then(|()| Source::read(path))).collect()
}

fn watch(path: &Path) -> Result<(), Error> {
    // Cargo takes a line of UTF-8 and trims it; any other path would be misread.
    let text = path.to_str().filter(|text| !text.contains(['\n', '\r']) && text.trim() == *text);
    let unwatchable =
        || Error::io("watch", path, io::Error::other("Cargo's directives can't hold that path"));
    println!("cargo::rerun-if-changed={}", text.ok_or_else(unwatchable)?);
    Ok(())
}
