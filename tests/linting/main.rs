//! Lints, their fixes, and the diffs that prove those.

mod findings;
mod fixes;
mod mistakes;
mod proofs;
mod whole_site;
