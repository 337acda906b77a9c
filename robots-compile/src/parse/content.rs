//! Tells a robots.txt from what servers send in its place.

pub use robots_stream::WrongContent;
use robots_stream::internal::content::{Signs, starts_page};

use super::key::Key;
use super::{Document, File, Line};

impl Document<'_> {
    /// What `file` is, if it has no group and shows signs of being something else.
    pub fn wrong_content(&self, file: &File<'_>) -> Option<WrongContent> {
        let lines = self.lines_of(file);
        let text = &self[file.text];
        let mut signs = Signs::default();
        if self.has_group(file) {
            return None;
        }
        signs.see_start(text);
        text.iter().for_each(|&byte| signs.see_byte(byte));
        for Line { fields, .. } in lines {
            signs.see_line(fields.kind, &self[fields.key], &self[fields.content]);
        }
        signs.wrong_content()
    }

    pub fn has_group(&self, file: &File<'_>) -> bool {
        self.lines_of(file).iter().any(|line| line.fields.kind == Key::UserAgent)
    }

    /// Whether `line` starts with one of the tags that open an HTML page.
    pub fn starts_page(&self, line: &Line) -> bool {
        starts_page(&self[line.fields.content])
    }
}
