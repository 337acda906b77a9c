//! Properties of the target that pick between ways to do a lookup. They change only one answer: a
//! microcontroller rewrites shorter paths than other targets do, and disallows the rest.

/// Whether the registers have 64 bits. Such targets also have vector instructions and large caches.
pub const IS_64_BIT: bool = cfg!(target_pointer_width = "64");

/// Whether 64-bit arithmetic and unaligned loads are cheap. If they are, lookups read eight bytes at a
/// time and use prefilters. If not, they read one byte at a time.
pub const WIDE: bool = IS_64_BIT || cfg!(target_family = "wasm");

/// Whether the stack and the flash may have only a few kilobytes. That is the safe answer, so every target
/// gets it unless it is known to have room. ESP-IDF, NuttX and RTEMS are operating systems that have none.
pub const IS_MICROCONTROLLER: bool = !cfg!(any(
    target_family = "wasm",
    all(target_pointer_width = "64", not(target_os = "none")),
    target_os = "linux",
    target_os = "android",
    target_os = "windows",
    target_vendor = "apple",
    target_os = "freebsd",
    target_os = "netbsd",
    target_os = "openbsd",
));

/// The longest path that a lookup copies to the stack, to rewrite it.
pub const MAX_REWRITTEN_LEN: usize = if IS_MICROCONTROLLER { 256 } else { 16 << 10 };
