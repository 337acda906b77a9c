//! The times of lookups and of compiling, and the sizes of tables.

mod compiling;
mod crafted;
#[cfg(feature = "device")]
mod device;
mod guarding;
mod hosts;
mod identify;
mod layer;
mod measure;
mod plot;
mod scaling;
mod sizes;
mod speed;
mod workload;

use std::io;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};
use workload::Workload;

#[derive(Parser)]
struct Args {
    /// A folder with `files/` and `bench.tsv`; the default is the project's own fixtures
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// What to measure; the default is everything but `device` and `reading`
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Write the speed-up of each file as an SVG plot
    #[arg(long, value_name = "PATH")]
    plot: Option<PathBuf>,
    /// Print the times of each file
    #[arg(long)]
    each: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Speed,
    Hosts,
    Identify,
    Guard,
    Layer,
    Scaling,
    Crafted,
    Sizes,
    Compile,
    /// Needs qemu-system-arm and the two Thumb targets, so it runs only if it is named
    #[cfg(feature = "device")]
    Device,
    /// `FixedRules` reads files on the same emulator
    #[cfg(feature = "device")]
    Reading,
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    // Cargo starts a benchmark in its own package's folder.
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let workload = match &args.corpus {
        Some(folder) => Workload::read(&root.join(folder))?,
        None => Workload::generate(&root.join("tests/fixtures/sites"))?,
    };
    let wants = |part| args.parts.is_empty() || args.parts.contains(&part);
    if wants(Part::Speed) {
        let rows = speed::run(&workload, args.each);
        if let Some(path) = &args.plot {
            std::fs::write(root.join(path), plot::svg(&rows))?;
        }
    }
    if wants(Part::Hosts) {
        hosts::run(&workload);
    }
    if wants(Part::Identify) {
        identify::run(&workload);
    }
    if wants(Part::Guard) {
        guarding::run(&workload);
    }
    if wants(Part::Layer) {
        layer::run();
    }
    if wants(Part::Scaling) {
        scaling::run();
    }
    if wants(Part::Crafted) {
        crafted::run(&workload);
    }
    if wants(Part::Sizes) {
        sizes::run(&workload);
    }
    if wants(Part::Compile) {
        compiling::run(&workload);
    }
    #[cfg(feature = "device")]
    if args.parts.contains(&Part::Device) {
        device::lookups::run(&workload, args.corpus.is_none())?;
    }
    #[cfg(feature = "device")]
    if args.parts.contains(&Part::Reading) {
        device::reading::run(&workload)?;
    }
    Ok(())
}
