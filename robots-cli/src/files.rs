//! Writes a command's files: all of them, or none.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use robots_build::internal::FileKind;

use crate::host::{self, Draft, FileId};
use crate::input::{is_dash, name_of};
use crate::output::Output;
use crate::stream::Stream;

/// How many symbolic links Linux follows.
const MAX_LINKS: usize = 40;

/// Refuses outputs that can't be written, or that would replace a source or each other.
pub fn check_outputs<'p>(
    outputs: &[&Path],
    sources: impl IntoIterator<Item = &'p PathBuf>,
) -> Result<()> {
    let mut earlier = Vec::new();
    for output in outputs {
        let target = if is_dash(output) {
            None
        } else {
            Some(target_of(output).with_context(|| cannot_write(output))?)
        };
        let file = existing(output, Stream::Output);
        let collides = |other: &(_, _)| other.0 == target || (file.is_some() && other.1 == file);
        ensure!(
            !earlier.iter().any(collides),
            "{} is given twice; the outputs need different paths",
            name_of(output)
        );
        earlier.push((target, file));
    }
    if earlier.iter().all(|(_, file)| file.is_none()) {
        return Ok(());
    }
    for source in sources.into_iter().filter_map(|source| existing(source, Stream::Input)) {
        if let Some(at) = earlier.iter().position(|(_, file)| file.as_ref() == Some(&source)) {
            bail!("{} is a source; write the output somewhere else", name_of(outputs[at]));
        }
    }
    Ok(())
}

/// Writes the outputs, of which one may be `-`. Otherwise it prints a line for each.
pub fn write(outputs: &[(&Path, &[u8])], out: &mut Output) -> Result<()> {
    let (piped, files): (Vec<_>, Vec<_>) = outputs.iter().partition(|(path, _)| is_dash(path));
    let (have_changed, replaced) = replace(&files)?;
    let mut print = || {
        if let [(_, content)] = piped[..] {
            out.write_all(content)?;
        } else {
            for ((path, content), has_changed) in files.iter().zip(&have_changed) {
                let outcome = if *has_changed { "written" } else { "unchanged" };
                writeln!(out, "{outcome}\t{}\t{}", content.len(), name_of(path))?;
            }
        }
        out.flush()
    };
    print().or_else(|cause| replaced.undo().and(Err(cause).context("cannot write standard output")))
}

/// Gives each file its content, and returns whether it had to change. A file that has the content
/// already is not touched, so no watcher fires. After a failure, all files are as they were.
pub fn replace(files: &[(&Path, &[u8])]) -> Result<(Vec<bool>, Replaced)> {
    host::without_interrupts(|| {
        let changes = files.iter().map(|&(path, content)| {
            Change::prepare(path, content).with_context(|| cannot_write(path))
        });
        let changes = changes.collect::<Result<Vec<_>>>()?;
        let have_changed = changes.iter().map(Option::is_some).collect();
        let mut done = Vec::new();
        for Change { target, old, draft } in changes.into_iter().flatten() {
            if let Err(cause) = draft.commit() {
                Replaced(done).put_back()?;
                return Err(cause).context(cannot_write(&target));
            }
            done.push((target, old));
        }
        Ok((have_changed, Replaced(done)))
    })
}

/// Files that have been replaced, each with what it held if it existed.
pub struct Replaced(Vec<(PathBuf, Option<Vec<u8>>)>);

impl Replaced {
    fn undo(self) -> Result<()> {
        host::without_interrupts(|| self.put_back())
    }

    fn put_back(self) -> Result<()> {
        self.0.into_iter().try_for_each(|(target, old)| restore(target, old))
    }
}

/// A file's new content, which is on the disk but not yet in the file's place.
struct Change {
    target: PathBuf,
    old: Option<Vec<u8>>,
    draft: Draft,
}

impl Change {
    fn prepare(path: &Path, content: &[u8]) -> Result<Option<Self>> {
        let target = target_of(path)?;
        let old = host::kind(&target).map(|_| read(&target)).transpose()?;
        if old.as_deref() == Some(content) {
            return Ok(None);
        }
        Ok(Some(Self { draft: Draft::write(&target, content)?, target, old }))
    }
}

fn restore(target: PathBuf, old: Option<Vec<u8>>) -> Result<()> {
    let restored = match old {
        Some(old) => Draft::write(&target, &old).and_then(Draft::commit),
        None => host::remove(&target),
    };
    restored.with_context(|| format!("cannot put {} back as it was", name_of(&target)))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    host::open(path)?.read_to_end(&mut content).map(|_| content)
}

/// The file that writing to `path` creates or replaces, spelt in one way. Symbolic links are
/// followed, also to a file that does not exist yet.
pub fn target_of(path: &Path) -> Result<PathBuf> {
    // A rename would put a file in the place of a device or a pipe.
    let is_other = matches!(host::kind(path), Some(FileKind::Folder | FileKind::Special));
    ensure!(!is_other, "it is not a regular file");
    let mut current = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `Path` overlooks a final `/` or `/.`, which makes the name that of a folder.
        let text = current.as_os_str().as_encoded_bytes();
        let name = current.file_name().filter(|name| text.ends_with(name.as_encoded_bytes()));
        let name = name.context("that names a folder")?;
        let folder = host::canonicalize(folder_of(&current))?;
        match host::read_link(&folder.join(name)) {
            Ok(linked) => current = folder.join(linked),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    bail!("its symbolic links form a loop")
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name_of(path))
}

/// The regular file at `path`, or the one that `-` stands for.
fn existing(path: &Path, dash: Stream) -> Option<FileId> {
    if is_dash(path) {
        return host::stream_id(dash);
    }
    (host::kind(path) == Some(FileKind::File)).then(|| host::file_id(path))?
}
