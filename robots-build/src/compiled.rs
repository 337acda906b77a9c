//! What compiling gives.

use std::ops::Deref;

use robots_compile::{LoadError, Notice};

use crate::lint::Finding;

/// A table, and the warnings that compiling it gave. It is `Send + Sync + 'static`, and its
/// handles cost next to nothing, so a cache of sites can be a plain map of these.
#[derive(Clone, Debug)]
pub struct Compiled {
    table: robots_compile::Compiled,
    /// Most tables have no remarks, so they are boxed. A cache of such tables then spends only one pointer
    /// on each.
    remarks: Option<Box<Remarks>>,
}

#[derive(Clone, Debug)]
struct Remarks {
    warnings: Vec<Finding>,
    notices: Vec<Notice>,
}

impl Compiled {
    pub(crate) fn new(
        table: robots_compile::Compiled,
        warnings: Vec<Finding>,
        mut notices: Vec<Notice>,
    ) -> Self {
        notices.extend_from_slice(table.notices());
        let has_remarks = !warnings.is_empty() || !notices.is_empty();
        Self { table, remarks: has_remarks.then(|| Box::new(Remarks { warnings, notices })) }
    }

    /// Takes back the bytes that [`table`](robots_compile::Compiled::table) gave, after checking their length and
    /// checksum. A `Vec` is not copied.
    ///
    /// # Errors
    ///
    /// If the table is truncated, damaged, in a newer format, or holds many sites.
    pub fn from_table(table: impl Into<Vec<u8>>) -> Result<Self, LoadError> {
        Ok(Self { table: robots_compile::Compiled::from_table(table)?, remarks: None })
    }

    /// The table, without a copy.
    pub fn into_table(self) -> Vec<u8> {
        self.table.into_table()
    }

    /// A notice for each option that did not do what it asks for, and for each source that is empty. A
    /// source that is not a robots.txt gets one too, unless a lint reports it. None of them is ever an
    /// error.
    pub fn notices(&self) -> &[Notice] {
        self.remarks.as_ref().map_or(&[], |remarks| &remarks.notices)
    }

    /// Findings that mean a rule is lost or misread; empty with [`Lints::Allow`](crate::Lints::Allow).
    pub fn warnings(&self) -> &[Finding] {
        self.remarks.as_ref().map_or(&[], |remarks| &remarks.warnings)
    }
}

/// It has the table, its handles and `allows`.
impl Deref for Compiled {
    type Target = robots_compile::Compiled;

    fn deref(&self) -> &Self::Target {
        &self.table
    }
}
