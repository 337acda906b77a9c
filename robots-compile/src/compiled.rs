//! A table that owns its bytes.

#![warn(missing_docs)]

use core::fmt;

use robots_core::internal::envelope::Table;
use robots_core::internal::place::Place;
use robots_core::internal::{agent_at, first_agent_at, guard_around, robots_at};
use robots_core::{Agent, Guard, LoadError, Robots};

use crate::notice::Notice;
use crate::parse::content::WrongContent;
use crate::prelude::*;

/// A table that owns its bytes. It is `Send + Sync + 'static`, and its handles cost next to
/// nothing, so a cache of sites can be a plain map of these.
#[derive(Clone)]
pub struct Compiled {
    table: Box<[u8]>,
    first: Place,
    /// Most tables have no remarks, so they are boxed. A cache of such tables then spends only one pointer
    /// on each.
    remarks: Option<Box<Remarks>>,
}

#[derive(Clone, Debug)]
struct Remarks {
    wrong_content: Option<WrongContent>,
    notices: Vec<Notice>,
}

impl Compiled {
    pub(crate) fn new(
        table: Vec<u8>,
        wrong_content: Option<WrongContent>,
        notices: Vec<Notice>,
    ) -> Self {
        let first = Place::first(Table(&table)).expect("the compiler writes a first agent");
        let has_remarks = wrong_content.is_some() || !notices.is_empty();
        let remarks = has_remarks.then(|| Box::new(Remarks { wrong_content, notices }));
        Self { table: table.into(), first, remarks }
    }

    /// Takes back the bytes that [`table`](Self::table) gave, after checking their length and
    /// checksum. A `Vec` is not copied.
    ///
    /// ```
    /// use robots_compile::{Compiled, Compiler};
    ///
    /// let stored = Compiler::new().agent("FooBot").compile("User-agent: *\nDisallow: /a")?;
    /// let loaded = Compiled::from_table(stored.into_table())?;
    /// assert!(!loaded.agent().unwrap().allows("/a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table is truncated, damaged, in a newer format, or holds many sites.
    pub fn from_table(table: impl Into<Vec<u8>>) -> Result<Self, LoadError> {
        let table = table.into();
        let first = Place::first(Table::verified(&table)?).ok_or(LoadError::Damaged)?;
        Ok(Self { table: table.into(), first, remarks: None })
    }

    /// The table, to store or send.
    pub fn table(&self) -> &[u8] {
        &self.table
    }

    /// The table, without a copy.
    pub fn into_table(self) -> Vec<u8> {
        self.table.into()
    }

    /// Whether the crawler of the `agent` option may fetch `url`. Without that option, it answers
    /// by the rules of `*`. See [`Agent::allows`].
    #[inline]
    #[must_use]
    pub fn allows(&self, url: impl AsRef<[u8]>) -> bool {
        self.first_agent().allows(url)
    }

    #[inline]
    pub(crate) fn first_agent(&self) -> Agent<'_> {
        first_agent_at(&self.table, self.first)
    }

    /// The handle for all agents, or `None` if the `agent` option was set.
    #[inline]
    pub fn robots(&self) -> Option<Robots<'_>> {
        robots_at(&self.table, self.first)
    }

    /// The handle for the one agent, or `None` if the `agent` option was not set.
    #[inline]
    pub fn agent(&self) -> Option<Agent<'_>> {
        agent_at(&self.table, self.first)
    }

    /// The guard, or `None` if the table was not compiled for one.
    #[inline]
    pub fn guard(&self) -> Option<Guard<'_>> {
        guard_around(self.robots()?.default_agent())
    }

    /// What the input was, if it was not a robots.txt at all. If several files were not, this is the first
    /// of them. A table does not store this, so it is `None` after [`from_table`](Self::from_table).
    pub fn wrong_content(&self) -> Option<WrongContent> {
        self.remarks.as_ref()?.wrong_content
    }

    /// A notice for each option that did not do what it asks for, such as a `dfa` layout that
    /// an agent's rules are too large for. None of them is an error, and a table does not store them.
    pub fn notices(&self) -> &[Notice] {
        self.remarks.as_ref().map_or(&[], |remarks| &remarks.notices)
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiled")
            .field("agent", &self.agent())
            .field("table_len", &self.table.len())
            .field("wrong_content", &self.wrong_content())
            .finish_non_exhaustive()
    }
}
