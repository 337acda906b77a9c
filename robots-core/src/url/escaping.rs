//! The form in which a table has its patterns, and to which a path is therefore brought.

use crate::dialect::Dialect;
use crate::target::WIDE;

/// What is done to the escapes of a path before it is compared. No variant rewrites a byte that an earlier
/// one passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escaping {
    /// The canonical form of the `standard` dialect.
    Canonical,
    /// The same, as tables before format 4 have it: `'` and `%27` differ.
    BeforeFormat4,
    /// The canonical form, except that ASCII bytes such as `|` stay as they are. The `google` dialect has its
    /// patterns so, and its guard reads a path in this way too.
    AsciiAsSent,
    /// Nothing, as in the `google` dialect.
    Verbatim,
}

impl From<Dialect> for Escaping {
    #[inline]
    fn from(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Standard => Self::Canonical,
            Dialect::Google => Self::Verbatim,
        }
    }
}

impl Escaping {
    /// The dialect that reads paths in this way.
    #[inline]
    pub const fn dialect(self) -> Dialect {
        if matches!(self, Self::Verbatim) { Dialect::Google } else { Dialect::Standard }
    }

    /// Whether the canonical form has this octet itself in place of its escape.
    #[inline]
    pub(crate) fn unescapes(self, octet: u8) -> bool {
        const IS_UNRESERVED: &[bool; 256] = &byte_table!(false, |octet| { is_unreserved(octet) });
        // The table is quicker, and too large for a microcontroller.
        let always = match IS_UNRESERVED.get(usize::from(octet)) {
            Some(&always) if WIDE => always,
            _ => is_unreserved(octet),
        };
        always || (octet == b'\'' && self != Self::BeforeFormat4)
    }
}

/// The unreserved characters of RFC 3986, and the two that a pattern has no other way to spell.
const fn is_unreserved(octet: u8) -> bool {
    octet.is_ascii_alphanumeric() || matches!(octet, b'-' | b'.' | b'_' | b'~' | b'*' | b'$')
}
