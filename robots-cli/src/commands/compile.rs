//! `robots compile`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use robots_build::internal::{SiteFile, SiteFolder, compile_batches};
use robots_build::{Compiler, Error, Source};

use crate::input::{self, is_dash};
use crate::options::Table;
use crate::output::{self, Output};
use crate::status::Status;
use crate::stream::Stream;
use crate::{files, generated, host};

/// Write the table that `from_bytes` loads
#[derive(clap::Args)]
#[command(after_help = "\
Prints `written|unchanged<TAB>bytes<TAB>path` for each output. A file is replaced in one step,
and only if its content changes. After a failure, all files are as they were.

Examples:
  robots compile robots.txt -o site.rdfa
  robots compile robots.txt -o me.rdfa --agent sensorbot --no-prefilter --origin https://example.com
  robots compile ai.txt rules.txt -o site.rdfa --text public/robots.txt
  robots compile --sites sites -o sites.rdfa --agent sensorbot --layout small --lints allow")]
pub struct Args {
    /// The robots.txt; with several, each group ends with its file
    #[arg(value_name = "FILE", required_unless_present_any = ["sites", "block"])]
    files: Vec<PathBuf>,
    /// Compile a folder with HOST.txt or HOST/robots.txt for each site, for `Sites::from_bytes`
    #[arg(long, value_name = "DIR", conflicts_with_all = ["files", "text", "guard"])]
    sites: Option<PathBuf>,
    /// Compile a table for `Guard::from_bytes`
    #[arg(long)]
    guard: bool,
    /// Where to write the table; `-` is standard output
    #[arg(short, long, value_name = "TABLE")]
    output: PathBuf,
    /// Also write one robots.txt that means the same as all the files, for serving
    #[arg(long, value_name = "PATH")]
    text: Option<PathBuf>,
    #[command(flatten)]
    table: Table,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let sites = args.sites.as_deref().map(list_sites).transpose()?;
    let outputs = Vec::from_iter([&*args.output].into_iter().chain(args.text.as_deref()));
    let site_files = sites.iter().flat_map(|folder| &folder.files).map(|file| &file.path);
    files::check_outputs(&outputs, args.files.iter().chain(site_files))?;
    generated::check_table(&args.output)?;
    let is_shown = is_dash(&args.output) && host::is_terminal(Stream::Output);
    ensure!(!is_shown, "a table is binary; redirect standard output, or give a path");

    let compiler = args.table.compiler();
    let contents = match &sites {
        Some(folder) => vec![compile_sites(&compiler, folder)?],
        None => {
            let sources = input::sources(&args.files)?;
            let table = compile_site(&compiler, &sources, args.guard)?;
            match &args.text {
                Some(path) => vec![table, generated::text(path, &compiler, &args.files, &sources)?],
                None => vec![table],
            }
        }
    };
    files::write(
        &Vec::from_iter(outputs.into_iter().zip(contents.iter().map(Vec::as_slice))),
        out,
    )?;
    Ok(Status::Clean)
}

/// The table of one site, after its warnings have been shown.
pub fn compile_site(compiler: &Compiler, sources: &[Source], is_guard: bool) -> Result<Vec<u8>> {
    let compiled = match is_guard {
        true => compiler.clone().built_in().compile_guard(sources)?,
        false => compiler.compile_built_in(sources)?,
    };
    output::mention(&compiled);
    Ok(compiled.into_table())
}

fn list_sites(folder: &Path) -> Result<SiteFolder, Error> {
    let names = host::list(folder).map_err(|cause| Error::io("read", folder, cause))?;
    SiteFolder::of(folder, names, host::kind)
}

fn compile_sites(compiler: &Compiler, folder: &SiteFolder) -> Result<Vec<u8>> {
    let workers = host::Workers::new(folder.files.len());
    let compiled = compile_batches(compiler, folder, move |batch, compiler| {
        workers.map(batch, |SiteFile { path, .. }| {
            let file = host::open(path).map_err(|cause| Error::io("read", path, cause))?;
            compiler.compile_all(&[Source::from_reader(path.to_string_lossy(), file)?])
        })
    })?;
    compiled.notices().iter().for_each(output::warn);
    output::mention_findings(compiled.warnings());
    Ok(compiled.into_table())
}
