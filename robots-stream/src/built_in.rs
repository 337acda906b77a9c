//! The table that a site may start with.

use robots_core::Agent;

/// The built-in table of a [`FixedRules`](crate::FixedRules): an `Agent<'static>`, or `()` for none.
///
/// The table is a type parameter, so a program without one does not link the table matcher. Name this
/// trait to write a function that takes either kind of site. No other type can implement it.
///
/// ```
/// use robots_stream::{BuiltIn, FixedRules};
///
/// fn may_poll<const N: usize>(site: &FixedRules<N, impl BuiltIn>) -> bool {
///     site.allows("/data.json")
/// }
/// assert!(!may_poll(&FixedRules::<64>::new("sensorbot")));
/// ```
pub trait BuiltIn: Sealed {}

impl BuiltIn for () {}
impl BuiltIn for Agent<'static> {}

/// Other crates can't name this trait, so they can't implement [`BuiltIn`].
pub trait Sealed {
    /// The table, if there is one.
    fn agent(&self) -> Option<&Agent<'static>>;
}

impl Sealed for () {
    fn agent(&self) -> Option<&Agent<'static>> {
        None
    }
}

impl Sealed for Agent<'static> {
    fn agent(&self) -> Option<&Agent<'static>> {
        Some(self)
    }
}
