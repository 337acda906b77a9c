//! A robots.txt and its name.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use robots_compile::MAX_SOURCE_LEN;

use crate::error::Error;

/// The bytes of a robots.txt, and the name that messages give it.
#[derive(Clone)]
pub struct Source {
    name: String,
    bytes: Vec<u8>,
}

impl Source {
    /// A source that is already in memory.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it can't be read, or is longer than [`MAX_SOURCE_LEN`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|cause| Error::io("read", path, cause))?;
        Self::from_reader(path.to_string_lossy(), file)
    }

    /// Reads a stream, and stops at the limit even if the stream never ends.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn from_reader(name: impl Into<String>, reader: impl Read) -> Result<Self, Error> {
        let name = name.into();
        let mut bytes = Vec::new();
        match reader.take(MAX_SOURCE_LEN as u64 + 1).read_to_end(&mut bytes) {
            Err(cause) => Err(Error::io("read", name.as_ref(), cause)),
            Ok(len) if len > MAX_SOURCE_LEN => Err(Error::too_large(&name, MAX_SOURCE_LEN)),
            Ok(_) => Ok(Self { name, bytes }),
        }
    }

    /// The same bytes under another name.
    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).field("len", &self.bytes.len()).finish()
    }
}
