//! What tests, benchmarks and fuzzers share.

pub mod cases;
pub mod compare;
pub mod hostile;
pub mod model;
pub mod naive;
pub mod random;
pub mod tables;

use robots_build::{Dialect, Layout};

pub const DIALECTS: [Dialect; 2] = [Dialect::Standard, Dialect::Google];
pub const LAYOUTS: [Layout; 2] = [Layout::Fast, Layout::Small];
