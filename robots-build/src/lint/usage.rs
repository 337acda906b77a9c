//! Statements about the use of content that say nothing, or say two things.

use std::collections::{BTreeSet, HashMap};

use robots_core::Preference;

use super::Lint;
use super::report::Report;
use crate::analysis::work::{WORK_LIMIT, Work};
use crate::parse::usage::{Notation, Statement, content_use};
use crate::parse::{Line, LineId, Span};
use crate::resolve::usage::Claim;
use crate::resolve::{AgentId, BlockId, Site};
use crate::text::quoted;

super::kinds::declare! {
    /// A `Content-Signal` or a `Content-Usage` has an unknown label or value.
    ///
    /// Crawlers ignore it. A label that other software defines is reported only if a `Content-Usage` has no
    /// known label, because that line still wins over the lines with shorter paths.
    ///
    /// ```robots
    /// User-agent: *
    /// Content-Signal: ai-trian=no
    /// ```
    UnknownPreference = "unknown-preference": Error in Builds;

    /// A `Content-Usage` does not parse.
    ///
    /// The value must be a dictionary as in RFC 9651, with commas between its pairs. Otherwise it leaves
    /// every use unknown.
    ///
    /// ```robots
    /// User-agent: *
    /// Content-Usage: train-ai=n search=y
    /// ```
    BadContentUsage = "bad-content-usage": Error in Builds;

    /// One use gets both a yes and a no.
    ///
    /// Both lines are for the same crawler and the same path. The no wins.
    ///
    /// ```robots
    /// User-agent: *
    /// Content-Signal: ai-train=yes
    /// Content-Usage: train-ai=n
    /// ```
    ConflictingPreferences = "conflicting-preferences": Warning in Builds;

    /// The path of a `Content-Signal` or a `Content-Usage` is not read as it was meant.
    ///
    /// A path must be the first word of the value, and ends at a space. Here the path is `/a,`.
    ///
    /// ```robots
    /// User-agent: *
    /// Content-Signal: /a, ai-train=no
    /// ```
    MisplacedPath = "misplaced-path": Error in Builds;
}

/// Labels that other software or other versions of the IETF's vocabulary define.
const OTHER_LABELS: [&str; 8] =
    ["use", "ai", "all", "bots", "tdm", "genai", "train-genai", "ai-output"];

/// Hashing a claim takes about this many steps.
const STEPS_PER_CLAIM: usize = 10;

/// Checks each `Content-Signal` and `Content-Usage` line, and returns whether there is one.
pub fn check_lines(lines: &[Line], report: &mut Report<'_>) -> bool {
    let document = report.document;
    let mut has_statement = false;
    for (line, statement) in lines.iter().filter_map(|it| Some((it, Statement::of(document, it)?)))
    {
        has_statement = true;
        if check_path(line, &statement, report) {
            continue;
        }
        match statement.pairs {
            Ok(pairs) => {
                check_pairs(line, statement.notation, &pairs, report);
                check_lost_pairs(line, statement.notation, &pairs, report);
            }
            Err(rest) => {
                let message = "this value does not parse from here on, so every use is unknown";
                let help = "write lower-case pairs between commas, as in `train-ai=n, search=y`";
                report.add(Lint::BadContentUsage, line, rest, message, help);
            }
        }
    }
    has_statement
}

/// Reports a path that runs into the pairs or stands among them, and returns whether there is one.
fn check_path(line: &Line, statement: &Statement<'_>, report: &mut Report<'_>) -> bool {
    let value = &report.document[line.fields.value];
    let path = value
        .split(u8::is_ascii_whitespace)
        .next()
        .filter(|it| it.starts_with(b"/"))
        .unwrap_or_default();
    let is_pair = |part: &[u8]| statement.notation.use_of(label_of(part)).is_some();
    let (span, message) = if let Some(stray) = statement.stray_path {
        (
            stray,
            "this is not read as a path, so the line's `no` holds for the whole site and its `yes` nowhere",
        )
    } else if path.ends_with(b",")
        || path.ends_with(b";")
        || path.split(|it| b",;".contains(it)).skip(1).any(is_pair)
    {
        (
            line.fields.value.part(0..path.len()),
            "a path runs to the first space, so all of this is the path",
        )
    } else {
        return false;
    };
    let help = "start the value with one path that begins with `/`, and put only a space after it";
    report.add(Lint::MisplacedPath, line, span, message, help);
    true
}

