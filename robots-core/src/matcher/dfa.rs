//! Runs a DFA: one step in its table for each byte of the path, until the verdict is settled.
//!
//! The compiler has put everything else into the table: the rules' priorities, `*`, `$`, the
//! fragment, the exemption of `/robots.txt`, and the escaping of bytes such as a space or `é`.

use core::fmt;

use super::link::{Rules, allows_link};
use crate::format::dfa::{Automaton, END_OF_PATH, State};
use crate::format::prefilter::Prefilter;
use crate::target::WIDE;
use crate::url::cursor::{escaped_octet, hex_digit};
use crate::url::escaping::Escaping;
use crate::url::path::Path;

/// The rules of one crawler as a minimal DFA, from [`Agent::dfa`](crate::Agent::dfa). It borrows
/// its table and is free to copy.
///
/// It answers as its agent does. A program that only asks a `Dfa` links none of the code for tries.
///
/// ```
/// # use robots_core as robots_dfa;
/// # let table = include_bytes!("../../doctests/dfa.rdfa");
/// // The file has `Disallow: /private/`. `dfa!("robots.txt")` makes the same as a constant.
/// let rules: robots_dfa::Dfa = robots_dfa::Agent::from_bytes(table)?.dfa().unwrap();
/// assert!(rules.allows("/shop") && !rules.allows("/shop/../private/notes"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Dfa<'a> {
    /// The table from the DFA on.
    pub(crate) bytes: &'a [u8],
    pub(crate) prefilter: Option<Prefilter<'a>>,
    pub(crate) escaping: Escaping,
}

impl Dfa<'_> {
    /// Whether the crawler may fetch `url`, which is read as by [`Agent::allows`](crate::Agent::allows).
    #[inline]
    #[must_use]
    pub fn allows(&self, url: impl AsRef<[u8]>) -> bool {
        allows_link(self, url.as_ref(), self.escaping)
    }

    /// The verdict on text that a URL parser has made. See
    /// [`Agent::allows_as_sent`](crate::Agent::allows_as_sent).
    #[inline]
    #[must_use]
    pub fn allows_as_sent(&self, target: impl AsRef<[u8]>) -> bool {
        self.allows_path(Path::of(target.as_ref(), self.escaping))
    }
}

impl Rules for Dfa<'_> {
    #[inline]
    fn allows_path(&self, path: Path<'_>) -> bool {
        let prefilter = self.prefilter.filter(|_| WIDE);
        prefilter.and_then(|it| it.verdict(path.raw())).unwrap_or_else(|| allows(self.bytes, path))
    }
}

impl fmt::Debug for Dfa<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = Automaton::read(self.bytes).map_or(0, Automaton::states);
        f.debug_struct("Dfa")
            .field("states", &states)
            .field("dialect", &self.escaping.dialect())
            .finish()
    }
}

/// Whether the DFA at the start of `bytes` allows `path`. A malformed one disallows.
#[inline]
pub fn allows(bytes: &[u8], path: Path<'_>) -> bool {
    // Few paths have an escape, so each of these first runs a loop that knows none. There is a copy of that
    // loop for each width of cells, in which the width is a constant.
    if WIDE { allows_wide(bytes, path) } else { allows_narrow(bytes, path) }
}

#[inline]
fn allows_wide(bytes: &[u8], path: Path<'_>) -> bool {
    let text = path.after_slash().rest;
    match Automaton::read(bytes).map(Automaton::width) {
        None => false,
        Some(1) => by_chains::<1>(bytes, text, path.escaping()),
        Some(_) => by_chains::<2>(bytes, text, path.escaping()),
    }
}

/// [`allows`], for a target without cheap 64-bit words.
#[inline]
pub fn allows_narrow(bytes: &[u8], path: Path<'_>) -> bool {
    let Some(dfa) = Automaton::read(bytes) else {
        return false;
    };
    let text = path.after_slash().rest;
    let width = dfa.width();
    let (state, unread) = match width {
        1 => by_bytes::<1>(dfa, text),
        _ => by_bytes::<2>(dfa, text),
    };
    if state.is_sink(width) {
        return state == State::ALLOW;
    }
    finish(&dfa, width, state, unread, path.escaping()) == State::ALLOW
}

/// Steps over `text` until a sink, a `%` or its end. Returns the state, and the text that is unread.
#[inline(always)]
fn by_bytes<'t, const WIDTH: usize>(dfa: Automaton<'_>, mut text: &'t [u8]) -> (State, &'t [u8]) {
    let mut state = dfa.start();
    // `state` is where the text before `text` leads. That text has no `%`, so it needed no rewriting.
    while let [byte, rest @ ..] = text
        && *byte != b'%'
    {
        state = dfa.next(WIDTH, state, *byte);
        text = rest;
        if state.is_sink(WIDTH) {
            break;
        }
    }
    (state, text)
}

/// The verdict on `text`. This takes more instructions than [`by_bytes`], but a processor that runs several
/// at once has to wait for fewer loads.
#[inline(never)]
fn by_chains<const WIDTH: usize>(bytes: &[u8], mut text: &[u8], escaping: Escaping) -> bool {
    let Some(dfa) = Automaton::read(bytes) else {
        return false;
    };
    let mut state = dfa.start();
    // `state` is where the text before `text` leads, and is not a sink unless it is the start.
    while let [byte, rest @ ..] = text
        && *byte != b'%'
    {
        if let Some(next) = dfa.next_if_dense(WIDTH, state, *byte) {
            state = next;
            text = rest;
        } else if let Some(after) = dfa.along_chain(WIDTH, state, text) {
            (state, text) = after;
        } else {
            return false;
        }
        if state.is_sink(WIDTH) {
            return state == State::ALLOW;
        }
    }
    finish(&dfa, WIDTH, state, text, escaping) == State::ALLOW
}

/// The sink to which `text` leads from `state`. The table reads one byte at a time, so each escape is
/// brought to its canonical form here.
#[inline(always)]
fn finish(
    dfa: &Automaton<'_>,
    width: usize,
    mut state: State,
    mut text: &[u8],
    escaping: Escaping,
) -> State {
    // `state` is where the canonical form of the text before `text` leads. Each round reads one byte or one
    // escape, and the round that reads the path's end is the last.
    loop {
        // The one to three bytes to step over, lowest first.
        let mut bytes = u32::from(*text.split_off_first().unwrap_or(&END_OF_PATH));
        if bytes == b'%'.into()
            && escaping != Escaping::Verbatim
            && let Some(octet) = escaped_octet(text)
        {
            text = text.get(2..).unwrap_or_default();
            let escape = [b'%', hex_digit(octet >> 4), hex_digit(octet & 15), 0];
            bytes =
                if escaping.unescapes(octet) { octet.into() } else { u32::from_le_bytes(escape) };
        }
        let is_last = bytes == END_OF_PATH.into();
        loop {
            state = dfa.next(width, state, bytes as u8);
            bytes >>= 8;
            if is_last || state.is_sink(width) {
                return state;
            } else if bytes == 0 {
                break;
            }
        }
    }
}
