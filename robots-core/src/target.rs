//! Properties of the target that pick between ways to do a lookup. They change only one answer: a
//! microcontroller rewrites shorter links than other targets do, and disallows the rest.

/// Whether 64-bit arithmetic and unaligned loads are cheap. If they are, lookups read eight bytes at a
/// time and use prefilters. If not, they read one byte at a time.
pub const WIDE: bool = cfg!(any(target_pointer_width = "64", target_family = "wasm"));

/// Whether the stack and the flash may have only a few kilobytes: there is no operating system, and it is not wasm.
pub const IS_MICROCONTROLLER: bool = cfg!(all(target_os = "none", not(target_family = "wasm")));