fn label_of(pair: &[u8]) -> &[u8] {
    pair.split(|&byte| byte == b'=').next().unwrap_or_default().trim_ascii()
}

/// Reports a line that parses, but loses a preference or has none.
fn check_lost_pairs(
    line: &Line,
    notation: Notation,
    pairs: &[(Span, Span)],
    report: &mut Report<'_>,
) {
    let document = report.document;
    let span = line.fields.value;
    let is_other = |&(label, _): &(Span, Span)| {
        let is_use = notation == Notation::Signal && document[label].eq_ignore_ascii_case(b"use");
        !is_use
            && notation.use_of(&document[label]).is_none()
            && fix_for_label(notation, &document[label], b"?").is_none()
    };
    let is_known = |&(label, _): &(Span, Span)| {
        OTHER_LABELS.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(&document[label]))
    };
    let after_path =
        pairs.first().map_or(&[][..], |(label, _)| &document[Span { start: label.start, ..span }]);
    let mut parameters = after_path.split(|&byte| byte == b';').skip(1).map(label_of);
    if notation == Notation::Usage
        && let Some(label) = parameters.find(|it| notation.use_of(it).is_some())
    {
        let message =
            format!("after a `;`, {} is only a parameter of the pair before it", quoted(label));
        report.add(Lint::BadContentUsage, line, span, &message, "put a comma between pairs");
    } else if pairs.iter().all(is_other) && pairs.iter().any(is_known) {
        let hides = if notation == Notation::Usage {
            ", and hides the lines with shorter paths"
        } else {
            ""
        };
        let message = format!("this line names none of the uses, so it decides nothing{hides}");
        let help = format!("the uses are `{}`", notation.labels().join("`, `"));
        report.add(Lint::UnknownPreference, line, span, &message, &help);
    }
}

/// A line gets one finding of each kind, so that a long one is not read again for each pair.
fn check_pairs(line: &Line, notation: Notation, pairs: &[(Span, Span)], report: &mut Report<'_>) {
    let document = report.document;
    let fault = pairs.iter().find_map(|&(label, value)| {
        let label_text = &document[label];
        let value_text = &document[value];
        if notation == Notation::Signal && label_text.eq_ignore_ascii_case(b"use") {
            let help = "write `use=immediate`, `use=reference` or `use=full`".to_owned();
            let fault = (
                Span { end: value.end, ..label },
                "this value says nothing about `use`".to_owned(),
                help,
            );
            return content_use(label_text, value_text).is_none().then_some(fault);
        } else if notation.use_of(label_text).is_none() {
            let help = fix_for_label(notation, label_text, value_text)?;
            return Some((
                label,
                format!("{} names no use, so it says nothing", quoted(label_text)),
                help,
            ));
        }
        let [yes, no] = notation.words();
        notation.preference_of(value_text).is_none().then(|| {
            let message = format!("this value says nothing about {}", quoted(label_text));
            (Span { end: value.end, ..label }, message, format!("write `={yes}` or `={no}`"))
        })
    });
    if let Some((span, message, help)) = fault {
        report.add(Lint::UnknownPreference, line, span, &message, &help);
    }

    let mut said = HashMap::new();
    let contradiction = pairs.iter().find(|&&(label, value)| {
        let pair = notation.use_of(&document[label]).zip(notation.preference_of(&document[value]));
        pair.is_some_and(|(number, preference)| {
            *said.entry(number).or_insert(preference) != preference
        })
    });
    if let Some(&(label, _)) = contradiction {
        let message = format!("this line says both yes and no about {}", quoted(&document[label]));
        report.add(
            Lint::ConflictingPreferences,
            line,
            label,
            &message,
            "keep the one that is meant",
        );
    }
}

