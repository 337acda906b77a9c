//! What Cargo and the program are told about the paths of a build's files.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, fs, io};

use crate::error::Error;
use crate::text::visible;

/// The name of a file as a table or a message has it. It is the same in every checkout.
///
/// An absolute path is made relative to `OUT_DIR` or to the package. Of any other, only the last part is kept.
pub fn portable_name(path: &Path) -> String {
    if path.is_relative() {
        return path.to_string_lossy().into_owned();
    }
    let relative = ["OUT_DIR", "CARGO_MANIFEST_DIR"].into_iter().find_map(|it| within(it, path));
    let relative = relative.unwrap_or_else(|| path.file_name().unwrap_or_default().into());
    Vec::from_iter(relative.iter().map(|part| part.to_string_lossy())).join("/")
}

/// `path` from the folder on that the environment's `variable` names, if it starts there.
fn within(variable: &str, path: &Path) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os(variable)?);
    let strip = |path: &Path, folder: &Path| path.strip_prefix(folder).ok().map(Path::to_owned);
    strip(path, &folder).or_else(|| strip(&path.canonicalize().ok()?, &folder.canonicalize().ok()?))
}

/// Has Cargo run the build script again when the content of `sources` may have changed. Those in
/// `OUT_DIR` are made from `inputs`, if the script has named any.
pub fn watch(sources: &[impl AsRef<Path>], inputs: &[PathBuf]) -> Result<(), Error> {
    for input in inputs {
        watch_one(input)?;
        // A misspelt name would leave the real input unwatched.
        fs::metadata(input).map_err(|cause| Error::io("watch", input, cause))?;
    }
    let sources = sources.iter().map(AsRef::as_ref);
    sources.filter(|source| inputs.is_empty() || !is_generated(source)).try_for_each(watch_one)
}

fn is_generated(path: &Path) -> bool {
    within("OUT_DIR", path).is_some()
}

fn watch_one(path: &Path) -> Result<(), Error> {
    if !is_generated(path) {
        return print_directive(path);
    }
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        println!(
            "cargo::warning=this script reruns on every build, because Cargo does not know what {} in \
             OUT_DIR is made from; name its inputs with `Compiler::generated_from`",
            visible(portable_name(path))
        );
    });
    // Cargo always reruns a script that watches a missing file. Watching the generated file would not do,
    // because a script may leave that alone when its content is the same.
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    print_directive(&out_dir.join("robots-build-never-writes-this"))
}

fn print_directive(path: &Path) -> Result<(), Error> {
    // Cargo takes a line of UTF-8 and trims it, so it would misread any other path.
    let text = path.to_str().filter(|text| !text.contains(['\n', '\r']) && text.trim() == *text);
    let unwatchable =
        || Error::io("watch", path, io::Error::other("Cargo's directives can't hold that path"));
    println!("cargo::rerun-if-changed={}", text.ok_or_else(unwatchable)?);
    Ok(())
}
