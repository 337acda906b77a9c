//! Hands the board's memory map to the linker. robots-dfa needs no build script.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = env::var("OUT_DIR")?;
    let arch = env::var("CARGO_CFG_TARGET_ARCH")?;
    fs::copy(format!("memory/{arch}.x"), format!("{out_dir}/memory.x"))?;
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={out_dir}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    Ok(())
}
