//! `robots build`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::compile::compile_site;
use crate::input::{self, is_dash, name_of};
use crate::options::Guarding;
use crate::output::{self, Output};
use crate::status::Status;
use crate::{files, generated, host};

/// Write an ES module, with its types, for the npm package
#[derive(clap::Args)]
#[command(after_help = "\
The module's default export is a guard, or with --agent that crawler's rules. Prints
`written|unchanged<TAB>bytes<TAB>path` for each output. After a failure, all files are as they were.

Examples:
  robots build robots.txt -o src/site.js --block ai-training
  robots build ai.txt rules.txt -o src/site.js --text public/robots.txt")]
pub struct Args {
    /// The robots.txt; with several, each group ends with its file
    #[arg(value_name = "FILE", required_unless_present = "block")]
    files: Vec<PathBuf>,
    /// Where to write the module, a .js or .mjs file; its types go beside it
    #[arg(short, long, value_name = "MODULE")]
    output: PathBuf,
    /// Also write the robots.txt to serve; a file with lines of its own is never replaced
    #[arg(long, value_name = "PATH")]
    text: Option<PathBuf>,
    #[command(flatten)]
    table: Guarding,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let types_path = match args.output.extension().and_then(|it| it.to_str()) {
        Some("js") => args.output.with_extension("d.ts"),
        Some("mjs") => args.output.with_extension("d.mts"),
        _ => bail!("the output is a module, so end its name in .js or .mjs"),
    };
    let compiler = args.table.compiler();
    let sources = input::sources(&args.files)?;
    let is_guard = compiler.options().agent.is_none();
    let table = BASE64_STANDARD.encode(compile_site(&compiler, &sources, is_guard)?);
    let class = if is_guard { "Guard" } else { "Agent" };
    let heading = generated::module_heading(&args.files);
    let module = format!(
        "{heading}\nimport {{ load{class} }} from \"robots-dfa\";\n\nexport default load{class}(\"{table}\");\n"
    );
    let types = format!(
        "{heading}\nimport type {{ {class} }} from \"robots-dfa\";\n\ndeclare const site: {class};\nexport default site;\n"
    );
    generated::check_module(&args.output)?;
    generated::check_module(&types_path)?;
    let text = match &args.text {
        Some(path) => generated::text(path, &compiler, &args.files, &sources)?,
        None => Vec::new(),
    };
    let mut outputs = vec![(&*args.output, module.as_bytes()), (&types_path, types.as_bytes())];
    outputs.extend(args.text.as_deref().map(|path| (path, &*text)));

    let paths = Vec::from_iter(outputs.iter().map(|&(path, _)| path));
    for path in paths.iter().filter(|path| !is_dash(path)) {
        host::create_folder(files::folder_of(path)).with_context(|| files::cannot_write(path))?;
    }
    files::check_outputs(&paths, &args.files)?;
    files::write(&outputs, out)?;
    if args.output.extension() == Some("js".as_ref())
        && is_in_commonjs(&files::target_of(&args.output)?)
    {
        output::warn(format_args!(
            "{} is an ES module in a package with \"type\": \"commonjs\", so Node cannot load it; \
             end its name in .mjs, or set \"type\": \"module\"",
            name_of(&args.output)
        ));
    }
    Ok(Status::Clean)
}

/// Node reads a .js file by the `type` of the nearest package.json.
fn is_in_commonjs(file: &Path) -> bool {
    let manifest =
        file.ancestors().skip(1).find_map(|folder| files::read(&folder.join("package.json")).ok());
    let text = String::from_utf8_lossy(manifest.as_deref().unwrap_or_default());
    serde_json::from_str::<Value>(text.trim_start_matches('\u{FEFF}'))
        .is_ok_and(|it| it["type"] == "commonjs")
}
