//! Everything that went into one verdict.

use std::cmp::Reverse;

use memchr::memmem;
use robots_compile::internal::compile_site;
use robots_compile::internal::options::Options;
use robots_core::internal::Path;
use robots_core::{Dialect, Group, Preference};

use robots_build::internal::work::{OutOfWork, WORK_LIMIT, Work};
use robots_build::lint::Location;
use robots_build::{Compiler, Error, Source};
use robots_compile::internal::parse::key::Key;
use robots_compile::internal::parse::pattern::{END, STAR};
use robots_compile::internal::resolve::usage::Claim;
use robots_compile::internal::resolve::{Site, names};
use robots_core::internal::client::{self, Buffer, Request};

/// Why a crawler may or may not fetch a URL.
pub struct Explanation {
    /// The verdict of the compiled table.
    pub allows: bool,
    /// The crawler's name as it is looked up.
    pub name: String,
    /// Which group it obeys.
    pub group: Group,
    /// The name that the file gives that group.
    pub obeys: Option<String>,
    /// The `User-agent` lines with that name.
    pub group_lines: Vec<Location>,
    /// Which reading of the URL decides.
    pub reading: Reading,
    /// That path, as patterns see it.
    pub path: Vec<u8>,
    /// Whether the path is allowed whatever the rules say.
    pub is_exempt: bool,
    /// Every rule that matches, the winner first.
    pub matches: Vec<Match>,
    /// Whether the search for them reached the work limit, so that weaker ones may be missing.
    pub is_cut_short: bool,
    /// The answer for each use, if the file states any preference for this crawler.
    pub uses: Vec<Use>,
}

/// A URL must be allowed both as it was sent and as a client requests it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The URL as sent is disallowed, or both readings are allowed.
    AsSent,
    /// Only the path that a client makes of it is disallowed.
    AsRequested,
    /// What a client requests can't be told: the link is relative, or too long to rewrite.
    Unknown,
}

/// Why a use of the content has its preference.
pub struct Use {
    /// The use, as a `Content-Signal` names it.
    pub label: &'static str,
    /// The answer of the compiled table.
    pub preference: Preference,
    /// The line that decides, with what it says. That is a `yes` where the answer is unknown only
    /// because the URL may not be fetched.
    pub decided_by: Option<(Location, Preference)>,
}

/// A rule that matches.
pub struct Match {
    /// Whether it is an `Allow`.
    pub allows: bool,
    /// The length that gives it its priority.
    pub length: u32,
    /// Its line.
    pub location: Location,
}

