//! Prepares some of the shared cases, one fixture and the README's example for the probes.

use std::error::Error;
use std::fmt::Write;
use std::{env, fs};

use robots_build::{Compiler, Layout};
use robots_testkit::{DIALECTS, LAYOUTS, cases};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed={}", cases::VARIABLE);
    let out_dir = env::var("OUT_DIR")?;
    let layout = if cfg!(feature = "dfa") { Layout::Dfa } else { Layout::Small };
    Compiler::new().layout(layout).build("../../tests/fixtures/sites/shop.txt", "shop")?;
    Compiler::new().agent("sensorbot").build("../../tests/fixtures/sites/shop.txt", "default")?;
    fs::write(
        format!("{out_dir}/readme.rs"),
        readme_example().ok_or("the README has no example")?,
    )?;
    if cfg!(feature = "cases") {
        fs::write(format!("{out_dir}/cases.rs"), cases_as_rust()?)?;
    }

    if env::var("TARGET")? == "thumbv6m-none-eabi" {
        fs::copy("../../examples/firmware/memory/arm.x", format!("{out_dir}/memory.x"))?;
        println!("cargo::rustc-link-search={out_dir}");
        println!("cargo::rustc-link-arg=-Tlink.x");
        if cfg!(feature = "defmt") {
            println!("cargo::rustc-link-arg=-Tdefmt.x");
        }
    }
    Ok(())
}

/// The README's first example, after the attribute that only a crate's root may have.
fn readme_example() -> Option<&'static str> {
    let (_, code) = include_str!("../../README.md").split_once("```rust\n#![no_std]\n")?;
    code.split("```").next()
}

/// As many as fit the board's 256 KiB of flash, in both dialects and every layout.
fn cases_as_rust() -> Result<String, Box<dyn Error>> {
    let is_modest = |file: &cases::CaseFile| (500..2000).contains(&file.text.len());
    let corpus = cases::shared("corpus").into_iter().filter(is_modest).step_by(150);
    let files = cases::shared("edges").into_iter().chain(cases::shared("google-spec"));
    let mut code = "&[".to_owned();
    for (number, file) in files.filter(|file| file.text.len() < 2000).chain(corpus).enumerate() {
        let dialect = DIALECTS[number % 2];
        let layout = LAYOUTS[number % 3];
        let compiler = Compiler::new().dialect(dialect).layout(layout).explain(true);
        let table = compiler.compile(&file.text)?.into_table();
        write!(code, "({:?}, b\"{}\", &[", file.name, table.escape_ascii())?;
        for case in file.cases.iter().take(40) {
            write!(code, "({:?}, {:?}, {:?}),", case.agent, case.url, case.expected(dialect))?;
        }
        code += "]),\n";
    }
    Ok(code + "]")
}
