//! The CRC-32 that ends a table.

use crc::{CRC_32_ISO_HDLC, Crc};

/// It works bit by bit, because a lookup table would cost firmware 1 KiB of flash.
const BITWISE: Crc<u32, crc::NoTable> = Crc::<u32, crc::NoTable>::new(&CRC_32_ISO_HDLC);

/// The checksum of bytes that need not lie in one buffer.
pub fn checksum_of(bytes: impl Iterator<Item = u8>) -> u32 {
    let mut digest = BITWISE.digest();
    bytes.for_each(|byte| digest.update(&[byte]));
    digest.finalize()
}

/// The checksum of `bytes`.
#[cfg(not(target_pointer_width = "64"))]
pub fn checksum(bytes: &[u8]) -> u32 {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    if crate::target::IS_MICROCONTROLLER { BITWISE.checksum(bytes) } else { CRC.checksum(bytes) }
}

/// The checksum of `bytes`, sixteen at a time. The tables are the crc crate's. Its loop over them,
/// like that of crc32fast, keeps bounds checks, which the proof that nothing panics can't accept.
#[cfg(target_pointer_width = "64")]
pub fn checksum(bytes: &[u8]) -> u32 {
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
