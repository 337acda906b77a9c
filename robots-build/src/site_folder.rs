//! A folder with the robots.txt of many sites, each named for its origin.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use robots_compile::Notice;
use robots_core::internal::Origin;

use crate::error::{Error, ErrorKind};
use crate::text::visible;

/// The robots.txt of one site.
#[derive(Debug)]
pub struct SiteFile {
    /// The site, as `scheme://host[:port]`.
    pub origin: String,
    /// Its file.
    pub path: PathBuf,
}

/// What a folder of sites has.
#[derive(Debug, Default)]
pub struct SiteFolder {
    /// In the order of their origins.
    pub files: Vec<SiteFile>,
    /// A notice for each file whose name leaves a doubt whether it is a site's.
    pub notices: Vec<Notice>,
}

/// Files that people keep beside others, whatever their case.
const NOTES: [&str; 7] = ["readme", "license", "licence", "notice", "notes", "changelog", "todo"];

/// What a path leads to, through any symbolic links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A pipe or a device.
    Special,
    /// A symbolic link to nothing.
    BrokenLink,
}

impl FileKind {
    /// `None` if there is nothing at `path`.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match fs::metadata(path) {
            Ok(found) if found.is_file() => Self::File,
            Ok(found) if found.is_dir() => Self::Folder,
            Ok(_) => Self::Special,
            Err(_) => path.symlink_metadata().map(|_| Self::BrokenLink).ok()?,
        })
    }
}

impl SiteFolder {
    /// The sites in `folder`.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let names =
            fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.file_name())).collect());
        Self::of(folder, names.map_err(|cause| Error::io("read", folder, cause))?, FileKind::of)
    }

    /// The sites among the `names` in `folder`, for a caller that has its own way to the files.
    pub fn of(
        folder: &Path,
        names: Vec<OsString>,
        kind_of: impl Fn(&Path) -> Option<FileKind>,
    ) -> Result<Self, Error> {
        let mut sites = Vec::new();
        let mut notices = Vec::new();
        for name in BTreeSet::from_iter(names) {
            let mut path = folder.join(&name);
            let name = name.to_string_lossy();
            let mut kind = kind_of(&path);
            let site = if name.starts_with('.') {
                None
            } else if kind == Some(FileKind::Folder) {
                path.push("robots.txt");
                kind = kind_of(&path);
                kind.map(|_| &*name)
            } else {
                name.rsplit_once('.')
                    .filter(|(_, end)| end.eq_ignore_ascii_case("txt"))
                    .map(|it| it.0)
            };
            if let Some(site) = site {
                // Opening a pipe or a device would wait for ever.
                if matches!(kind, Some(FileKind::Special | FileKind::Folder)) {
                    return Err(invalid(&path, "is not a regular file"));
                }
                let file = path.to_string_lossy().into_owned();
                let lower = site.to_ascii_lowercase();
                if !site.contains(['.', '+', ':']) && !["localhost", "robots"].contains(&&*lower) {
                    if NOTES.contains(&&*lower) || !site.contains(|it: char| it.is_lowercase()) {
                        notices.push(Notice::SkippedFile { file });
                        continue;
                    }
                    notices.push(Notice::OddHost { file, host: lower });
                }
                let help =
                    "is not named for a site; name it like example.com.txt, with the host in ASCII";
                sites.push(SiteFile {
                    origin: origin_of(site).ok_or_else(|| invalid(&path, help))?,
                    path,
                });
            }
        }
        sites.sort_unstable_by(|a, b| (&a.origin, &a.path).cmp(&(&b.origin, &b.path)));
        if let Some([first, second]) =
            sites.windows(2).find(|pair| pair[0].origin == pair[1].origin)
        {
            let other = visible(second.path.as_os_str().as_encoded_bytes());
            return Err(invalid(
                &first.path,
                &format!("and {other} are both for {}", first.origin),
            ));
        }
        if sites.is_empty() {
            return Err(invalid(folder, "has no site; add HOST.txt or HOST/robots.txt"));
        }
        Ok(Self { files: sites, notices })
    }
}

/// Windows has no `:` in names, so `+` stands for it: `http+example.com+8080` is
/// `http://example.com:8080`. Without a scheme, it is https.
fn origin_of(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase().replace('+', ":");
    let (scheme, site) = match name.split_once(':') {
        Some((scheme @ ("http" | "https"), site)) => (scheme, site),
        _ => ("https", &*name),
    };
    let is_label = |label: &str| {
        !label.is_empty()
            && label.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
    };
    let host = site.split(':').next()?;
    // A file called robots.txt was saved without its site's name.
    let is_name =
        host != "robots" && host.strip_suffix('.').unwrap_or(host).split('.').all(is_label);
    let is_alone = !site.contains(['@', '?', '#', '\\']);
    let url = format!("{scheme}://{site}");
    Origin::of(url.as_bytes())
        .filter(|_| is_alone && (is_name || site.starts_with('[')))
        .map(|it| it.to_string())
}

fn invalid(path: &Path, what: &str) -> Error {
    Error::new(
        ErrorKind::InvalidSites,
        format!("{} {what}", visible(path.as_os_str().as_encoded_bytes())),
    )
}
