//! The byte-order marks that a file may start with.

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
/// What is left of a byte-order mark once an editor has read it as Latin-1 and saved it as UTF-8.
pub const TWICE_ENCODED_BOM: &[u8] = "\u{EF}\u{BB}\u{BF}".as_bytes();

pub fn is_utf16(file: &[u8]) -> bool {
    matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// Returns two texts. The first is `file` without its UTF-8 byte-order mark, or without a part of that
/// mark. If a mark that was encoded twice comes next, the second is the text after that.
pub fn skip(file: &[u8]) -> (&[u8], Option<&[u8]>) {
    let len = file.iter().zip(UTF8_BOM).take_while(|(a, b)| a == b).count();
    let rest = file.get(len..).unwrap_or_default();
    (rest, rest.strip_prefix(TWICE_ENCODED_BOM).filter(|_| len == 0 || len == UTF8_BOM.len()))
}
