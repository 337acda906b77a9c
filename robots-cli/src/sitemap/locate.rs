//! Finds the file that the address of a sitemap stands for.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use percent_encoding::percent_decode;
use robots_build::Dialect;
use robots_build::internal::FileKind;
use robots_compile::internal::text::excerpt;

use super::file::host_of;
use crate::{files, host, input};

/// [`beside`] tries a path once for each of its segments, so this bounds its work.
const MAX_SEGMENTS: usize = 32;

/// The names in the path of an address. It is `None` if they could lead out of a folder.
type Segments = Option<Vec<String>>;

/// The file of each address, if there is one at exactly its path under the site's `root`.
pub fn under_root(root: &Path, addresses: &[Vec<u8>]) -> Result<Vec<Option<PathBuf>>> {
    Ok(segments_of_each(addresses)?.iter().map(|path| file_at(root, path, 0)).collect())
}

/// The same for the addresses that `index` lists, where the site's root is not known.
///
/// The folder of the index may lie below that root. It is one folder of the site, so every address must
/// lose the same first segments.
pub fn beside(index: &Path, addresses: &[Vec<u8>]) -> Result<Vec<Option<PathBuf>>> {
    let paths = segments_of_each(addresses)?;
    let first_host = addresses.first().and_then(|address| host_of(address));
    let on_that_host = paths.iter().zip(addresses).filter(|(_, it)| host_of(it) == first_host);
    let folders = Vec::from_iter(on_that_host.map(|(path, _)| folders_of(path)));
    let first = folders.first().copied().unwrap_or_default();
    let is_shared = |&at: &usize| folders.iter().all(|path| path.get(at) == first.get(at));
    let shared = (0..first.len()).take_while(is_shared).count();

    let is_child =
        |file: &PathBuf| !input::is_dash(index) && host::file_id(file) != host::file_id(index);
    let find = |skipped: usize| {
        let files = paths.iter().map(|path| file_at(files::folder_of(index), path, skipped));
        Vec::from_iter(files.map(|file| file.filter(is_child)))
    };
    let missing = |files: &Vec<Option<PathBuf>>| files.iter().filter(|it| it.is_none()).count();
    Ok((0..=shared).map(find).min_by_key(missing).unwrap_or_default())
}

fn folders_of(path: &Segments) -> &[String] {
    path.as_ref().and_then(|path| path.split_last()).map_or(&[], |(_, folders)| folders)
}

fn file_at(folder: &Path, path: &Segments, skipped: usize) -> Option<PathBuf> {
    let file = folder.join(path.as_ref()?.get(skipped..)?.join("/"));
    (host::kind(&file) == Some(FileKind::File)).then_some(file)
}

fn segments_of_each(addresses: &[Vec<u8>]) -> Result<Vec<Segments>> {
    let checked = |address: &Vec<u8>| {
        let path = segments(address);
        ensure!(
            path.as_ref().is_none_or(|path| path.len() <= MAX_SEGMENTS),
            "the sitemap at {} has more than the limit of {MAX_SEGMENTS} segments in its path; \
             give its file to --sitemap",
            excerpt(address)
        );
        Ok(path)
    };
    addresses.iter().map(checked).collect()
}

fn segments(address: &[u8]) -> Segments {
    let path = Vec::from_iter(robots_core::internal::Path::of(address, Dialect::Google).start());
    let path = percent_decode(&path).decode_utf8().ok()?;
    let is_name = |it: &&str| !["", ".", ".."].contains(it) && !it.contains(['\\', ':']);
    path.split('/').skip(1).map(|it| Some(it).filter(is_name).map(String::from)).collect()
}
