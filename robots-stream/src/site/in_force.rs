//! The rules that answer for a site: its built-in table or a list.

use robots_core::internal::{Path, Rules, allows_link, escaping_of};
use robots_core::{Agent, Dialect};

use crate::built_in::BuiltIn;
use crate::lookup::Verdicts;

/// One type stands for both, so that a program has the code that reads a link only once.
pub struct InForce<'s, B> {
    built_in: Option<&'s B>,
    /// This answers unless there is a table.
    list: Verdicts<'s>,
}

impl<'s, B: BuiltIn> InForce<'s, B> {
    pub fn built_in(built_in: &'s B) -> Self {
        Self { built_in: Some(built_in), list: Verdicts::DISALLOW_ALL }
    }

    pub fn list(list: Verdicts<'s>) -> Self {
        Self { built_in: None, list }
    }

    #[inline]
    pub fn allows(&self, link: &[u8]) -> bool {
        allows_link(self, link, self.table().map_or(Dialect::Standard.into(), escaping_of))
    }

    fn table(&self) -> Option<&Agent<'static>> {
        self.built_in?.agent()
    }
}

impl<B: BuiltIn> Rules for InForce<'_, B> {
    #[inline]
    fn allows_path(&self, path: Path<'_>) -> bool {
        match self.table() {
            Some(table) => table.allows_path(path),
            None => self.list.allows_path(path),
        }
    }
}
