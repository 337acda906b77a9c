//! The sizes of tables, and how many files get a DFA.

use robots_build::internal::MAX_EXTRA_FLASH;
use robots_build::{Compiler, Layout};
use robots_core::internal::automaton_of;
use robots_testkit::{LAYOUTS, tables::small_bound};

use crate::measure::{compile, quantile};
use crate::workload::Workload;

pub fn run(workload: &Workload) {
    let (mut shares, mut of_bound, mut factors, mut extras) = (vec![], vec![], vec![], vec![]);
    let (mut dfa_shares, mut dfa_extras) = (vec![], vec![]);
    for (name, text) in &workload.files {
        let [dfa, fast, small] = LAYOUTS.map(|layout| compile(text, layout).table().len() as f64);
        shares.extend((text.len() >= 1024).then_some((small / text.len() as f64, &**name)));
        of_bound.push((small / small_bound(text) as f64, &**name));
        factors.extend((text.len() >= 1024).then_some((fast / small, &**name)));
        dfa_shares.extend((text.len() >= 1024).then_some((dfa / text.len() as f64, &**name)));
        dfa_extras.push((dfa - small, &**name));
        extras.push((fast - small, &**name));
    }
    let smaller = shares.iter().filter(|(share, _)| *share < 1.0).count();
    println!("\ntables of {} files, of which {} have 1 KiB or more", extras.len(), shares.len());
    println!("{smaller} of those have a small table that is smaller than the source");
    let one_agent = Compiler::new().layout(Layout::Dfa).agent("*").sitemaps(false).prefilter(false);
    let mut one_agent_lens = Vec::new();
    let mut default_lens = Vec::new();
    let mut dfas = 0;
    for (name, text) in &workload.files {
        let compiled = one_agent.compile(text).expect("within the size limit");
        // An agent without rules has a DFA of one state.
        let dfa = compiled.agent().expect("an agent was set").dfa().and_then(automaton_of);
        if dfa.is_none_or(|dfa| dfa.states() > 1) {
            one_agent_lens.push((compiled.table().len() as f64, &**name));
            default_lens.push((default_len_on_a_microcontroller(text) as f64, &**name));
            dfas += usize::from(dfa.is_some());
        }
    }
    println!("`*` has rules in {} files, and gets a DFA in {dfas}", one_agent_lens.len());
    println!("{:34}{:>10}{:>10}{:>10}", "", "median", "p95", "worst");
    for (name, mut values) in [
        ("default for `*` on a device", default_lens),
        ("dfa for `*` on a device, in bytes", one_agent_lens),
        ("dfa / source, from 1 KiB", dfa_shares),
        ("dfa - small, in bytes", dfa_extras),
        ("small / source, from 1 KiB", shares),
        ("small / (3 x source + 512)", of_bound),
        ("fast / small, from 1 KiB", factors),
        ("fast - small, in bytes", extras),
    ] {
        let [median, high, worst] = [0.5, 0.95, 1.0].map(|share| quantile(&mut values, share));
        println!("{name:34}{:>10.2}{:>10.2}{:>10.2}  {}", median.0, high.0, worst.0, worst.1);
    }
}

/// The bytes of the table that `robots!(file, agent = "*")` gives a microcontroller.
fn default_len_on_a_microcontroller(text: &[u8]) -> usize {
    let [dfa, small] = [Layout::Dfa, Layout::Small].map(|layout| {
        let compiler = Compiler::new().layout(layout).agent("*").prefilter(false);
        compiler.compile(text).expect("within the size limit").table().len()
    });
    if dfa > small + MAX_EXTRA_FLASH { small } else { dfa }
}
