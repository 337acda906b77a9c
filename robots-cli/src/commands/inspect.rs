//! `robots inspect`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::analysis::dfa_text;
use crate::analysis::inspect::{Inspection, ItemKind, SitesInspection, inspect, inspect_sites};
use anyhow::{Context, Result, bail};
use robots_build::{Compiler, Dialect, Layout};
use robots_compile::internal::text::excerpt;
use robots_core::internal::automaton_of;
use robots_core::{LoadError, Sites};

use crate::input;
use crate::loaded::{self, Loaded};
use crate::options::Table;
use crate::output::Output;
use crate::status::Status;

/// Show a table's groups, states and bytes
#[derive(clap::Args)]
#[command(after_help = "\
A robots.txt is compiled as `robots compile` does it. A table is shown as it is.

Examples:
  robots inspect robots.txt --agent sensorbot --layout small
  robots inspect site.rdfa --dump
  robots inspect robots.txt --agent Googlebot --dot | dot -Tsvg > rules.svg")]
pub struct Args {
    /// A robots.txt, or a table from `robots compile`
    #[arg(value_name = "FILE|TABLE")]
    file: PathBuf,
    /// Also print the automaton, a line for each state, node and search; for sites, their origins
    #[arg(long)]
    dump: bool,
    /// Print only the DFA of --agent, or of `*`, for Graphviz
    #[arg(long, conflicts_with = "dump")]
    dot: bool,
    #[command(flatten)]
    table: Table,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    if args.dot {
        return print_dot(args, out).map(|()| Status::Clean);
    }
    let (table, sources) =
        loaded::table(std::slice::from_ref(&args.file), &args.table, Compiler::built_in)?;
    let is_compiled_here = !sources.is_empty();
    if let Loaded::Sites(sites) = Loaded::new(&table, &args.file)? {
        return print_sites(sites, args.dump, out).map(|()| Status::Clean);
    }
    let inspection =
        inspect(&table).with_context(|| format!("cannot load {}", input::name_of(&args.file)))?;
    let wants_dfas = !inspection.dfas.is_empty()
        || (is_compiled_here && args.table.compiler().built_in().options().layout() == Layout::Dfa);
    print_summary(&inspection, table.len(), wants_dfas, out)?;
    if args.dump {
        writeln!(out, "\nautomaton:")?;
        inspection
            .items
            .iter()
            .try_for_each(|(offset, item)| writeln!(out, "  @{offset}: {item}"))?;
        for (offset, &dfa) in &inspection.dfas {
            writeln!(out, "  DFA @{offset}:")?;
            let lines = dfa_text::lines(dfa).ok_or(LoadError::Damaged)?;
            lines.iter().try_for_each(|line| writeln!(out, "    {line}"))?;
        }
    }
    Ok(Status::Clean)
}

fn print_dot(args: &Args, out: &mut Output) -> Result<()> {
    let compiler = args.table.compiler();
    let name = compiler.options().agent.clone().unwrap_or("*".to_owned());
    let (table, _) =
        loaded::table(std::slice::from_ref(&args.file), &args.table, |_| compiler.built_in())?;
    let Some(agent) = Loaded::new(&table, &args.file)?.agent(name.as_bytes(), b"")? else {
        bail!("--dot shows one site; give that site's robots.txt");
    };
    let Some(dfa) = agent.dfa() else {
        bail!(
            "`{}` has no DFA: the layout is not dfa, or the rules are past its budget",
            excerpt(name)
        );
    };
    Ok(write!(out, "{}", automaton_of(dfa).and_then(dfa_text::dot).ok_or(LoadError::Damaged)?)?)
}

fn print_sites(sites: Sites<'_>, lists_origins: bool, out: &mut Output) -> Result<()> {
    let SitesInspection { tables, parts } = inspect_sites(sites)?;
    let len = sites.table().len();
    let dialect = dialect_name(sites.dialect());
    writeln!(out, "table: {len} bytes, {} sites, {dialect} dialect", sites.len())?;
    writeln!(out, "distinct tables: {tables}")?;
    print_parts(&parts, out)?;
    if lists_origins {
        writeln!(out, "\norigins:")?;
        BTreeSet::from_iter(sites.origins())
            .iter()
            .try_for_each(|it| writeln!(out, "  {}", excerpt(it)))?;
    }
    Ok(())
}

fn dialect_name(dialect: Dialect) -> &'static str {
    if dialect == Dialect::Google { "google" } else { "standard" }
}

fn print_parts(parts: &[(&str, usize)], out: &mut Output) -> io::Result<()> {
    writeln!(out, "\nbytes:")?;
    parts.iter().try_for_each(|(part, bytes)| writeln!(out, "  {bytes:>8}  {part}"))
}

fn print_summary(
    table: &Inspection<'_>,
    len: usize,
    wants_dfas: bool,
    out: &mut Output,
) -> io::Result<()> {
    let dialect = dialect_name(table.dialect);
    let agents = if table.is_one_agent { "one agent" } else { "all agents" };
    writeln!(out, "table: {len} bytes, {agents}, {dialect} dialect")?;
    if let Some(origin) = &table.origin {
        writeln!(out, "origin: {origin}")?;
    }

    print_parts(&table.parts, out)?;

    let nodes = table.items.values().filter(|item| item.kind == ItemKind::Node).count();
    let dfa_states: usize = table.dfas.values().map(|dfa| dfa.states()).sum();
    writeln!(out, "\nstates:\n  {nodes:>8}  in tries\n  {dfa_states:>8}  in DFAs")?;
    writeln!(out, "\nsearches after a wildcard: {}", table.items.len() - nodes)?;

    writeln!(out, "\ngroups:")?;
    for group in &table.groups {
        let starts: Vec<_> = group.tries.iter().map(|offset| format!("@{offset}")).collect();
        let tries = format!("rules at {}", starts.join(" "));
        let rules = match group.shortcuts.dfa {
            Some(offset) => {
                let dfa = table.dfas[&offset];
                let states = dfa.states();
                let size = dfa.size();
                let explained =
                    if starts.is_empty() { String::new() } else { format!(", {tries}") };
                format!("DFA @{offset} of {states} states in {size} bytes{explained}")
            }
            _ if starts.is_empty() => "allows all".to_owned(),
            _ if wants_dfas => format!("{tries}, as `fast`: a DFA is past the budget"),
            _ => tries,
        };
        let delay = group.delay.map(|delay| format!(", Crawl-delay {} s", delay.as_secs_f64()));
        writeln!(out, "  {}: {rules}{}", group.names.join(", "), delay.unwrap_or_default())?;
    }
    Ok(())
}
