//! What a response says about a site's rules. Only `File`, `NoFile` and `Refusal` can open a site.

use robots_core::internal::Status;

use super::head::Head;
use crate::syntax::content::WrongContent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// A whole robots.txt. The caller must hold it as the last file.
    File,
    /// The last file still holds.
    Unchanged,
    /// The site says that it has no file.
    NoFile,
    /// An error status such as 403, or an HTML page. Many sites that have no file answer in this way.
    Refusal,
    /// Something other than the site's file stands in its place, such as a bot wall.
    Challenge,
    /// Compressed data, binary data or a document, which may hold rules.
    Unreadable,
    Failure,
}

/// What the body of a 2xx turned out to be.
pub struct Body {
    pub is_partial: bool,
    pub has_group: bool,
    pub wrong_content: Option<WrongContent>,
}

impl Answer {
    /// The answer, or `None` if it depends on the body. `can_renew` says whether the caller holds a file
    /// that a 304 could be about.
    pub fn of_head(head: &Head, can_renew: bool) -> Option<Self> {
        Some(match Status::of(head.status) {
            Status::Unchanged if can_renew => Self::Unchanged,
            Status::Unchanged | Status::Failure => Self::Failure,
            _ if head.has_challenge => Self::Challenge,
            Status::NoFile => Self::NoFile,
            Status::Refused => Self::Refusal,
            Status::File | Status::Accepted => return None,
        })
    }

    /// The answer that [`of_head`](Self::of_head) left open.
    pub fn of_body(head: &Head, body: &Body) -> Self {
        use WrongContent::{Binary, Compressed, Document, Html, OtherText};
        match body.wrong_content {
            _ if body.is_partial => Self::Failure,
            Some(Compressed | Document | Binary) => Self::Unreadable,
            Some(Html | OtherText) if head.status == 200 => Self::Refusal,
            None if body.has_group || Status::of(head.status) == Status::File => Self::File,
            Some(Html | OtherText) | None => Self::Challenge,
        }
    }
}
