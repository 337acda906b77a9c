//! The agents and URLs that `check` and `usage` are asked about.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use robots_build::{Compiler, Dialect};
use robots_core::internal::client::{self, Buffer, Request};
use robots_core::internal::{Origin, cut_name, is_header};

use crate::doubts::Doubts;
use crate::input;
use crate::loaded::Loaded;
use crate::output::{self, Output};
use crate::sitemap::Kind;
use crate::status::Status;
use crate::{host, lines, sitemap};

#[derive(Clone, clap::Args)]
pub struct Queries {
    /// Paths or URLs; without any, each line of standard input is `URL` or `AGENT<TAB>URL`
    #[arg(value_name = "URL")]
    urls: Vec<OsString>,
    /// Take the URLs from sitemaps; a folder is the site's root, in which the `Sitemap` lines are found
    #[arg(long, value_name = "DIR|FILE", num_args = 1..)]
    sitemap: Vec<PathBuf>,
    /// The crawler's name, or its User-Agent header
    #[arg(long, value_name = "NAME", default_value = "*")]
    agent: OsString,
    /// Whether to answer for the address of a sitemap too, if the crawler may not fetch that.
    #[arg(skip)]
    pub reports_blocked_sitemaps: bool,
}

/// Answers for an agent and a URL.
pub trait Answer: FnMut(&[u8], &[u8], &mut Output) -> Result<Status> {}
impl<T: FnMut(&[u8], &[u8], &mut Output) -> Result<Status>> Answer for T {}

impl Queries {
    /// Refuses to take both `file` and the URLs from standard input.
    pub fn check_input(&self, file: &Path) -> Result<()> {
        let mut paths =
            self.urls().into_iter().map(Path::new).chain(self.sitemap.iter().map(PathBuf::as_path));
        let is_taken = input::is_dash(file) && paths.any(input::is_dash);
        ensure!(!is_taken, "the robots.txt is on standard input, so give the URLs as arguments");
        Ok(())
    }

    /// Gives up the arguments, for a command that takes them as files and not as URLs.
    pub fn take_arguments(&mut self) -> impl Iterator<Item = PathBuf> {
        self.urls.drain(..).map(PathBuf::from)
    }

    /// Aliases belong to one crawler, so with them the file is compiled for that one.
    pub fn with_agent(&self, compiler: Compiler) -> Compiler {
        if compiler.options().aliases.is_empty() {
            compiler
        } else {
            compiler.agent(self.agent.to_string_lossy())
        }
    }

    /// The worst status that `answer` gives. It is an error if there is no URL.
    pub fn answer(
        &self,
        loaded: &Loaded<'_>,
        out: &mut Output,
        mut answer: impl Answer,
    ) -> Result<Status> {
        let mut doubts = Doubts::new(loaded.dialect());
        let mut ask = |agent: Option<&[u8]>, url: &[u8], out: &mut Output| {
            let agent = agent.unwrap_or(self.agent.as_encoded_bytes());
            doubts.agent(agent);
            doubts.url(url)?;
            answer(agent, url, out)
        };
        let mut status = None;
        for url in self.urls() {
            status = status.max(match url.as_encoded_bytes() {
                b"-" => lines::answer_each(
                    "URLs",
                    || Ok(host::stdin()),
                    out,
                    |_, line, out| {
                        let line =
                            line.map_err(|fault| anyhow!("a line of standard input {fault}"))?;
                        let is_xml = line.trim_ascii_start().starts_with(b"<");
                        ensure!(
                            !is_xml,
                            "standard input is XML, not a list of URLs; give a sitemap to --sitemap"
                        );
                        let (agent, url) = split_query(line);
                        ask(agent, url, out)
                    },
                )?,
                url => Some(ask(None, url, out)?),
            });
        }
        let mut has_warned = false;
        // The `standard` dialect reads a URL as a client does, and Google's parser leaves that to its crawler.
        let requested = |url: &[u8]| match loaded.dialect() {
            Dialect::Google => as_requested(url),
            _ => url.to_vec(),
        };
        let sitemaps = sitemap::read_all(&self.sitemap, &loaded.sitemaps(), |kind, url| {
            let mut fetcher = fetcher_of(kind, self.agent.as_encoded_bytes());
            if let Some(name) = fetcher
                && loaded.has_one_agent()
            {
                if !has_warned {
                    output::warn(format_args!(
                        "the rules are one crawler's, so media are not judged as {name}"
                    ));
                }
                has_warned = true;
                fetcher = None;
            }
            let answered = ask(fetcher.map(str::as_bytes), &requested(url), out)?;
            status = status.max(Some(answered));
            Ok(())
        })?;
        for address in sitemaps.iter().filter(|_| self.reports_blocked_sitemaps) {
            let url = requested(address);
            let agent = loaded.agent(self.agent.as_encoded_bytes(), &url)?;
            if agent.is_some_and(|agent| !agent.allows(&url)) {
                status = status.max(Some(ask(None, &url, out)?));
            }
        }
        status.context("no URL to check: give some as arguments or on standard input")
    }

    /// The URL arguments, in which `-` is standard input. That is the default.
    fn urls(&self) -> Vec<&OsStr> {
        let has_none = self.urls.is_empty() && self.sitemap.is_empty();
        self.urls
            .iter()
            .map(OsString::as_os_str)
            .chain(has_none.then_some(OsStr::new("-")))
            .collect()
    }
}

/// The crawler that fetches a sitemap's images or videos in the place of `agent`.
fn fetcher_of(kind: Kind, agent: &[u8]) -> Option<&'static str> {
    let name = cut_name(agent);
    let is_googlebot = name.eq_ignore_ascii_case(b"googlebot")
        || (is_header(name) && memchr::memmem::find(agent, b" Googlebot/").is_some());
    match kind {
        Kind::Image if is_googlebot => Some("Googlebot-Image"),
        Kind::Video if is_googlebot => Some("Googlebot-Video"),
        _ => None,
    }
}

/// `url` as a crawler asks for it, with its dot segments resolved and its unsafe bytes escaped.
fn as_requested(url: &[u8]) -> Vec<u8> {
    const UNSAFE: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'{').add(b'}');
    let resolved = match client::read(url, Dialect::Standard.into(), &mut Buffer::new()) {
        Request::Rewritten(path) => {
            let site = Origin::of(url).map(|origin| origin.to_string()).unwrap_or_default();
            [site.as_bytes(), path].concat()
        }
        Request::Unchanged | Request::Unknown => url.into(),
    };
    percent_encode(&resolved, UNSAFE).to_string().into()
}

/// The agent, if the line names one, and the URL. Padding around either is dropped.
fn split_query(line: &[u8]) -> (Option<&[u8]>, &[u8]) {
    let Some(tab) = line.iter().position(|&byte| byte == b'\t') else {
        return (None, line.trim_ascii());
    };
    let first = line[..tab].trim_ascii();
    let second = line[tab + 1..].trim_ascii();
    // A spreadsheet leaves a tab after a URL, and no agent looks like one.
    let is_url = [&b"/"[..], b"http://", b"https://"].iter().any(|start| first.starts_with(start));
    if is_url && second.is_empty() { (None, first) } else { (Some(first), second) }
}
