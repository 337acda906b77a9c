//! A DFA: one agent's whole verdict, as a table with a row for each state and a column for each
//! class of bytes.
//!
//! ```text
//! states u16 | start u16 | column length u16 | columns length u16
//! | the column of each of the 256 bytes | columns | differences
//! ```
//!
//! The rows of the *dense* states are stored by column. A lookup finds a byte's column without
//! knowing the state, so the only work that has to wait for the previous step is one load.
//!
//! Deep in a rule's text, a row differs from some dense row only in the column of the rule's next
//! byte. Such a *sparse* state stores just that difference, which makes real tables several times
//! smaller. Few paths get that deep.

use super::bytes::Writer;

/// The size of everything before the columns.
pub const FIXED_LEN: usize = 8 + 256;
/// The byte whose column gives the verdict when the path ends. In a URL it does end the path.
pub const END_OF_PATH: u8 = b'#';

/// A state's number times the width of a cell. For a dense state, that is its place in a column.
///
/// The first state allows and the second disallows. They are the *sinks*: no byte leaves them. The
/// other dense states come next, and the sparse ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(pub usize);

impl State {
    /// The sink that allows.
    pub const ALLOW: Self = Self(0);

    /// Whether the verdict is settled, in a DFA whose cells have `width` bytes.
    #[inline]
    pub const fn is_sink(self, width: usize) -> bool {
        self.0 <= width
    }
}

/// The bytes of a cell in a DFA with this many states.
#[inline]
pub const fn cell_width(states: usize) -> usize {
    if states > 256 { 2 } else { 1 }
}

/// The row of a sparse state, which is stored as three cells.
#[derive(Clone, Copy)]
pub struct Difference {
    /// The one column in which the row has a cell of its own.
    pub column: usize,
    /// That cell.
    pub next: usize,
    /// The dense state that has the cells of all other columns.
    pub like: usize,
}

/// What a DFA is written from. States are given by their numbers.
pub struct AutomatonParts<'p> {
    /// The state after the path's leading `/`.
    pub start: usize,
    /// The number of each byte's column.
    pub column_of: &'p [u8; 256],
    /// In each column, the next state for each dense state.
    pub columns: &'p [&'p [usize]],
    /// The rows of the sparse states.
    pub differences: &'p [Difference],
}

impl AutomatonParts<'_> {
    /// Writes the DFA. Its numbers are cut to 16 bits, so one of more than 64 KiB is of no use.
    pub fn write(&self, out: &mut impl Writer) {
        let dense = self.columns.first().map_or(0, |column| column.len());
        let states = dense + self.differences.len();
        let width = cell_width(states);
        let counts = [self.start, dense, dense * self.columns.len()];
        out.numbers(2, [states].into_iter().chain(counts.map(|count| count * width)));
        out.extend(self.column_of);
        out.numbers(width as u8, self.columns.iter().copied().flatten().map(|next| next * width));
        for Difference { column, next, like } in self.differences {
            out.numbers(width as u8, [*column, next * width, like * width].into_iter());
        }
    }
}

/// The DFA of an agent that has no rules. Its only state is the sink that allows.
pub const ALLOW_ALL: &[u8] = &{
    let mut bytes = [0; FIXED_LEN + 1];
    let [states, _, _, _, column_len, _, columns_len, ..] = &mut bytes;
    *states = 1;
    *column_len = 1;
    *columns_len = 1;
    bytes
};

/// A DFA in a table.
#[derive(Clone, Copy)]
pub struct Automaton<'a> {
    fixed: &'a [u8; FIXED_LEN],
    from_columns: &'a [u8],
    // Every step needs these two, and an optimiser that saves size would read them anew each time.
    column_len: usize,
    columns_len: usize,
}

impl<'a> Automaton<'a> {
    /// Reads the DFA at the start of `bytes`.
    #[inline]
    pub const fn read(bytes: &'a [u8]) -> Option<Self> {
        let (fixed, from_columns) = some!(bytes.split_first_chunk::<FIXED_LEN>());
        let [_, _, _, _, a, b, c, d, ..] = *fixed;
        let column_len = u16::from_le_bytes([a, b]) as usize;
        let columns_len = u16::from_le_bytes([c, d]) as usize;
        Some(Self { fixed, from_columns, column_len, columns_len })
    }

