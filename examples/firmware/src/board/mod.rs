//! The drivers for QEMU's micro:bit. On real hardware, those of your HAL and embassy-net take their place.

mod clock;
mod flash;
mod modem;

pub use clock::Clock;
pub use flash::{FLASH_RANGE, Flash};
pub use modem::Modem;

pub struct Board {
    pub modem: Modem,
    pub flash: Flash,
    pub clock: Clock,
}

impl Board {
    /// It can be called once.
    pub fn start() -> Self {
        let peripherals = cortex_m::Peripherals::take().expect("the board starts once");
        // QEMU looks for the first input on its serial port only when a timer wakes it.
        clock::start_ticks(peripherals.SYST);
        let modem = Modem::start();
        Self { clock: Clock { woke_at: modem.time() }, modem, flash: Flash(()) }
    }
}

/// A word of the nRF51's memory map.
#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn get(self) -> u32 {
        // SAFETY: the drivers name only registers, and flash that the program does not lie in.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn set(self, value: u32) {
        // SAFETY: as above.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    fn wait(self) {
        while self.get() == 0 {}
    }
}
