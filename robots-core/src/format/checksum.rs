//! The CRC-32 that ends a table.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::target::{IS_64_BIT, IS_MICROCONTROLLER};

/// It works bit by bit, because a lookup table would cost firmware 1 KiB of flash.
const BITWISE: Crc<u32, crc::NoTable> = Crc::<u32, crc::NoTable>::new(&CRC_32_ISO_HDLC);

/// The checksum of bytes that need not lie in one buffer.
pub fn checksum_of(bytes: impl Iterator<Item = u8>) -> u32 {
    let mut digest = BITWISE.digest();
    bytes.for_each(|byte| digest.update(&[byte]));
    digest.finalize()
}

/// The checksum of `bytes`.
pub fn checksum(bytes: &[u8]) -> u32 {
    if IS_MICROCONTROLLER {
        BITWISE.checksum(bytes)
    } else if IS_64_BIT {
        by_blocks(bytes)
    } else {
        by_bytes(bytes)
    }
}

fn by_bytes(bytes: &[u8]) -> u32 {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

/// The checksum of `bytes`, sixteen at a time. The tables are the crc crate's. Its loop over them,
/// like that of crc32fast, keeps bounds checks, which the proof that nothing panics can't accept.
fn by_blocks(bytes: &[u8]) -> u32 {
    static CRC: Crc<u32, crc::Table<16>> = Crc::<u32, crc::Table<16>>::new(&CRC_32_ISO_HDLC);
    let look_up = |table: &[u32; 256], byte: u8| table.get(usize::from(byte)).copied().unwrap_or(0);
    let tables @ [for_last_byte, ..] = CRC.table();
    let (blocks, rest) = bytes.as_chunks();
    let sum = blocks.iter().fold(u32::MAX, |sum, block| {
        let mixed = (u128::from_le_bytes(*block) ^ u128::from(sum)).to_be_bytes();
        tables.iter().zip(mixed).fold(0, |sum, (table, byte)| sum ^ look_up(table, byte))
    });
    !rest.iter().fold(sum, |sum, &byte| look_up(for_last_byte, sum as u8 ^ byte) ^ sum >> 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All three run here on every target, though a table is checked by only one of them.
    #[test]
    fn each_way_gives_the_same_checksum() {
        assert_eq!(BITWISE.checksum(b"123456789"), 0xCBF4_3926);
        let bytes: [u8; 70] = core::array::from_fn(|at| (at * at + 7) as u8);
        for len in 0..=bytes.len() {
            let bytes = &bytes[..len];
            assert_eq!([by_bytes(bytes), by_blocks(bytes)], [BITWISE.checksum(bytes); 2], "{len}");
        }
    }
}
