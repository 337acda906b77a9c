//! `FixedRules` reads a file in chunks of 64 bytes.

#![no_std]
#![no_main]

use device_bench::{Buffer, Counter, Parts, measure_each_site};
use robots_stream::FixedRules;
use semihosting::print;

fn read<const N: usize>(counter: &Counter, text: &[u8]) {
    let mut site = FixedRules::<N>::new("examplebot");
    let mut reader = site.reader();
    let mut worst = 0f32;
    let mut whole = 0.0;
    for chunk in text.chunks(64) {
        let count = counter.instructions(|| reader.feed(chunk));
        worst = worst.max(count);
        whole += count;
    }
    whole += counter.instructions(|| reader.finish());
    core::hint::black_box(&site);
    print!("worst feed, N {N}={worst:.0}\twhole file, N {N}={whole:.0}\t");
}

fn measure(counter: &Counter, mut site: Parts<'_>) {
    let text = site.part();
    read::<2048>(counter, text);
    read::<8192>(counter, text);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFER: Buffer = Buffer::EMPTY;
    measure_each_site(BUFFER, measure)
}