/// Advice for an unknown label or value, or `None` if the label belongs to other software.
fn fix_for_label(notation: Notation, label: &[u8], value: &[u8]) -> Option<String> {
    const LONGEST_TYPO: usize = 16;
    let label = String::from_utf8_lossy(&label[..label.len().min(LONGEST_TYPO)]).to_lowercase();
    if OTHER_LABELS.contains(&&*label) {
        return None;
    }
    let all =
        Notation::ALL.into_iter().flat_map(|any| any.labels().into_iter().zip(notation.labels()));
    let nearest = all.map(|(any, own)| (strsim::osa_distance(&label, any), own)).min();
    if let Some((0..=2, meant)) = nearest {
        return Some(format!("write `{meant}`"));
    }
    let is_answer =
        value.is_empty() || Notation::ALL.iter().any(|it| it.preference_of(value).is_some());
    let uses = notation.labels().join("`, `");
    is_answer.then(|| {
        format!("write pairs such as `search={}`; the uses are `{uses}`", notation.words()[0])
    })
}

/// Finds the lines that say `yes` where another says `no` for the same agent and the same path.
pub fn check_conflicts(site: &Site<'_>, report: &mut Report<'_>) {
    let document = report.document;
    let for_all = site.claims_in(BlockId(0)).chain(policy_refusals(site));
    let mut common = FirstClaims::new();
    let mut conflicts = BTreeSet::new();
    for_all.for_each(|claim| note(claim, &mut common, &FirstClaims::new(), &mut conflicts));

    let agents = (0..site.agents.len()).map(|agent| Some(AgentId(agent)));
    let mut work = Work(WORK_LIMIT);
    for blocks in BTreeSet::from_iter(agents.map(|agent| site.statement_blocks(agent))) {
        let mut own = FirstClaims::new();
        for claim in
            blocks.into_iter().filter(|block| block.0 > 0).flat_map(|it| site.claims_in(it))
        {
            if work.spend(STEPS_PER_CLAIM + claim.tokens.len()).is_err() {
                return report.add_limit(&document[claim.line], "contradictions");
            }
            note(claim, &mut own, &common, &mut conflicts);
        }
    }
    for (yes, no) in conflicts {
        let line = &document[yes];
        let related = [(no, "this says no")];
        let message = "another line says no where this one says yes, and no wins";
        let help = "keep the one that is meant";
        report.add_related(
            Lint::ConflictingPreferences,
            (line, line.fields.value),
            message,
            help,
            &related,
        );
    }
}

/// The first claim with each use, pattern and preference.
type FirstClaims<'s> = HashMap<(u8, &'s [u8], Preference), Claim<'s>>;

/// Notes `claim`, and adds the lines of a `yes` and of the `no` that beats it to `conflicts`.
fn note<'s>(
    claim: Claim<'s>,
    own: &mut FirstClaims<'s>,
    common: &FirstClaims<'s>,
    conflicts: &mut BTreeSet<(LineId, LineId)>,
) {
    let key = |preference| (claim.track.use_number(), claim.tokens, preference);
    let rival = |preference| own.get(&key(preference)).or(common.get(&key(preference))).copied();
    let pair = match claim.preference {
        Preference::Yes => rival(Preference::No).map(|no| (claim, no)),
        Preference::No => rival(Preference::Yes).map(|yes| (yes, claim)),
        Preference::Unknown => None,
    };
    // `/a*` and `/a` match the same paths, but within one notation the longer wins. If that is the yes, the
    // two lines do not conflict.
    let beaten = pair.filter(|(yes, no)| yes.track != no.track || yes.rank < no.rank);
    conflicts.extend(beaten.map(|(yes, no)| (yes.line, no.line)));
    own.entry(key(claim.preference)).or_insert(claim);
}

/// The `Disallow` rules for `__usage_ai-training`, or none if that group also has an `Allow`.
fn policy_refusals<'s>(site: &'s Site<'_>) -> Vec<Claim<'s>> {
    let (refusals, others): (Vec<_>, Vec<_>) =
        site.policy_claims().into_iter().partition(|claim| claim.preference == Preference::No);
    if others.len() == 1 { refusals } else { Vec::new() }
}
