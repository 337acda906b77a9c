//! The compiler's errors.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use crate::lint::Finding;
use crate::lint::render::summary_of_failure;
use crate::text::visible;

/// Why the compiler gave up. Its message names the cause.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    findings: Vec<Finding>,
    /// The I/O error is never changed, so a panic can't leave it broken. Saying so keeps `Error`
    /// unwind-safe.
    cause: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The source is longer than [the limit](crate::MAX_SOURCE_LEN).
    TooLarge,
    /// An option has a value that it can't take.
    InvalidOption,
    /// Lints are denied, or are errors in the file of a guard. See [`Error::findings`].
    Denied,
    /// A folder of sites is empty, has a name that is not a host, or has one origin twice.
    InvalidSites,
    /// A source of a build is not a robots.txt at all, or a file in a folder of sites is compressed.
    WrongContent,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), findings: Vec::new(), cause: None }
    }

    #[doc(hidden)]
    pub fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        let path = visible(path.as_os_str().as_encoded_bytes());
        let error = Self::new(ErrorKind::Io, format!("cannot {action} {path}: {cause}"));
        Self { cause: Some(Arc::new(AssertUnwindSafe(cause))), ..error }
    }

    pub(crate) fn too_large(what: &str, limit: usize) -> Self {
        let limit = match limit % (1 << 20) {
            0 if limit > 0 => format!("{} MiB ({limit} bytes)", limit >> 20),
            _ => format!("{limit} bytes"),
        };
        let message = format!("{} is larger than the limit of {limit}", visible(what));
        Self::new(ErrorKind::TooLarge, message)
    }

    /// `sources` names the files that were compiled.
    pub(crate) fn from_compiler(cause: &robots_compile::Error, sources: &str) -> Self {
        use robots_compile::Error as Cause;
        let kind = match cause {
            Cause::TooLarge { limit } => return Self::too_large(sources, *limit),
            Cause::InvalidOption { .. } => ErrorKind::InvalidOption,
            Cause::TooManySites | Cause::TooManyWildcards { .. } => ErrorKind::TooLarge,
            Cause::CompressedSite { .. } => ErrorKind::WrongContent,
            _ => ErrorKind::InvalidSites,
        };
        Self::new(kind, cause.to_string())
    }

    pub(crate) fn denied(why: &str, findings: Vec<Finding>) -> Self {
        let message = format!(
            "{why}; fix the file, or set `lints` to `warn` or `allow`\n{}",
            summary_of_failure(&findings)
        );
        Self { kind: ErrorKind::Denied, message, findings, cause: None }
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The findings behind [`ErrorKind::Denied`]; otherwise empty.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// This prints the plain message, because `Debug` is what a build script's `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    /// The [`io::Error`] behind a file that could not be read or written.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.cause.as_ref()?.0)
    }
}

/// This lets `?` take the errors of a [`SitesBuilder`](crate::SitesBuilder).
impl From<robots_compile::Error> for Error {
    fn from(cause: robots_compile::Error) -> Self {
        Self::from_compiler(&cause, "the robots.txt")
    }
}
