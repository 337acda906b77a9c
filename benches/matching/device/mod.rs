//! Instructions on an emulated Cortex-M0 and M4F. The programs in `../../device` count them.

#[path = "../../device/src/limits.rs"]
mod limits;
pub mod lookups;
pub mod reading;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

const BOARDS: [(&str, &str); 2] =
    [("Cortex-M0", "thumbv6m-none-eabi"), ("Cortex-M4F", "thumbv7em-none-eabihf")];

/// What a program counted for one site, by name.
type Counts = BTreeMap<String, f64>;

/// Builds a program with `table` in it, and runs it over `sites`.
fn emulate(program: &str, target: &str, table: &[u8], sites: &[&[u8]]) -> io::Result<Vec<Counts>> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let workload_path = folder.join("device-workload");
    let table_path = folder.join("device-table");
    fs::write(&workload_path, parts(sites))?;
    fs::write(&table_path, table)?;
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--locked", "--release", "--bin", program, "--target", target])
        .arg("--target-dir")
        .arg(folder.with_file_name("cross"))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("device"))
        .env("WORKLOAD", workload_path)
        .env("TABLE", table_path)
        .stderr(Stdio::inherit())
        .output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{program} failed on {target}");
    let count = |cell: &str| {
        let (call, count) = cell.split_once('=')?;
        Some((call.to_owned(), count.parse().ok()?))
    };
    let counts = |line: &str| line.split('\t').filter_map(count).collect();
    let counts = Vec::from_iter(printed.lines().map(counts));
    assert_eq!(counts.len(), sites.len());
    Ok(counts)
}

/// Each part after its length, and padded to a multiple of four bytes.
fn parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut out = Vec::new();
    for part in parts {
        out.extend((part.as_ref().len() as u32).to_le_bytes());
        out.extend(part.as_ref());
        out.resize(out.len().next_multiple_of(4), 0);
    }
    out
}
