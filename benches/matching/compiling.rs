//! The compiler's time, with the default options.

use std::time::Instant;

use robots_build::Layout;

use crate::measure::{compile, quantile};
use crate::workload::Workload;

pub fn run(workload: &Workload) {
    let seconds = |text| {
        let start = Instant::now();
        compile(text, Layout::Fast);
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> =
        workload.files.iter().map(|(it, text)| (seconds(text), &**it)).collect();
    let [median, high, worst] = [0.5, 0.99, 1.0].map(|share| quantile(&mut times, share));
    let build = if cfg!(debug_assertions) { "unoptimised" } else { "optimised" };
    println!(
        "\n{:34}{:>10}{:>10}{:>10}",
        format!("ms to compile, {build}"),
        "median",
        "p99",
        "worst"
    );
    let [median, high, slowest] = [median, high, worst].map(|(seconds, _)| seconds * 1e3);
    println!("{:34}{median:>10.2}{high:>10.1}{slowest:>10.1}  {}", "", worst.1);
}
