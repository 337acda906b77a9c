//! robots-core behind functions that JavaScript can call. `src/memory.ts` is the other half.
//!
//! This module has no state and no allocator: JavaScript decides where tables, handles and strings
//! lie in its memory. Every function relies on that for its safety. A pointer with a length must
//! lead to that many bytes, a handle must have been opened, and its table must still be in place.

#![no_std]
#![allow(clippy::missing_safety_doc, reason = "all functions share the terms above")]

mod text;

use core::fmt::Write;
use core::mem::MaybeUninit;
use core::slice::from_raw_parts;

use robots_core::internal::sites::SiteIndex;
use robots_core::internal::{self, RELEASE};
use robots_core::{Agent, Decision, Dialect, Guard, LoadError, Robots, Usage};
use text::Lines;

/// JavaScript sets this much aside for a handle.
const HANDLE_LEN: usize = 64;
const _: () = assert!(size_of::<Agent<'_>>() <= HANDLE_LEN && align_of::<Agent<'_>>() <= 8);

/// In place of a number, for what a table does not have.
const NONE: i32 = -1;

/// How `open` picks an agent: 0 for a table's first, 1 by its name, 2 by a header, and from 3 on
/// by the HTTP status that is 3 less.
const BY_NAME: u32 = 1;
const BY_HEADER: u32 = 2;
const BY_STATUS: u32 = 3;

/// What a table holds, as a position in `KINDS` of `src/memory.ts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn verify(table: *const u8, len: usize) -> u32 {
    match Robots::from_bytes(unsafe { from_raw_parts(table, len) }) {
        Ok(robots) => internal::guard_around(robots.default_agent()).is_some().into(),
        Err(LoadError::OneAgent) => 2,
        Err(LoadError::ManySites) => 3,
        Err(LoadError::NewerFormat { .. }) => 4,
        Err(_) => 5,
    }
}

/// Writes three [`Lines`] for each site of a verified table: the offset and the length of its own
/// table, and its origin. Returns their length, or [`NONE`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sites(table: *const u8, len: usize, out: *mut u8, room: usize) -> i32 {
    let (table, mut lines) = unsafe { (from_raw_parts(table, len), Lines::new(out, room)) };
    let Some(index) = SiteIndex::read(table) else {
        return NONE;
    };
    for (origin, offset) in index.entries() {
        lines.number(offset as u32);
        lines.number(index.table_at(offset).map_or(0, |table| table.0.len()) as u32);
        lines.bytes(origin);
        lines.of([""]);
    }
    lines.of([])
}

/// Writes the handle of an agent of a verified table. Returns false if there is no such agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn open(
    handle: &mut MaybeUninit<Agent<'static>>,
    table: *const u8,
    len: usize,
    how: u32,
    text: *const u8,
    text_len: usize,
) -> bool {
    let (table, text) = unsafe { (from_raw_parts(table, len), from_raw_parts(text, text_len)) };
    let agent = match (internal::robots(RELEASE, table), how) {
        (_, BY_STATUS..) => Agent::for_status((how - BY_STATUS) as u16),
        (Some(robots), BY_NAME) => Some(robots.agent(text)),
        (Some(robots), BY_HEADER) => robots.identify(text),
        (Some(robots), _) => Some(robots.default_agent()),
        (None, _) => internal::agent(RELEASE, table),
    };
    agent.map(|agent| handle.write(agent)).is_some()
}

/// One or zero for the verdict, or [`NONE`] for a relative link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn allows(agent: &Agent<'_>, url: *const u8, len: usize) -> i32 {
    match agent.allows(unsafe { from_raw_parts(url, len) }) {
        false if unsafe { is_relative(agent, url, len) } => NONE,
        verdict => verdict.into(),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn allows_as_sent(agent: &Agent<'_>, url: *const u8, len: usize) -> bool {
    agent.allows_as_sent(unsafe { from_raw_parts(url, len) })
}

/// Whether the agent can't judge the URL, because it is a relative link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn is_relative(agent: &Agent<'_>, url: *const u8, len: usize) -> bool {
    agent.dialect() == Dialect::Standard
        && internal::is_relative(unsafe { from_raw_parts(url, len) })
}

/// Two bits for each use and for the `use` signal, or [`NONE`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usage(agent: &Agent<'_>, url: *const u8, len: usize) -> i32 {
    agent.usage(unsafe { from_raw_parts(url, len) }).map_or(NONE, bits_of)
}

/// The position of the agent's group in `GROUPS` of `src/agent.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn group(agent: &Agent<'_>) -> u32 {
    agent.group() as u32
}

/// Seconds, or a negative number.
#[unsafe(no_mangle)]
pub extern "C" fn crawl_delay(agent: &Agent<'_>) -> f64 {
    agent.crawl_delay().map_or(NONE.into(), |delay| delay.as_secs_f64())
}

