//! The files and the streams of an operating system. `node.rs` has the same items for wasm.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use robots_build::internal::FileKind;
use same_file::Handle;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

use crate::stream::Stream;

pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(Box::new(File::open(path)?))
}

pub(crate) fn kind(path: &Path) -> Option<FileKind> {
    FileKind::of(path)
}

pub(crate) fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.permissions().readonly())
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}

pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

pub(crate) fn read_link(path: &Path) -> io::Result<PathBuf> {
    fs::read_link(path)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// The identity of a file. It is equal for two names of one file.
pub(crate) type FileId = Handle;

/// `path` must be a regular file, because opening a pipe would disturb it.
pub(crate) fn file_id(path: &Path) -> Option<FileId> {
    Handle::from_path(path).ok()
}

/// The regular file that a stream is redirected to or from.
pub(crate) fn stream_id(stream: Stream) -> Option<FileId> {
    let handle = if stream == Stream::Input { Handle::stdin() } else { Handle::stdout() };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file()))
}

/// New content beside its file, with that file's owner and mode. Dropping it deletes it.
pub(crate) struct Draft(AtomicWriteFile);

impl Draft {
    pub fn write(target: &Path, content: &[u8]) -> io::Result<Self> {
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(content).map(|()| Self(file))
    }

    /// Puts it in the file's place, in one step.
    pub fn commit(self) -> io::Result<()> {
        self.0.commit()
    }
}

/// Runs `work` to its end, and only then lets a signal end the program, so that no draft is left behind.
pub(crate) fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    static STATE: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let is_idle = Arc::new(AtomicBool::new(true));
        let pending = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&is_idle))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize))
                .expect("a program may handle these signals");
        }
        (is_idle, pending)
    });
    let (is_idle, pending) = &*STATE;
    is_idle.store(false, SeqCst);
    let result = work();
    is_idle.store(true, SeqCst);
    if let signal @ 1.. = pending.load(SeqCst) {
        emulate_default_handler(signal as i32).expect("the signal is a known one");
    }
    result
}

/// Works through items on all cores. It draws its bar only on a terminal.
pub(crate) struct Workers(ProgressBar);

impl Workers {
    pub fn new(items: usize) -> Self {
        Self(ProgressBar::new(items as u64).with_finish(ProgressFinish::AndClear))
    }

    pub fn map<T: Sync, R: Send>(
        &self,
        batch: &[T],
        work: impl Fn(&T) -> R + Sync + Send,
    ) -> Vec<R> {
        self.0.inc(batch.len() as u64);
        batch.par_iter().map(work).collect()
    }
}

pub(crate) fn is_terminal(stream: Stream) -> bool {
    if stream == Stream::Input { io::stdin().is_terminal() } else { io::stdout().is_terminal() }
}

pub(crate) fn stdin() -> Box<dyn Read> {
    Box::new(io::stdin().lock())
}

pub(crate) fn stdout() -> Box<dyn Write> {
    Box::new(io::stdout().lock())
}

/// It takes ANSI colours, and passes them on in the form that the terminal takes, if any.
pub(crate) fn styled_stdout() -> Box<dyn Write> {
    Box::new(anstream::stdout())
}

pub(crate) fn styled_stderr() -> Box<dyn Write> {
    Box::new(anstream::stderr())
}
