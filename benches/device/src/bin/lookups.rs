//! Each kind of lookup, in tables that are loaded at run time.

#![no_std]
#![no_main]

use device_bench::limits::{FIXED_RULES_LEN, MAX_RULES};
use device_bench::{Buffer, Counter, Parts, Queries, list, measure_each_site};
use heapless::Vec;
use robots_core::Agent;
use robots_stream::FixedRules;

fn measure(counter: &Counter, mut site: Parts<'_>) {
    let with_dfa = Agent::from_bytes(site.part()).unwrap();
    let dfa = with_dfa.dfa().unwrap();
    let small = Agent::from_bytes(site.part()).unwrap();
    let mut fixed = FixedRules::<FIXED_RULES_LEN>::new("examplebot");
    let mut reader = fixed.reader();
    reader.feed(site.part());
    reader.finish();
    let rules = site.verdicts().map(|(tokens, allows)| list::Rule::new(tokens, allows));
    let rules = Vec::<_, MAX_RULES>::from_iter(rules);
    let paths = Queries::from_iter(site.verdicts());
    let urls = Queries::from_iter(site.verdicts());
    let as_sent = Queries::from_iter(site.verdicts());
    let canonical = Queries::from_iter(site.verdicts());
    let unless_odd = Queries::from_iter(site.verdicts());

    counter.report("Dfa::allows", &paths, &|path| dfa.allows(path));
    counter.report("Dfa::allows, full URLs", &urls, &|url| dfa.allows(url));
    counter.report("Dfa::allows_as_sent", &as_sent, &|path| dfa.allows_as_sent(path));
    counter.report("Agent::allows, dfa", &paths, &|path| with_dfa.allows(path));
    counter.report("Agent::allows, dfa, full URLs", &urls, &|url| with_dfa.allows(url));
    counter.report("Agent::allows, small", &paths, &|path| small.allows(path));
    counter.report("FixedRules::allows", &paths, &|path| fixed.allows(path));
    counter.report("a list of rules", &canonical, &|path| list::allows(&rules, path));
    counter.report("a careful list", &unless_odd, &|link| list::allows_carefully(&rules, link));
    #[cfg(target_has_atomic = "ptr")]
    {
        use regex_automata::dfa::{Automaton, dense::DFA};
        use regex_automata::{Anchored, Input};

        let (dense, _) = DFA::from_bytes(site.part()).unwrap();
        counter.report("regex-automata", &canonical, &|path| {
            let input = Input::new(path).anchored(Anchored::Yes);
            let found = dense.try_search_fwd(&input).ok().flatten();
            found.is_none_or(|found| rules[found.pattern().as_usize()].allows)
        });
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BUFFER: Buffer = Buffer::EMPTY;
    measure_each_site(BUFFER, measure)
}
