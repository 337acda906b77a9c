//! `GuardLayer`. The npm package's tests run the same table against `serve` and the middleware.

use std::convert::Infallible;
use std::future::ready;
use std::pin::pin;
use std::sync::mpsc::channel;
use std::task::{Context, Poll, Waker};

use fastrand::Rng;
use http::{HeaderMap, HeaderValue, Request, Response};
use http_body::Body;
use robots_dfa::tower::{GuardBody, GuardLayer};
use robots_dfa::{Guard, guard};
use tower::{Layer, Service, service_fn};

static SITE: Guard = guard!("fixtures/serving/robots.txt");

fn ask<B>(layer: &GuardLayer, request: Request<()>, reply: Response<B>) -> Response<GuardBody<B>> {
    let mut reply = Some(reply);
    let site = service_fn(|_| ready(Ok::<_, Infallible>(reply.take().unwrap())));
    match pin!(layer.layer(site).call(request)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Ok(response)) => response,
        Poll::Pending => panic!("nothing here waits"),
    }
}

fn text_of(body: GuardBody<String>) -> Vec<u8> {
    let (len, mut body, mut text) = (body.size_hint().exact(), pin!(body), Vec::new());
    while !body.is_end_stream() {
        let Poll::Ready(Some(Ok(frame))) =
            body.as_mut().poll_frame(&mut Context::from_waker(Waker::noop()))
        else {
            panic!()
        };
        text.extend(frame.into_data().unwrap());
    }
    assert_eq!(len, Some(text.len() as u64));
    text
}

fn joined(headers: &HeaderMap, name: &str) -> String {
    Vec::from_iter(headers.get_all(name).iter().map(|it| it.to_str().unwrap())).join(", ")
}

#[test]
fn it_answers_as_the_table_says() {
    let etag = SITE.etag().to_string();
    for row in include_str!("../fixtures/serving/cases.tsv").lines().skip(1) {
        let cells = Vec::from_iter(row.split('\t'));
        let [method, target, agent, tags, own, report_only, status, body, signal, vary] = cells[..]
        else {
            panic!("{row}")
        };
        let headers = [
            ("Host", "e.example"),
            ("User-Agent", agent),
            ("If-None-Match", &tags.replace("ETAG", &etag)),
        ];
        let request = headers.iter().filter(|(_, value)| !value.is_empty());
        let request = request
            .fold(Request::builder().method(method).uri(target), |it, (name, value)| {
                it.header(*name, value.as_bytes())
            });
        let reply = own
            .split_once(": ")
            .into_iter()
            .fold(Response::builder(), |it, (name, value)| it.header(name, value));
        let (log, lines) = channel();
        let layer = GuardLayer::new(SITE)
            .report_only(report_only == "yes")
            .log(move |it| log.send(it.to_string()).unwrap());

        let (head, found) =
            ask(&layer, request.body(()).unwrap(), reply.body("site".into()).unwrap()).into_parts();
        let expected: &[u8] = match body {
            "file" => SITE.text(),
            "refusal" => b"robots.txt disallows this URL for your crawler\n",
            "empty" => b"",
            _ => b"site",
        };
        assert_eq!((head.status.as_str(), &*text_of(found)), (status, expected), "{row}");
        let (caching, tag) = match (status, body) {
            (_, "site") => ("", ""),
            ("403", _) => ("no-store", ""),
            _ => ("public, max-age=3600", &*etag),
        };
        let found =
            ["Content-Signal", "Vary", "Cache-Control", "ETag"].map(|it| joined(&head.headers, it));
        assert_eq!(found, [signal, vary, caching, tag], "{row}");
        if status == "403" {
            assert_eq!(joined(&head.headers, "Content-Length"), "47", "{row}");
        }
        let verb = (status == "403")
            .then_some("refused ")
            .or((report_only == "yes").then_some("would refuse "));
        let line = lines.try_recv().ok();
        assert_eq!(line.is_some(), verb.is_some(), "{row}");
        assert!(
            line.zip(verb).is_none_or(|(line, verb)| line.starts_with(verb)
                && line.ends_with("Disallow: /cart (on e.example)")),
            "{row}"
        );
    }
}

#[test]
fn a_request_that_passes_with_no_signal_allocates_nothing_and_leaves_the_body_alone() {
    let layer = GuardLayer::new(guard!(text = "User-agent: *\nDisallow: /cart")).log(|_| {});
    for agent in ["Mozilla/5.0 (X11; Linux x86_64) Firefox/156.0", "GPTBot/1.2"] {
        let request = Request::get("/a/../shop").header("User-Agent", agent).body(()).unwrap();
        // `()` is not a body, so the layer could not read it.
        let counts = allocation_counter::measure(|| {
            assert_eq!(ask(&layer, request, Response::new(())).status(), 200)
        });
        assert_eq!(counts.count_total, 0);
    }
}

#[test]
fn it_takes_any_header_and_any_target_and_logs_one_safe_line() {
    let (log, lines) = channel();
    let layer = GuardLayer::new(guard!(text = "User-agent: *\nDisallow: /"))
        .log(move |it| log.send(it.to_string()).unwrap());
    let mut rng = Rng::with_seed(1);
    let targets = ["*", "e.example:443", "http://u:secret@e.example", "http://e.example?a", "/é#b"];
    for round in 0..2000 {
        let mut bytes = || {
            HeaderValue::from_bytes(&Vec::from_iter(
                (0..rng.usize(..400)).map(|_| rng.u8(0x20..)).filter(|&it| it != 0x7F),
            ))
            .unwrap()
        };
        let mut request = Request::get(targets[round % 5])
            .header("User-Agent", bytes())
            .header("User-Agent", "GPTBot");
        if round % 2 == 0 {
            request = request.header("Host", bytes()).header("If-None-Match", bytes());
        }
        assert_eq!(ask(&layer, request.body(()).unwrap(), Response::new(())).status(), 403);
        let line = lines.try_recv().unwrap();
        assert!(
            line.bytes().all(|it| matches!(it, b' '..=b'~')) && !line.contains("secret"),
            "{line}"
        );
    }
}

#[test]
fn an_upgrade_and_a_full_map_of_headers_get_no_signal() {
    let mut full = Response::new(());
    let name = |number| http::HeaderName::try_from(format!("x-{number}")).unwrap();
    (0..).take_while(|&it| full.headers_mut().try_insert(name(it), 0.into()).is_ok()).count();
    for reply in [full, Response::builder().status(101).body(()).unwrap()] {
        let response =
            ask(&GuardLayer::new(SITE), Request::get("/docs/a").body(()).unwrap(), reply);
        assert!(!response.headers().contains_key("Content-Signal"));
    }
}

#[test]
fn a_semicolon_does_not_hide_the_path_from_a_guard() {
    let google = guard!(text = "User-agent: *\nDisallow: /cart", dialect = google, open = ["/;"]);
    for (url, is_refused) in [
        ("http://u;v@h/cart", true),
        ("http://u;v;w@h//cart", true),
        ("http://u;v@h/shop", false),
        ("h;v/cart", false),
    ] {
        let refuses =
            |guard: Guard| matches!(guard.decide("GPTBot", url), robots_dfa::Decision::Refuse(_));
        assert_eq!([SITE, google].map(refuses), [is_refused; 2], "{url}");
    }
}
