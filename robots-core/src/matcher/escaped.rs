//! A path whose escapes are resolved as they are reached. It needs no buffer and little code, so
//! small targets read every path this way, and the others read those that are too long to copy.

use super::text::{Clue, Mark, Text};
use crate::format::filter::Filter;
use crate::format::node::Node;
use crate::url::cursor::Cursor;

impl Text for Cursor<'_> {
    #[inline]
    fn eat_label(&mut self, node: &Node<'_>) -> bool {
        self.eat(node.label)
    }

    /// A cursor can't jump, so a second one stays the clue's distance ahead of the first.
    #[inline]
    fn each_start(
        mut self,
        clue: Clue<'_>,
        _: Option<Filter<'_>>,
        mut visit: impl FnMut(Self) -> bool,
    ) {
        let mut ahead = self;
        for _ in ahead.by_ref().take(clue.distance) {}
        for byte in ahead {
            if clue.bytes.is_none_or(|bytes| bytes.contains(&byte)) && !visit(self) {
                break;
            }
            self.next();
        }
    }

    #[inline]
    fn after_slash(self) -> Self {
        debug_assert!(self.queued == b'/'.into(), "at a path's start, only the slash is queued");
        Self { queued: 0, ..self }
    }

    #[inline]
    fn mark(self) -> Mark {
        Mark { unread: self.rest.len(), queued: self.queued }
    }

    #[inline]
    fn at(self, Mark { unread, queued }: Mark) -> Option<Self> {
        Some(Self { rest: self.rest.get(self.rest.len().checked_sub(unread)?..)?, queued, ..self })
    }
}
