//! Compiles what a crawler has fetched.

use std::time::Duration;

pub use robots_compile::Compiler;
use robots_compile::internal::options::{Options, Product, Spec};
use robots_compile::{CachedRobots, Fetch, Notice, WrongContent};

use crate::answer;

pub const PRODUCT: Product = Product::Table;

pub fn specs() -> impl Iterator<Item = Spec> {
    Options::specs().into_iter()
}

pub fn set(compiler: &mut Compiler, name: &str, words: Vec<String>) -> bool {
    compiler.options.set(name, words)
}

/// Takes a robots.txt. Replies with its table, what it was if it was not a robots.txt, and the notices.
#[unsafe(no_mangle)]
pub extern "C" fn compile() -> *const u8 {
    answer(|compiler, fields| {
        let compiled = compiler.compile_all(fields).map_err(|error| error.to_string())?;
        Ok(reply(compiled.table(), compiled.wrong_content(), compiled.notices()).into())
    })
}

/// Takes a stored site or nothing. For an update, these follow: its status, its time, whether a last file may
/// have been lost, its body, and the name and the value of each header.
///
/// Replies as [`compile`] does for the rules in force. Then come the stored site, its two times, its ETag, and
/// whether it is unreachable, is cut and has a file. Times are milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn cache() -> *const u8 {
    let number = |field: &[u8]| String::from_utf8_lossy(field).parse().unwrap_or(0);
    answer(|compiler, fields| {
        let loaded = match fields {
            [] => Ok(CachedRobots::new()),
            [stored, ..] => CachedRobots::load(&compiler, stored),
        };
        let mut site = loaded.map_err(|error| error.to_string())?;
        if let [_, status, now, may_have_file, body, headers @ ..] = fields {
            let fetch = Fetch::new(u16::try_from(number(status)).unwrap_or(0), body);
            let fetch = headers
                .as_chunks()
                .0
                .iter()
                .fold(fetch, |fetch, [name, value]| fetch.header(name, value));
            let fetch = fetch.with_lost_file(number(may_have_file) == 1);
            site.update(&compiler, fetch, Duration::from_millis(number(now)));
        } else {
            // An update never fails, so this is the one chance to refuse an invalid option.
            compiler.compile("").map_err(|error| error.to_string())?;
        }
        let rules = reply(site.agent().table(), site.wrong_content(), site.notices());
        let times = [site.updated_at(), site.due_at()].map(|it| it.as_millis().to_string().into());
        let etag = site.etag().unwrap_or_default().into();
        let flags =
            vec![site.is_unreachable().into(), site.is_cut().into(), site.has_file().into()];
        Ok(rules.into_iter().chain([site.to_bytes()]).chain(times).chain([etag, flags]).collect())
    })
}

fn reply(table: &[u8], wrong_content: Option<WrongContent>, notices: &[Notice]) -> [Vec<u8>; 3] {
    let wrong_content = wrong_content.map(|it| it.to_string()).unwrap_or_default();
    [
        table.into(),
        wrong_content.into(),
        Vec::from_iter(notices.iter().map(Notice::to_string)).join("\n").into(),
    ]
}
