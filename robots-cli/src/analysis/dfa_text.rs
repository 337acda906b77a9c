//! Shows a DFA to people: as lines of text, or as a graph for Graphviz.

use std::collections::BTreeMap;
use std::fmt::Write;

use robots_core::internal::dfa::{Automaton, END_OF_PATH, State};

/// A state that is not a sink, with its transitions grouped by where they lead.
struct Row {
    number: usize,
    /// Where the path's end leads, which is a sink.
    at_end: usize,
    /// Where most bytes lead.
    usual: usize,
    others: BTreeMap<usize, Vec<u8>>,
}

/// `None` if the DFA is malformed.
fn rows(dfa: Automaton<'_>) -> Option<Vec<Row>> {
    let width = dfa.width();
    let row = |number: usize| {
        let next = |byte| dfa.next(width, State(number * width), byte).0 / width;
        let mut others = BTreeMap::<_, Vec<_>>::new();
        for byte in (0..=u8::MAX).filter(|&byte| byte != END_OF_PATH) {
            others.entry(next(byte)).or_default().push(byte);
        }
        let usual = *others.iter().max_by_key(|(_, bytes)| bytes.len())?.0;
        others.remove(&usual);
        Some(Row { number, at_end: next(END_OF_PATH), usual, others })
    };
    (2..dfa.states()).map(row).collect()
}

fn name(state: usize) -> String {
    ["allow", "disallow"].get(state).map_or_else(|| state.to_string(), |&sink| sink.to_owned())
}

/// A line for the start, and one for each state that is not a sink.
pub fn lines(dfa: Automaton<'_>) -> Option<Vec<String>> {
    let line = |Row { number, at_end, usual, others }: Row| {
        let edge =
            |(&to, bytes): (_, &Vec<u8>)| format!("\"{}\" -> {}; ", bytes.escape_ascii(), name(to));
        let edges = String::from_iter(others.iter().map(edge));
        format!("{number}: {edges}other bytes -> {}; the end -> {}", name(usual), name(at_end))
    };
    let start = format!("after the leading slash: {}", name(dfa.start().0 / dfa.width()));
    Some([start].into_iter().chain(rows(dfa)?.into_iter().map(line)).collect())
}

/// A state's colour is the verdict on a path that ends there, and a dashed edge takes all other bytes.
pub fn dot(dfa: Automaton<'_>) -> Option<String> {
    const COLOURS: [&str; 2] = ["palegreen", "lightpink"];
    let rows = rows(dfa)?;
    let start = dfa.start().0 / dfa.width();
    let mut out = "digraph {\n  rankdir=LR\n  node [shape=circle style=filled]\n".to_owned();
    writeln!(out, "  start [shape=point]\n  start -> {} [label=\"/\"]", name(start)).ok()?;
    for (sink, colour) in COLOURS.iter().enumerate() {
        if start == sink || rows.iter().any(|it| it.usual == sink || it.others.contains_key(&sink))
        {
            writeln!(out, "  {} [shape=box fillcolor={colour}]", name(sink)).ok()?;
        }
    }
    for Row { number, at_end, usual, others } in rows {
        writeln!(out, "  {number} [fillcolor={}]", COLOURS.get(at_end)?).ok()?;
        for (to, bytes) in others {
            // Graphviz reads backslashes, quotes and HTML entities in a label.
            let label = bytes.escape_ascii().to_string().replace('\\', "\\\\");
            let label = label.replace('"', "\\\"").replace('&', "&amp;");
            writeln!(out, "  {number} -> {} [label=\"{label}\"]", name(to)).ok()?;
        }
        writeln!(out, "  {number} -> {} [style=dashed color=gray]", name(usual)).ok()?;
    }
    Some(out + "}\n")
}