/// Explains the verdict on `url` for the agent of `compiler`, or else for `*`.
pub fn explain(compiler: &Compiler, sources: &[Source], url: &[u8]) -> Result<Explanation, Error> {
    let document = &compiler.parse(sources)?;
    let mut options = Options { usage: Some(true), ..compiler.options().clone() };
    let given = options.agent.get_or_insert_with(|| names::DEFAULT.to_owned()).clone();
    let site = Site::new(document, &options);
    let name = site.name_meant_by(&given);
    let resolution = site.resolve(&name);
    let obeys = resolution.agent.map(|agent| site[agent].name.clone());

    let names_it = |line| {
        let pair = site.name_in(line).zip(obeys.as_ref());
        pair.is_some_and(|(name, obeys)| name.eq_ignore_ascii_case(obeys))
    };
    let group_lines = (document.lines.iter())
        .filter(|line| line.fields.kind == Key::UserAgent && names_it(line))
        .map(|line| Location::of_line(document, line))
        .collect();

    let compiled = compile_site(&site);
    let agent = compiled.agent().expect("an agent was set");
    let as_sent = Path::of(url, document.dialect);
    let mut buffer = Buffer::new();
    let requested = match client::read(url, document.dialect.into(), &mut buffer) {
        Request::Rewritten(path) => Some(Path::of(path, document.dialect)),
        Request::Unchanged | Request::Unknown => None,
    };
    let (path, reading) = match requested {
        _ if agent.allows_as_sent(url) == agent.allows(url) => (as_sent, Reading::AsSent),
        Some(path) => (path, Reading::AsRequested),
        None => (as_sent, Reading::Unknown),
    };
    let canonical: Vec<u8> = path.start().collect();
    let mut rules = site.rules_of(site.blocks_of(resolution.agent));
    rules.sort_unstable_by_key(|rule| Reverse(rule.priority()));
    let mut matching = Vec::new();
    let mut work = Work(WORK_LIMIT);
    let searched = rules.into_iter().try_for_each(|rule| {
        matching.extend(is_match(&rule.pattern.tokens, &canonical, &mut work)?.then_some(rule));
        Ok::<(), OutOfWork>(())
    });
    let matches = matching.iter().map(|rule| Match {
        allows: rule.allows,
        length: rule.pattern.length,
        location: Location::of_line(document, &document[rule.line]),
    });

    let blocks = site.statement_blocks(resolution.agent);
    let mut claims = site.policy_claims();
    claims.extend(blocks.into_iter().flat_map(|block| site.claims_in(block)));
    let of_path =
        |path: Path<'_>| deciding_claims(&mut claims, &Vec::from_iter(path.start()), &mut work);
    let deciding: Result<Vec<_>, _> = [as_sent].into_iter().chain(requested).map(of_path).collect();
    let answers = agent.usage(url).expect("compiled with usage").iter().zip(0..);
    let uses = answers.filter(|_| !claims.is_empty()).map(|((label, preference), number)| {
        let for_use =
            deciding.iter().flatten().flatten().filter(|claim| claim.track.use_number() == number);
        let strongest = for_use.max_by_key(|claim| (claim.preference, Reverse(claim.line)));
        // A `yes` for only one of the two readings decides nothing.
        let strongest = strongest.filter(|it| it.preference == preference || !agent.allows(url));
        let locate = |it: &Claim| (Location::of_line(document, &document[it.line]), it.preference);
        Use { label, preference, decided_by: strongest.map(locate) }
    });
    Ok(Explanation {
        reading,
        allows: agent.allows(url),
        name,
        group: resolution.group,
        obeys,
        group_lines,
        path: canonical,
        is_cut_short: searched.is_err() || deciding.is_err(),
        uses: uses.collect(),
        is_exempt: document.dialect == Dialect::Standard && path.is_robots_txt(),
        matches: matches.collect(),
    })
}

/// The best claim of each track that matches `path`.
fn deciding_claims<'s>(
    claims: &mut [Claim<'s>],
    path: &[u8],
    work: &mut Work,
) -> Result<Vec<Claim<'s>>, OutOfWork> {
    claims.sort_by_key(|claim| (claim.track, Reverse(claim.rank), claim.line));
    let mut deciding: Vec<Claim<'s>> = Vec::new();
    for claim in claims {
        let is_open = deciding.last().is_none_or(|last| last.track != claim.track);
        if is_open && is_match(claim.tokens, path, work)? {
            deciding.push(*claim);
        }
    }
    Ok(deciding)
}

/// Whether a pattern matches a canonical path. The first place of each literal leaves the most
/// path for the rest, so nothing is tried twice.
fn is_match(tokens: &[u8], path: &[u8], work: &mut Work) -> Result<bool, OutOfWork> {
    /// A substring search reads about this many bytes in the time of a step.
    const BYTES_PER_STEP: usize = 8;
    let anchored = tokens.strip_suffix(&[END]);
    let mut literals = anchored.unwrap_or(tokens).split(|&token| token == STAR);
    let Some(mut rest) = path.strip_prefix(literals.next().unwrap_or_default()) else {
        return Ok(false);
    };
    let last = anchored.and_then(|_| literals.next_back());
    for literal in literals {
        let found = memmem::find(rest, literal);
        work.spend(found.unwrap_or(rest.len()) / BYTES_PER_STEP)?;
        let Some(start) = found else {
            return Ok(false);
        };
        rest = &rest[start + literal.len()..];
    }
    Ok(anchored.is_none() || last.map_or(rest.is_empty(), |last| rest.ends_with(last)))
}
