//! What an HTTP status says about a site's robots.txt (RFC 9309, section 2.3.1).

/// The meaning of a status. Any that is not named here is a failure, so that a new one opens no site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The body should be the whole file.
    File,
    /// 202: the body may be the file, but bot walls answer with it too.
    Accepted,
    /// 304: the file that the crawler has still holds.
    Unchanged,
    /// 404 and 410: the site has no file.
    NoFile,
    /// Another 4xx. A bucket answers so for a missing file, and a firewall for a file that is there.
    Refused,
    /// The site may have rules, which did not come.
    Failure,
}

impl Status {
    /// The meaning of `code`, which is 0 if no response came.
    pub const fn of(code: u16) -> Self {
        match code {
            // A 206 has only a part of the file. A 408 or a 429 asks a crawler to try again.
            206 | 408 | 429 => Self::Failure,
            202 => Self::Accepted,
            200..=299 => Self::File,
            304 => Self::Unchanged,
            404 | 410 => Self::NoFile,
            400..=499 => Self::Refused,
            _ => Self::Failure,
        }
    }
}
