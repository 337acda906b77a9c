//! A lookup in the one table that is built in, as a macro does it. `TABLE` names the table's file.

#![no_std]
#![no_main]

use device_bench::{Buffer, Counter, Parts, Queries, measure_each_site};
use robots_core::Agent;
use robots_core::internal::{RELEASE, agent};

static RULES: Option<Agent> = agent(RELEASE, include_bytes!(env!("TABLE")));

fn measure(counter: &Counter, mut site: Parts<'_>) {
    let paths = Queries::from_iter(site.verdicts());
    let allows = |path: &[u8]| RULES.as_ref().is_some_and(|rules| rules.allows(path));
    counter.report("Agent::allows, built in", &paths, &allows);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFER: Buffer = Buffer::EMPTY;
    measure_each_site(BUFFER, measure)
}
