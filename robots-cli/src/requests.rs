//! Reads the requests that `robots guard` replays: a server's log, or `HEADER<TAB>URL` lines.

use memchr::memchr;
use robots_core::internal::{Origin, escaped_octet, is_relative};
use serde::Deserialize;

use crate::lines::Fault;

pub struct Request {
    /// The User-Agent header, which is empty if there was none.
    pub header: Vec<u8>,
    pub url: Vec<u8>,
    /// The host without its port, if the line tells.
    pub host: Option<Vec<u8>>,
}

/// What a line of a log stands for.
pub enum Entry {
    Request(Request),
    /// It asks for no URL, as a port scan does.
    WithoutUrl,
    /// Cloudflare or a Worker sent it, mostly to answer a visitor whose request has a line of its own.
    Subrequest,
}

impl From<Option<Request>> for Entry {
    fn from(request: Option<Request>) -> Self {
        request.map_or(Self::WithoutUrl, Self::Request)
    }
}

/// The formats that are read, for a message.
pub const FORMATS: &str = "the combined format of nginx and Apache, the JSON lines of Caddy or of \
    Cloudflare's Logpush, and `HEADER<TAB>URL` lines";
const UNKNOWN_FORMAT: Fault = "is not in a known format";

pub fn parse(line: &[u8]) -> Result<Entry, Fault> {
    // In the combined format, the request follows the time, and no tab stands before that.
    let after_time =
        memchr(b']', line).filter(|&at| !line[..at].contains(&b'\t') && line[..at].contains(&b'['));
    if line.trim_ascii_start().starts_with(b"{") && !line.contains(&b'\t') {
        of_json(line)
    } else if let Some(at) =
        after_time.filter(|&at| line[at..].contains(&b'"') || !line.contains(&b'\t'))
    {
        of_log(&line[..at], &line[at + 1..]).map(Entry::from)
    } else {
        of_columns(line).map(Entry::Request)
    }
}

fn request(header: &[u8], url: &[u8], host: Option<&[u8]>) -> Option<Request> {
    let in_url = Origin::of(url).map(|origin| origin.host());
    let host = in_url.or(host.map(without_port)).filter(|it| !it.is_empty());
    is_url(url).then(|| Request {
        header: header.into(),
        url: url.into(),
        host: host.map(<[u8]>::to_ascii_lowercase),
    })
}

/// The fields that are needed from Cloudflare's dataset of HTTP requests, and from Caddy's access log. A line
/// may be large, so the others are skipped and not stored.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct JsonLine {
    #[serde(rename = "ClientRequestURI")]
    client_request_uri: Option<String>,
    client_request_user_agent: Option<String>,
    client_request_host: Option<String>,
    client_request_source: Option<String>,
    worker_subrequest: Option<bool>,
    #[serde(rename = "logger")]
    logger: Option<String>,
    #[serde(rename = "request")]
    request: Option<CaddyRequest>,
}

#[derive(Deserialize)]
struct CaddyRequest {
    uri: String,
    host: Option<String>,
    #[serde(default)]
    headers: CaddyHeaders,
}

#[derive(Default, Deserialize)]
struct CaddyHeaders {
    #[serde(default, rename = "User-Agent")]
    user_agent: Vec<String>,
}

