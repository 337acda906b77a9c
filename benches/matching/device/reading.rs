//! Instructions of `FixedRules` on a Cortex-M0, as it reads a file. A watchdog must outlast the worst `feed`.

use std::io;

use super::limits::MAX_SITE_LEN;
use super::{BOARDS, Counts, emulate, parts};
use crate::workload::Workload;

const FIGURES: [&str; 4] =
    ["worst feed, N 2048", "worst feed, N 8192", "whole file, N 2048", "whole file, N 8192"];

/// The generated files, each with the most millions of instructions for each of the figures.
fn generated() -> [(&'static str, String, [f64; 4]); 2] {
    let file = |rules: String| format!("User-agent: *\n{rules}");
    let pages = (0..1200).map(|number| format!("Disallow: /{}/page.html\n", number * 7919 % 10007));
    // These rules take three bytes each, and each goes before all others. When the buffer is full, the
    // limit on their length has to fall eight times before it gains any room.
    let letters = || ('0'..='z').rev().filter(char::is_ascii_alphanumeric);
    let tiny = letters()
        .flat_map(|first| letters().map(move |second| format!("Disallow:/{first}{second}\n")));
    [
        ("1,200 pages", file(pages.collect()), [0.35, 1.32, 12.6, 36.5]),
        ("crafted to be slow", file(tiny.collect()), [1.05, 4.29, 16.2, 66.0]),
    ]
}

pub fn run(workload: &Workload) -> io::Result<()> {
    let generated = generated();
    let texts = generated.iter().map(|(_, text, _)| text.as_bytes());
    let texts = texts.chain(workload.files.values().map(Vec::as_slice));
    let sites = Vec::from_iter(texts.map(|text| parts([text])));
    assert!(sites.iter().all(|site| site.len() <= MAX_SITE_LEN));
    let sites = Vec::from_iter(sites.iter().map(Vec::as_slice));
    let counts = emulate("reading", BOARDS[0].1, &[], &sites)?;
    let (of_generated, of_files) = counts.split_at(generated.len());

    let worst = |counts: &[Counts]| {
        FIGURES.map(|figure| counts.iter().map(|it| it[figure] / 1e6).fold(0.0, f64::max))
    };
    let print = |name: &str, millions: [f64; 4]| {
        println!("{name:26}{}", millions.map(|it| format!("{it:20.3}")).concat());
    };
    println!(
        "\n{:26}{}",
        "millions of instructions",
        FIGURES.map(|it| format!("{it:>20}")).concat()
    );
    print(&format!("the worst of {} files", of_files.len()), worst(of_files));
    for ((name, _, budgets), counts) in generated.iter().zip(of_generated.chunks(1)) {
        let millions = worst(counts);
        print(name, millions);
        let is_within = millions.iter().zip(budgets).all(|(count, budget)| count <= budget);
        assert!(is_within, "reading the file \"{name}\" is over its budgets of {budgets:?}");
    }
    Ok(())
}