    /// The number of states.
    #[inline]
    pub fn states(self) -> usize {
        let [low, high, ..] = *self.fixed;
        u16::from_le_bytes([low, high]).into()
    }

    /// The state after the path's leading `/`.
    #[inline]
    pub fn start(self) -> State {
        let [_, _, low, high, ..] = *self.fixed;
        State(u16::from_le_bytes([low, high]).into())
    }

    /// The bytes of a cell.
    #[inline]
    pub fn width(self) -> usize {
        cell_width(self.states())
    }

    /// The size in bytes.
    pub fn size(self) -> usize {
        let sparse = (self.states() * self.width()).saturating_sub(self.column_len);
        FIXED_LEN + self.columns_len + 3 * sparse
    }

    /// The state after `byte`, or `None` if `state` is sparse. The caller passes the
    /// [`width`](Self::width), so that a loop can have it as a constant.
    #[inline]
    pub fn next_if_dense(&self, width: usize, state: State, byte: u8) -> Option<State> {
        let start = self.column_of(byte)?.wrapping_mul(self.column_len);
        let column = self.from_columns.get(start..start.wrapping_add(self.column_len))?;
        cell(column, state.0, width).map(State)
    }

    /// The state after `byte`, from a state of either kind. A cell that is missing disallows.
    #[inline(always)]
    pub fn next(&self, width: usize, mut state: State, byte: u8) -> State {
        let at = |offset: usize| cell(self.from_columns, offset, width).unwrap_or(width);
        let column = self.column_of(byte).unwrap_or(0);
        if let Some(sparse) = state.0.checked_sub(self.column_len) {
            let row = sparse.wrapping_mul(3).wrapping_add(self.columns_len);
            if at(row) == column {
                return State(at(row.wrapping_add(width)));
            }
            state = State(at(row.wrapping_add(2 * width)));
        }
        State(at(column.wrapping_mul(self.column_len).wrapping_add(state.0)))
    }

    /// Takes at least one step from the sparse `state`, and gives the new state and the unread text.
    ///
    /// The states along a rule's text are numbered in a row. While `text` follows them, each step
    /// is known without waiting for the load of the one before. It stops before a `%`.
    #[inline]
    pub fn along_chain<'t>(
        &self,
        width: usize,
        mut state: State,
        text: &'t [u8],
    ) -> Option<(State, &'t [u8])> {
        let start = state.0.checked_sub(self.column_len)?.wrapping_mul(3);
        let rows = self.from_columns.get(start.wrapping_add(self.columns_len)..)?;
        let mut bytes = text.iter();
        for row in rows.chunks_exact(3 * width) {
            let [byte, rest @ ..] = bytes.as_slice() else { break };
            if *byte == b'%' {
                break;
            }
            if cell(row, 0, width)? != self.column_of(*byte)? {
                return Some((
                    self.next_if_dense(width, State(cell(row, 2 * width, width)?), *byte)?,
                    rest,
                ));
            }
            state.0 += width;
            if cell(row, width, width)? != state.0 {
                return Some((State(cell(row, width, width)?), rest));
            }
            bytes.next();
        }
        // A malformed DFA may have no row for the state, and the caller must not loop for ever.
        (bytes.len() < text.len()).then_some((state, bytes.as_slice()))
    }

    #[inline]
    fn column_of(&self, byte: u8) -> Option<usize> {
        Some((*self.fixed.last_chunk::<256>()?.get(usize::from(byte))?).into())
    }
}

#[inline]
fn cell(cells: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(match width {
        1 => (*cells.get(at)?).into(),
        _ => u16::from_le_bytes(*cells.get(at..at.wrapping_add(2))?.first_chunk()?).into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dfa_has_two_sinks_and_cells_of_one_byte_for_256_states() {
        assert_eq!([256, 257].map(cell_width), [1, 2]);
        assert_eq!([0, 2, 4].map(|state| State(state).is_sink(2)), [true, true, false]);
    }
}