fn of_json(line: &[u8]) -> Result<Entry, Fault> {
    const OTHER_JSON: Fault =
        "is JSON, but neither Caddy's access log nor Logpush with ClientRequestURI";
    let entry: JsonLine = serde_json::from_slice(line)
        .map_err(|error| if error.is_data() { OTHER_JSON } else { "is not a whole JSON object" })?;
    if let Some(url) = entry.client_request_uri {
        // Cloudflare calls a visitor an eyeball. Any other source is one of its own products.
        let is_internal = entry.client_request_source.is_some_and(|it| it != "eyeball");
        if is_internal || entry.worker_subrequest == Some(true) {
            return Ok(Entry::Subrequest);
        }
        let header = entry
            .client_request_user_agent
            .ok_or("has no ClientRequestUserAgent; add that field to the Logpush job")?;
        let host = entry.client_request_host;
        return Ok(
            request(header.as_bytes(), url.as_bytes(), host.as_deref().map(str::as_bytes)).into()
        );
    }
    // Caddy's log of errors has the request too, which would then count twice.
    let is_access = entry.logger.is_none_or(|it| it.starts_with("http.log.access"));
    let CaddyRequest { uri, host, headers } =
        entry.request.filter(|_| is_access).ok_or(OTHER_JSON)?;
    let header = headers.user_agent.first().map_or("", String::as_str);
    Ok(request(header.as_bytes(), uri.as_bytes(), host.as_deref().map(str::as_bytes)).into())
}

/// A line of the combined format, in two parts around the end of its time.
fn of_log(before: &[u8], after: &[u8]) -> Result<Option<Request>, Fault> {
    const NO_ENTRY: Fault = "is cut short, or is not an entry of an access log";
    // Sites put fields of their own before the request, which is the one that a status follows.
    let mut rest = after;
    let (added, line) = loop {
        let start = after.len() - rest.len() + memchr(b'"', rest).ok_or(NO_ENTRY)?;
        let field = next_quoted(&mut rest).ok_or(NO_ENTRY)?;
        if matches!(rest, [b' ', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b' ', ..]) {
            break (&after[..start], field);
        }
    };
    if !rest.contains(&b'"') {
        return Err(
            "has no User-Agent; the log must be in the combined format, and not the common one",
        );
    }
    let [Some(_referer), Some(header)] = [(); 2].map(|()| next_quoted(&mut rest)) else {
        return Err(NO_ENTRY);
    };
    // Apache's `vhost_combined` has the host before the client's address and two more fields.
    let words = |text| {
        Vec::from_iter(<[u8]>::split(text, |it| b" \"".contains(it)).filter(|it| !it.is_empty()))
    };
    let leading = words(before.split(|&byte| byte == b'[').next().unwrap_or_default());
    let mut candidates = leading.iter().rev().skip(3).copied().chain(words(added));
    let url = line.split(|&byte| byte == b' ').nth(1).unwrap_or_default();
    Ok(request(
        if header == b"-" { &[] } else { &header },
        url,
        candidates.find(|it| is_host_name(it)),
    ))
}

/// Whether `word` is a name with a dot, and so no address, number or protocol such as `TLSv1.3`.
fn is_host_name(word: &[u8]) -> bool {
    let name = without_port(word);
    name.contains(&b'.') && name.last().is_some_and(u8::is_ascii_alphabetic)
}

fn without_port(host: &[u8]) -> &[u8] {
    host.split(|&byte| byte == b':').next().unwrap_or_default()
}

/// The next field in quotes, without the escapes that nginx and Apache write.
fn next_quoted(rest: &mut &[u8]) -> Option<Vec<u8>> {
    *rest = &rest[memchr(b'"', rest)? + 1..];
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

fn of_columns(line: &[u8]) -> Result<Request, Fault> {
    // A header may have a tab, and a URL may not. A spreadsheet leaves tabs at the end.
    let line = if line.trim_ascii_end().contains(&b'\t') { line.trim_ascii_end() } else { line };
    let tab = line.iter().rposition(|&byte| byte == b'\t').ok_or(UNKNOWN_FORMAT)?;
    let header = line[..tab].trim_ascii();
    let url = line[tab + 1..].trim_ascii();
    request(header, url, None).ok_or(if header.contains(&b'\t') {
        // CloudFront's log has many columns with tabs between them.
        UNKNOWN_FORMAT
    } else if is_url(header) {
        "has its columns swapped; give `HEADER<TAB>URL`"
    } else if url.is_empty() {
        "has an empty URL"
    } else {
        "has no URL, and no path that starts with `/`, after its tab"
    })
}

fn is_url(text: &[u8]) -> bool {
    !text.is_empty() && !is_relative(text)
}
