//! The last 16 KiB of the nRF51's flash, which memory/arm.x keeps free.

use core::ops::Range;

use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use super::Register;

const START: usize = 240 << 10;
const LEN: usize = 16 << 10;
const PHYSICAL_PAGE_LEN: usize = 1 << 10;

pub const FLASH_RANGE: Range<u32> = 0..LEN as u32;

const READY: Register = Register(0x4001_E400);
const MODE: Register = Register(0x4001_E504);
const ERASE_PAGE: Register = Register(0x4001_E508);
const READ_ONLY: u32 = 0;
const WRITABLE: u32 = 1;
const ERASABLE: u32 = 2;

pub struct Flash(pub(super) ());

/// Fails unless `len` bytes from `offset` on are in the flash, and both are multiples of `unit`.
fn check(offset: u32, len: usize, unit: usize) -> Result<(), NorFlashErrorKind> {
    let offset = offset as usize;
    if offset > LEN || len > LEN - offset {
        Err(NorFlashErrorKind::OutOfBounds)
    } else if !offset.is_multiple_of(unit) || !len.is_multiple_of(unit) {
        Err(NorFlashErrorKind::NotAligned)
    } else {
        Ok(())
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check(offset, bytes.len(), Self::READ_SIZE)?;
        for (address, byte) in (START + offset as usize..).zip(bytes) {
            // SAFETY: flash is mapped there.
            *byte = unsafe { (address as *const u8).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        LEN
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    /// A saved site must fit in a page, so several of the chip's pages count as one.
    const ERASE_SIZE: usize = if cfg!(feature = "large-pages") { 4 << 10 } else { 2 << 10 };

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check(from, to.wrapping_sub(from) as usize, Self::ERASE_SIZE)?;
        MODE.set(ERASABLE);
        for page in (from..to).step_by(PHYSICAL_PAGE_LEN) {
            ERASE_PAGE.set(START as u32 + page);
            READY.wait();
        }
        MODE.set(READ_ONLY);
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check(offset, bytes.len(), Self::WRITE_SIZE)?;
        MODE.set(WRITABLE);
        for (address, word) in (START + offset as usize..).step_by(4).zip(bytes.as_chunks().0) {
            Register(address).set(u32::from_le_bytes(*word));
            READY.wait();
        }
        MODE.set(READ_ONLY);
        Ok(())
    }
}
