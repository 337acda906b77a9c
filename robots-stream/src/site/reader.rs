//! Takes the body of one response into a site.

use core::fmt;
use core::time::Duration;

use super::{File, State};
use crate::lines::LineReader;
use crate::policy::answer::{Answer, Body};
use crate::policy::schedule::{Last, Unsettled};
use crate::response::Response;
use crate::rule_list::ListView;

/// Reads the body of one response. If the body breaks off, drop it: the fetch then counts as a failure.
#[must_use = "the fetch counts as a failure until `finish` is called"]
pub struct Reader<'s> {
    state: &'s mut State,
    rules: &'s mut ListView,
    response: Response,
    /// This is `None` once the schedule knows the outcome of the fetch. If the status alone decides that,
    /// it is `None` from the start.
    unsettled: Option<Unsettled>,
    /// Where the last file was before this response.
    last_file: File,
    lines: LineReader,
}

impl<'s> Reader<'s> {
    pub(super) fn new(
        name: &'static str,
        state: &'s mut State,
        rules: &'s mut ListView,
        response: Response,
        now: Duration,
    ) -> Self {
        let last_file = state.file;
        let answer = Answer::of_head(&response.head, state.holds_file());
        let unsettled = state.schedule.begin(&response.head, now);
        match answer {
            Some(answer) => state.schedule.settle(unsettled, answer),
            None if last_file == File::Buffer => state.file = File::Gone,
            None => {}
        }
        let unsettled = answer.is_none().then_some(unsettled);
        Self { state, rules, response, unsettled, last_file, lines: LineReader::new(name) }
    }

    /// Takes the next bytes of the body, unpacked. A body that can't be the file, such as that of a 404,
    /// is ignored.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) {
        if self.unsettled.is_some() {
            self.lines.feed(chunk.as_ref(), self.rules);
        }
    }

    /// Says that the whole body has been fed, and puts its rules in force. A body that is shorter than
    /// its `Content-Length` is a failure. What is fed after this call is ignored.
    // It does not take `self`, because the move would double the reader's room on the stack.
    pub fn finish(&mut self) {
        let Self { state, rules, response, lines, .. } = self;
        let Some(unsettled) = self.unsettled.take() else {
            return;
        };
        lines.end_line(rules);
        state.wrong_content = lines.signs.wrong_content();
        // A line that could not be read may have been the file's only `User-agent` line. Such a body
        // must neither open the site nor leave older rules in force.
        let is_lost = lines.groups.is_lost;
        let body = Body {
            is_partial: response.head.missing_after(lines.len) > 0,
            has_group: lines.signs.has_group,
            wrong_content: state
                .wrong_content
                .filter(|_| !is_lost || state.schedule.last == Last::File),
        };
        let answer = Answer::of_body(&response.head, &body);
        state.schedule.settle(unsettled, answer);
        if answer == Answer::File {
            // A direct copy from one reference to the other would link `memmove`, which takes 1.3 KB of flash.
            let etag = response.etag;
            state.file = File::Buffer;
            state.delay = lines.groups.delay;
            state.etag = etag;
            if is_lost {
                rules.give_up();
            } else if lines.groups.found_none() {
                rules.clear();
            }
        } else if !body.is_partial && !is_lost {
            // The body had no group, so it has left the buffer as it was.
            state.file = self.last_file;
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("awaits_body", &self.unsettled.is_some())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Reader<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Reader {{ awaits_body: {}, .. }}", self.unsettled.is_some());
    }
}
