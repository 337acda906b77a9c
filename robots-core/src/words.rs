//! Tests on eight bytes at once. A *word* is those bytes as one little-endian `u64`, so the first
//! byte is the lowest, and counting a word's trailing zeros finds the first byte of interest.

/// The first eight of `bytes` as a word, with zeros for those that are missing.
#[inline]
pub fn padded_word(bytes: &[u8]) -> u64 {
    if let Some(word) = bytes.first_chunk() {
        return u64::from_le_bytes(*word);
    }
    // Two reads from opposite ends cover four to seven bytes, and three single bytes cover the rest.
    // Where the reads overlap, they put the same byte in the same place.
    let len = bytes.len();
    if let (Some(low), Some(high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let low = u32::from_le_bytes(*low);
        let high = u32::from_le_bytes(*high);
        return u64::from(low) | u64::from(high) << (8 * (len - 4));
    }
    let placed = |at: usize| bytes.get(at).map_or(0, |&byte| u64::from(byte) << (8 * at));
    placed(0) | placed(len / 2) | placed(len.wrapping_sub(1))
}

/// How many bytes at the start of `word` are zero.
#[inline]
pub const fn leading_zero_bytes(word: u64) -> usize {
    word.trailing_zeros() as usize / 8
}

/// How many bytes at the start of `a` and `b` are equal.
#[inline]
pub fn common_len(a: &[u8], b: &[u8]) -> usize {
    let most = a.len().min(b.len());
    let mut len = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        if a != b {
            return len + leading_zero_bytes(u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b));
        }
        len += 8;
    }
    let word = |text: &[u8]| padded_word(text.get(len..).unwrap_or_default());
    most.min(len + leading_zero_bytes(word(a) ^ word(b)))
}

/// A word that has `byte` eight times.
#[inline]
pub const fn splat(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// A word whose lowest set bit lies in the first byte of `word` that equals `byte`; zero if none does.
#[inline]
pub const fn first_byte_equal(word: u64, byte: u8) -> u64 {
    // An equal byte becomes zero, and only zero gains its top bit when one is subtracted. The borrow
    // can also mark later bytes, which is why only the first mark counts.
    let difference = word ^ splat(byte);
    difference.wrapping_sub(splat(1)) & !difference & splat(0x80)
}
