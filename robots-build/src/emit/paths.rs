//! What Cargo and the program are told about the paths of a build's files.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{env, fs, io};

use crate::error::Error;

/// Whether this build script has told Cargo to watch a path.
static HAS_WATCHED: AtomicBool = AtomicBool::new(false);
/// Whether it has read a file that it wrote itself.
static HAS_GENERATED: AtomicBool = AtomicBool::new(false);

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

/// Has Cargo run the build script again when the content of `path` may have changed.
pub fn watch(path: &Path) -> Result<(), Error> {
    let had_both = HAS_WATCHED.load(Relaxed) && HAS_GENERATED.load(Relaxed);
    if within("OUT_DIR", path).is_some() {
        // Each run writes this file anew, so watching it would make every build run the script again.
        HAS_GENERATED.store(true, Relaxed);
    } else {
        HAS_WATCHED.store(true, Relaxed);
        print_directive(path)?;
    }
    // The file's template is not known here. By default Cargo watches the whole package, but the first
    // directive ends that.
    if !had_both && HAS_WATCHED.load(Relaxed) && HAS_GENERATED.load(Relaxed) {
        watch_package()?;
    }
    Ok(())
}

/// Watches all that the package has, except for hidden files and for what Cargo itself writes.
fn watch_package() -> Result<(), Error> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let unreadable = |cause| Error::io("read", &package, cause);
    for entry in fs::read_dir(&package).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_output = out_dir.starts_with(&path) || path.join("CACHEDIR.TAG").exists();
        // Cargo takes a broken link for a file that has changed.
        if !is_hidden && !is_output && path.exists() {
            print_directive(&path)?;
        }
    }
    Ok(())
}

fn print_directive(path: &Path) -> Result<(), Error> {
    // Cargo takes a line of UTF-8 and trims it, so it would misread any other path.
    let text = path.to_str().filter(|text| !text.contains(['\n', '\r']) && text.trim() == *text);
    let unwatchable =
        || Error::io("watch", path, io::Error::other("Cargo's directives can't hold that path"));
    println!("cargo::rerun-if-changed={}", text.ok_or_else(unwatchable)?);
    Ok(())
}
