//! Compiles a folder of sites into one table.

use std::fmt;
use std::path::Path;

use robots_compile::{Notice, SitesBuilder};
use robots_core::Sites;
use robots_core::internal::{self as core, RELEASE};

use crate::compiled::Compiled;
use crate::compiler::Compiler;
use crate::error::{Error, ErrorKind};
use crate::lint::Finding;
use crate::site_folder::{SiteFile, SiteFolder};
use crate::source::Source;

/// A million sites have millions of findings, so only this many are kept, and as many notices.
const MAX_REMARKS: usize = 1000;

/// A batch has enough sites to keep every core busy, and few enough that their tables take little memory.
const SITES_AT_ONCE: usize = 2048;

/// A table of many sites, and the warnings that compiling it gave.
#[derive(Clone)]
pub struct CompiledSites {
    table: Vec<u8>,
    warnings: Vec<Finding>,
    notices: Vec<Notice>,
}

impl CompiledSites {
    /// The table, to store or send.
    pub fn table(&self) -> &[u8] {
        &self.table
    }

    /// The table, without a copy.
    pub fn into_table(self) -> Vec<u8> {
        self.table
    }

    /// The handle.
    pub fn sites(&self) -> Sites<'_> {
        core::sites(RELEASE, &self.table).expect("the builder writes a table of sites")
    }

    /// The first 1,000 findings that mean a rule is lost or misread.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// The first 1,000 different [notices](Compiled::notices).
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

impl Compiler {
    /// Compiles a folder that has `HOST.txt` or `HOST/robots.txt` for each site.
    ///
    /// A name means https. `http+HOST` means http, and `HOST+PORT` or `HOST:PORT` another port.
    /// Hidden files and those that don't end in `.txt` are skipped.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile) for each site; if the folder has no site, a name that is not a host,
    /// a compressed file or two files for one origin; and if the `origin` option is set.
    pub fn compile_sites(&self, folder: impl AsRef<Path>) -> Result<CompiledSites, Error> {
        compile_batches(self, &SiteFolder::read(folder.as_ref())?, |batch, compiler| {
            batch.iter().map(|file| compiler.compile_all(&[Source::read(&file.path)?])).collect()
        })
    }
}

/// Hands `files` to `each` a batch at a time, with the compiler for them, so
/// that a caller can spread the work over threads.
pub fn compile_batches(
    compiler: &Compiler,
    SiteFolder { files, notices }: &SiteFolder,
    mut each: impl FnMut(&[SiteFile], &Compiler) -> Vec<Result<Compiled, Error>>,
) -> Result<CompiledSites, Error> {
    if compiler.options().origin.is_some() {
        let message = "`origin` does not go with `sites`: each site's name gives its origin";
        return Err(Error::new(ErrorKind::InvalidOption, message));
    }
    let mut builder = SitesBuilder::new(compiler.clone());
    let compiler = Compiler { inner: builder.compiler().clone(), ..compiler.clone() };
    let tables = files.chunks(SITES_AT_ONCE).flat_map(|batch| each(batch, &compiler));
    let mut warnings = Vec::new();
    let mut notices = Vec::from_iter(notices.iter().take(MAX_REMARKS).cloned());
    for (file, compiled) in files.iter().zip(tables) {
        let compiled = compiled?;
        builder.add_compiled(&file.origin, &compiled)?;
        warnings.extend(compiled.warnings().iter().take(MAX_REMARKS - warnings.len()).cloned());
        // Many sites serve an empty file, so here an empty file does not suggest a failed copy.
        for notice in
            compiled.notices().iter().filter(|notice| !matches!(notice, Notice::EmptyFile { .. }))
        {
            if notices.len() < MAX_REMARKS && !notices.contains(notice) {
                notices.push(notice.clone());
            }
        }
    }
    Ok(CompiledSites { table: builder.finish()?, warnings, notices })
}

impl fmt::Debug for CompiledSites {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompiledSites")
            .field("sites", &self.sites().len())
            .field("table_len", &self.table.len())
            .finish_non_exhaustive()
    }
}
