//! Replaces files in one step.

use std::fs;
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Error;

/// Gives `path` this content, or leaves it as it was. Returns whether it had to change.
pub fn write_if_changed(path: &Path, content: &[u8]) -> Result<bool, Error> {
    if let Ok(existing) = fs::metadata(path) {
        // A rename would put a file in the place of a device or a pipe.
        if !existing.is_file() {
            return Err(Error::io("write", path, "it is not a regular file"));
        }
        if existing.len() == content.len() as u64 && fs::read(path).is_ok_and(|old| old == content)
        {
            return Ok(false);
        }
    }
    let write = |mut file: AtomicWriteFile| file.write_all(content).and_then(|()| file.commit());
    AtomicWriteFile::open(path).and_then(write).map_err(|cause| Error::io("write", path, cause))?;
    Ok(true)
}