/// The functions below write [`Lines`] to `out`, and return their length or [`NONE`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    agent: &Agent<'_>,
    _: *const u8,
    _: usize,
    out: *mut u8,
    room: usize,
) -> i32 {
    agent.name().map_or(NONE, |name| unsafe { Lines::new(out, room) }.of([name]))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sitemaps(
    agent: &Agent<'_>,
    _: *const u8,
    _: usize,
    out: *mut u8,
    room: usize,
) -> i32 {
    unsafe { Lines::new(out, room) }.of(agent.sitemaps())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn records(
    agent: &Agent<'_>,
    key: *const u8,
    len: usize,
    out: *mut u8,
    room: usize,
) -> i32 {
    let key = str::from_utf8(unsafe { from_raw_parts(key, len) }).unwrap_or_default();
    agent.records(key).map_or(NONE, |values| unsafe { Lines::new(out, room) }.of(values))
}

/// The line and the text of the winning rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rule_for(
    agent: &Agent<'_>,
    url: *const u8,
    len: usize,
    out: *mut u8,
    room: usize,
) -> i32 {
    let (url, mut lines) = unsafe { (from_raw_parts(url, len), Lines::new(out, room)) };
    agent.explainer().and_then(|it| it.rule_for(url)).map_or(NONE, |rule| {
        lines.number(rule.line());
        lines.of([rule.text()])
    })
}

/// What [`decide`] gives for a request that does not pass.
const SERVE: i32 = -2;
const REFUSE: i32 = -3;

/// The functions below take the default agent of a guard's table. `request` has the header, then the URL.
/// For a request that passes, this gives the bits of [`signal`], so that it costs no text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decide(
    default: &Agent<'_>,
    request: *const u8,
    len: usize,
    header_len: usize,
) -> i32 {
    match decision(default, unsafe { from_raw_parts(request, len) }, header_len) {
        Some((_, Decision::Serve(_))) => SERVE,
        Some((_, Decision::Refuse(_))) => REFUSE,
        Some((signal, Decision::Pass(_))) => signal,
        None => NONE,
    }
}

/// Writes the text to serve, or for a refusal these lines: the bits of its signal, its log line, crawler,
/// line, file and rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn describe(
    default: &Agent<'_>,
    request: *const u8,
    len: usize,
    header_len: usize,
    out: *mut u8,
    room: usize,
) -> i32 {
    let (request, mut lines) = unsafe { (from_raw_parts(request, len), Lines::new(out, room)) };
    match decision(default, request, header_len) {
        Some((_, Decision::Serve(text))) => lines.bytes(text),
        Some((signal, Decision::Refuse(refusal))) => {
            lines.number(signal as u32);
            let _ = writeln!(lines, "{refusal}");
            lines.of([refusal.crawler()]);
            if let Some((file, rule)) = refusal.file().zip(refusal.rule()) {
                lines.number(rule.line());
                lines.of([file, rule.text()]);
            }
            lines.of([])
        }
        Some((_, Decision::Pass(_))) | None => NONE,
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn etag(
    default: &Agent<'_>,
    _: *const u8,
    _: usize,
    out: *mut u8,
    room: usize,
) -> i32 {
    let mut lines = unsafe { Lines::new(out, room) };
    let written =
        internal::guard_around(*default).and_then(|it| writeln!(lines, "{}", it.etag()).ok());
    written.map_or(NONE, |()| lines.of([]))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn is_unchanged(default: &Agent<'_>, tags: *const u8, len: usize) -> bool {
    internal::guard_around(*default)
        .is_some_and(|it| it.is_unchanged(unsafe { from_raw_parts(tags, len) }))
}

/// The decision, after the bits of its signal.
fn decision<'a, 'u>(
    default: &Agent<'a>,
    request: &'u [u8],
    header_len: usize,
) -> Option<(i32, Decision<'a, 'u>)> {
    let guard = internal::guard_around(*default)?;
    let (header, url) = request.split_at_checked(header_len)?;
    let decision = guard.decide(header, url);
    let usage = match decision {
        Decision::Serve(_) => Usage::default(),
        Decision::Refuse(refusal) => refusal.usage(),
        Decision::Pass(usage) => usage,
    };
    Some((signal(guard, url, usage), decision))
}

/// The bits of the preferences, and above them one for `Vary`.
fn signal(guard: Guard<'_>, url: &[u8], usage: Usage) -> i32 {
    bits_of(usage) | i32::from(guard.signal_varies(url, usage)) << 8
}

fn bits_of(usage: Usage) -> i32 {
    let content_use = usage.content_use().map_or(0, |it| it as i32);
    content_use << 6
        | usage.ai_train() as i32
        | (usage.ai_input() as i32) << 2
        | (usage.search() as i32) << 4
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
