//! Reads the requests that `robots guard` replays: a server's log, or `HEADER<TAB>URL` lines.

use anyhow::{Result, bail, ensure};
use memchr::memmem::find;
use robots_compile::internal::text::quoted;
use robots_core::internal::{escaped_octet, is_relative};

pub struct Request {
    /// The User-Agent header, which is empty if there was none.
    pub header: Vec<u8>,
    pub url: Vec<u8>,
}

/// The request on a line. It is `None` for an entry of a log that asks for no URL, as a port scan does.
pub fn parse(line: &[u8]) -> Result<Option<Request>> {
    // In the combined format, the request follows the time, and no tab stands before that.
    match find(line, b"] \"")
        .filter(|&at| !line[..at].contains(&b'\t') && line[..at].contains(&b'['))
    {
        Some(at) => of_log(&line[at..]),
        None => of_columns(line).map(Some),
    }
}

fn of_log(mut rest: &[u8]) -> Result<Option<Request>> {
    let [Some(request), Some(_referer), Some(header)] = [(); 3].map(|()| next_quoted(&mut rest))
    else {
        bail!(
            "it has no User-Agent; the log must be in the combined format, and not the common one"
        );
    };
    let url = request.split(|&byte| byte == b' ').nth(1).filter(|url| is_url(url));
    let header = if header == b"-" { Vec::new() } else { header };
    Ok(url.map(|url| Request { header, url: url.into() }))
}

/// The next field in quotes, without the escapes that nginx and Apache write.
fn next_quoted(rest: &mut &[u8]) -> Option<Vec<u8>> {
    *rest = &rest[memchr::memchr(b'"', rest)? + 1..];
    let mut field = Vec::new();
    loop {
        let (byte, len) = match **rest {
            [] => return None,
            [b'"', ..] => return rest.split_off_first().map(|_| field),
            [b'\\', b'x', ..] => escaped_octet(&rest[2..]).map_or((b'\\', 1), |octet| (octet, 4)),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        field.push(byte);
        *rest = &rest[len..];
    }
}

fn of_columns(line: &[u8]) -> Result<Request> {
    // A header may have a tab, and a URL may not. A spreadsheet leaves tabs at the end.
    let line = if line.trim_ascii_end().contains(&b'\t') { line.trim_ascii_end() } else { line };
    let Some(tab) = line.iter().rposition(|&byte| byte == b'\t') else {
        bail!(
            "it has no tab, and is not in the combined log format; give such a log, or `HEADER<TAB>URL`"
        );
    };
    let (header, url) = (line[..tab].trim_ascii(), line[tab + 1..].trim_ascii());
    ensure!(is_url(url) || !is_url(header), "its columns are swapped; give `HEADER<TAB>URL`");
    ensure!(!url.is_empty(), "its URL is empty");
    ensure!(is_url(url), "{} is no URL, and no path that starts with `/`", quoted(url));
    Ok(Request { header: header.into(), url: url.into() })
}

fn is_url(text: &[u8]) -> bool {
    !text.is_empty() && !is_relative(text)
}
