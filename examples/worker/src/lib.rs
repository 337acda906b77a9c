//! Serves a site's robots.txt, and refuses the crawlers that break it.

use robots_dfa::{Agent, Robots, robots, robots_txt};
use worker::{Context, Env, Fetch, Request, Response, Result, Url, console_log, event};

const FILES: [&str; 2] = ["ai.txt", "robots.txt"];
const SIGNAL: &str = "Content-Signal";

static SITE: Robots =
    robots!(["ai.txt", "robots.txt"], crawlers = common, records = ["Content-Signal"], explain);
static TEXT: &[u8] = robots_txt!(["ai.txt", "robots.txt"]);

#[event(fetch)]
async fn fetch(request: Request, env: Env, _context: Context) -> Result<Response> {
    let url = request.url()?;
    if url.path() == "/robots.txt" {
        let response = Response::builder().with_header("Content-Type", "text/plain; charset=utf-8");
        return Ok(response?.fixed(TEXT.to_vec()));
    }

    // A header can be forged, so this stops only the crawlers that say who they are.
    let crawler = SITE.identify(request.headers().get("User-Agent")?.unwrap_or_default());
    if let Some(crawler) = crawler.filter(|crawler| !crawler.allows(url.as_str())) {
        let is_report_only = env.var("REPORT_ONLY").is_ok_and(|it| it.to_string() == "true");
        log_broken_rule(crawler, &url, if is_report_only { "would refuse" } else { "refused" });
        if !is_report_only {
            return Response::error("robots.txt disallows this URL for your crawler\n", 403);
        }
    }

    let response = Fetch::Request(request).send().await?;
    with_content_signal(response, crawler.unwrap_or_else(|| SITE.default_agent()))
}

fn log_broken_rule(crawler: Agent<'_>, url: &Url, action: &str) {
    if let Some(rule) = crawler.explainer().and_then(|explainer| explainer.rule_for(url.as_str())) {
        let (name, file) = (crawler.name().unwrap_or_default(), FILES[rule.file()]);
        console_log!("{action} {name} at {}: {file}:{}: {}", url.path(), rule.line(), rule.text());
    }
}

fn with_content_signal(response: Response, agent: Agent<'_>) -> Result<Response> {
    // The headers of a fetched response can't be changed, but those of a copy can.
    let headers = response.headers().clone();
    for value in agent.records(SIGNAL).into_iter().flatten() {
        headers.append(SIGNAL, value)?;
    }
    Ok(response.with_headers(headers))
}
