//! What the emulated device has room for. The program on the host has this module too.

pub const MAX_SITE_LEN: usize = 3 << 20;
pub const MAX_PATHS: usize = 1000;
pub const MAX_RULES: usize = 1000;
pub const FIXED_RULES_LEN: usize = 8192;
