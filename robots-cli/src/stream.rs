//! The standard streams that `-` can stand for.

/// A standard stream. Its number is its file descriptor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Input = 0,
    Output = 1,
}
