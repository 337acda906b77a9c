//! What the programs in `bin` share. Each reads sites from the file that `WORKLOAD` names, and prints one
//! line of counts for each site.

#![no_std]

mod counter;
pub mod limits;
pub mod list;
mod parts;

pub use counter::{Counter, Queries};
pub use parts::Parts;
use semihosting::fs::File;
use semihosting::io::Read;
use semihosting::{c, println, process};

/// Room for one site. regex-automata needs its table at a multiple of four.
#[repr(align(4))]
pub struct Buffer([u8; limits::MAX_SITE_LEN]);

impl Buffer {
    pub const EMPTY: Self = Self([0; limits::MAX_SITE_LEN]);
}

pub fn measure_each_site(buffer: &mut Buffer, measure: impl Fn(&Counter, Parts<'_>)) -> ! {
    let counter = Counter::start();
    let mut workload = File::open(c!(env!("WORKLOAD"))).unwrap();
    let mut len = [0; 4];
    while workload.read_exact(&mut len).is_ok() {
        let site = &mut buffer.0[..u32::from_le_bytes(len) as usize];
        workload.read_exact(site).unwrap();
        measure(&counter, Parts(site));
        println!();
    }
    process::exit(0)
}
