//! `robots guard` and `robots crawlers`.

use super::*;

#[test]
fn guard_replays_requests_and_counts_the_refusals() {
    let folder =
        Folder::new().with("ai.txt", "User-agent: GPTBot\nUser-agent: Twitterbot\nDisallow: /");
    let requests =
        "GPTBot/1.2\t/x\r\n\t/a\n\nbingbot/2\t//a\x1B\nTwitterbot/1\t/x\nGPTBot/1.2\t/y\t\n";
    let run = folder.pipe(requests, "guard ai.txt robots.txt");
    let expected = "refuse\tGPTBot\tai.txt:3\t/x\npass\t-\t-\t/a\nrefuse\tbingbot\trobots.txt:2\t//a\\x1B\n\
        pass\tTwitterbot\t-\t/x\nrefuse\tGPTBot\tai.txt:3\t/y\n";
    assert_eq!(run.out, expected);
    run.has(
        0,
        &[
            "2 passed, 3 refused",
            "2        2  GPTBot",
            "2  GPTBot  ai.txt:3  Disallow: /",
            "1  bingbot",
        ],
    );
    folder
        .pipe(requests, "guard ai.txt --exempt ,ai-training")
        .has(0, &["4 passed, 1 refused", "Twitterbot"]);
    folder
        .pipe("Lantern/1\t/a", "guard robots.txt --crawlers Lantern")
        .has(0, &["refuse\tLantern"]);
    folder.pipe("\t/a\n\n/b\n/c", "guard robots.txt").has(2, &["line 3", "not in a known format"]);
}

#[test]
fn crawlers_says_what_each_may_fetch_and_whether_that_is_enforced() {
    let folder = Folder::new()
        .with("ai.txt", "User-agent: GPTBot\nUser-agent: Google-Extended\nDisallow: /");
    folder.run("crawlers").has(0, &["Baiduspider\tsearch\tBaidu\tBaiduspider-render,"]);
    let out = folder
        .run("crawlers ai.txt robots.txt --crawlers ai-training,Twitterbot,AdsBot-Google")
        .out;
    let end_of = |name: &str| {
        let row = out.lines().find(|row| row.starts_with(&format!("{name}\t")))?;
        Some(Vec::from_iter(row.split('\t').skip(5)).join(" "))
    };
    let found = ["GPTBot", "Google-Extended", "CCBot", "Twitterbot", "AdsBot-Google"]
        .map(|it| end_of(it).unwrap());
    assert_eq!(
        found,
        [
            "nothing enforced",
            "nothing unenforceable",
            "some enforced",
            "some exempt",
            "all enforced"
        ]
    );
    assert_eq!(end_of("bingbot"), None);
}

#[test]
fn guard_points_out_refusals_that_hurt_and_takes_the_options_that_avoid_them() {
    let folder = Folder::new().with("robots.txt", "User-agent: *\nUser-agent: Wget\nDisallow: /");
    let requests = "Wget/1.21\t/cron\nbingbot/2\t/a\nGPTBot\t/a\nGPTBot\t/ads.txt\nNewBot/1\t/a\n";
    let hints = [
        "1 passed, 4 refused",
        "(bingbot) are of search",
        "--exempt search",
        "(Wget) are of tools",
        "--enforce",
    ];
    folder.pipe(requests, "guard robots.txt").has(0, &hints);
    let parts = [
        "refuse\tGPTBot\tblock:",
        "refuse\tunlisted\trobots.txt:3",
        "3 passed, 2 refused",
        "webhooks",
    ];
    folder
        .pipe(
            requests,
            "guard robots.txt --block ai-training --enforce seo --open /ads.txt --unlisted",
        )
        .has(0, &parts);
}

#[test]
fn crawlers_lists_a_files_own_names_and_marks_the_narrow_ones() {
    let text = "User-agent: Titan\nUser-agent: Devin\nUser-agent: Mozilla\nUser-agent: FooBot\nDisallow: /";
    let expected = "Devin\tai-user\tCognition\t-\theader\tnothing\tenforced\nFooBot\t-\t-\t-\t-\tnothing\tenforced\n\
        Mozilla\t-\t-\t-\t-\tnothing\tunenforceable\nTitan\t-\t-\t-\t-\tnothing\tnarrow\n";
    Folder::new().pipe(text, "crawlers - --named").is(0, expected);
}

#[test]
fn guard_reads_a_combined_log_and_names_the_robots_that_it_does_not_know() {
    let entry = |request: &str, rest: &str| {
        format!("::1 - - [29/Dec/2026:10:00:00 +0000] \"{request}\" 200 5{rest}\n")
    };
    let log = [
        entry(
            r"GET /caf\xC3\xA9 HTTP/1.1",
            r#" "-" "Mozilla/5.0 (\"x\"; compatible; bingbot/2.0)""#,
        ),
        entry(r#"GET /q\"x HTTP/1.1"#, r#" "https://e/\"" "NewBot/1" "10.0.0.1""#),
        entry(r"\x16\x03\x01", r#" "-" "-""#),
    ];
    let folder =
        Folder::new().with("robots.txt", "User-agent: *\nDisallow: /café\nDisallow: admin");
    let run = folder.pipe(log.concat(), "guard robots.txt");
    assert_eq!(run.out, "refuse\tbingbot\trobots.txt:2\t/café\npass\t-\t-\t/q\"x\n");
    run.has(0, &["unmatchable-pattern", "1 lines of the log", "does not know", "1  NewBot/1\n"]);
    assert!(!run.err.contains("drop out of search"));

    for (input, cause) in [
        ("/a\tGPTBot/1.2".into(), "swapped"),
        ("GPTBot/1.2\t\n".into(), "empty URL"),
        ("GPTBot/1.2\tcart".into(), "no URL"),
        (entry("GET /a HTTP/1.1", ""), "no User-Agent"),
        (entry("GET /a HTTP/1.1", r#" "-" "-""#), "no request has a User-Agent"),
    ] {
        folder.pipe(input, "guard robots.txt").has(2, &[cause]);
    }
}

#[test]
fn crawlers_refuses_too_many_names() {
    let names = String::from_iter((0..100_001).map(|number| format!("User-agent: b{number}\n")));
    Folder::new().pipe(names, "crawlers - --named").has(2, &["limit of 100000"]);
}

const ENTRY: &str =
    "::1 - - [29/Dec/2026:10:00:00 +0000] \"GET /a HTTP/1.1\" 200 5 \"-\" \"GPTBot/1.2\"\n";
const REFUSED: &str = "refuse\tGPTBot\trobots.txt:2\t/a\n";

#[test]
fn guard_skips_and_counts_stray_lines() {
    let (folder, long) = (Folder::new(), "\0".repeat(17 << 20));
    let cut = (1..ENTRY.len() - 1).map(|len| ENTRY[..len].to_owned());
    let strays = [
        "2026/12/29 10:00:00 [error] 7#7: *1 open() \"/a\" failed, request: \"GET /a HTTP/1.1\", host: \"e\"".into(),
        "/docker-entrypoint.sh: Configuration complete; ready for start up".into(),
        format!("{}{}", &ENTRY[..44], ENTRY.trim_end()),
        format!("\0\0\0{}", ENTRY.trim_end()),
        long,
        "{\"level\":\"info\",\"msg\":\"serving initial configuration\"}".into(),
    ];
    let strays = Vec::from_iter(strays.into_iter().chain(cut));
    let log = String::from_iter(strays.iter().flat_map(|stray| [ENTRY, stray, "\n"]));
    let run = folder.pipe(log, "guard robots.txt");
    assert_eq!(run.out, REFUSED.repeat(strays.len()));
    let count = format!(
        "{} lines that can't be judged are left out; the first is line 2, which is cut short",
        strays.len()
    );
    run.has(0, &[&count, "0 passed"]);

    let common = ENTRY.split(" \"-").next().unwrap();
    folder
        .pipe(format!("banner\n{ENTRY}{common}\n{common}"), "guard robots.txt")
        .has(2, &["3 of 4 lines", "line 3", "no User-Agent"]);
}

#[test]
fn guard_reads_json_gzip_and_added_fields_and_notices_several_hosts() {
    let logpush = json!({ "ClientRequestHost": "HOST", "ClientRequestURI": "/a", "ClientRequestUserAgent": "GPTBot/1.2" });
    let caddy = json!({
        "logger": "http.log.access.log0",
        "request": { "host": "HOST:443", "uri": "/a", "headers": { "User-Agent": ["GPTBot/1.2"] } },
    });
    let forms = [
        format!("{logpush}\n"),
        format!("{caddy}\n"),
        ENTRY.replace("] ", "] HOST 0.003 "),
        ENTRY.replace("] ", "] \"HOST\" "),
        format!("HOST:443 {ENTRY}"),
    ];
    let folder = Folder::new();
    for form in forms {
        for (second, is_other) in [("E.example", false), ("f.example", true)] {
            let log = ["e.example", second].map(|host| form.replace("HOST", host)).concat();
            for run in [log.clone().into(), gzip(log.as_bytes())]
                .map(|it| folder.pipe(it, "guard robots.txt"))
            {
                let found = (run.code, run.out, run.err.contains("several hosts"));
                assert_eq!(found, (0, REFUSED.repeat(2), is_other), "{log}");
            }
        }
    }
    folder.pipe(r#"{"ClientRequestURI":"/a"}"#, "guard robots.txt").has(2, &["add that field"]);
}

#[test]
fn guard_says_where_a_log_goes_and_which_formats_it_reads() {
    let large = ENTRY.repeat((17 << 20) / ENTRY.len());
    for log in [ENTRY.into(), gzip(ENTRY.as_bytes()), "GPTBot\t/a".into(), large.into()] {
        let run = Folder::new().with("access.log", log).run("guard robots.txt access.log");
        run.has(2, &["access.log", "on standard input", "< access.log"]);
    }
    let cloudfront = "#Version: 1.0\n2026-12-29\t10:00:00\tFRA2\t392\t203.0.113.7\tGET\t/a\t200\tGPTBot/1.2\t-\n";
    let run = Folder::new().pipe(cloudfront, "guard robots.txt");
    run.has(2, &["not in a known format", "nginx", "Caddy", "Logpush", "HEADER<TAB>URL"]);
}

#[test]
fn guard_shows_the_top_rows_of_each_table() {
    let names = Vec::from_iter((0..200).map(|number| format!("{number}curlbot")));
    let groups = names.iter().map(|name| format!("User-agent: {name}\nDisallow: /\n"));
    let requests = names.iter().map(|name| format!("{name}\t/a\nother{name}/1\t/a\n"));
    let folder = Folder::new().with("robots.txt", String::from_iter(groups));
    let run = folder.pipe(String::from_iter(requests) + "7curlbot\t/b", "guard robots.txt");
    let more = "and 190 more rows";
    run.has(0, &["crawler\n       2        2  7curlbot", more, more, "hint", more]);
    assert!(run.err.lines().count() < 45 && run.err.len() < 2500, "{}", run.err);
}

#[test]
fn guard_counts_a_visit_once_and_skips_the_fields_that_it_does_not_need() {
    let line = |more: &str| {
        format!(r#"{{"ClientRequestURI":"/a","ClientRequestUserAgent":"GPTBot/1.2",{more}}}"#)
    };
    let lines = [
        line(r#""ClientRequestSource":"eyeball","WorkerSubrequest":false"#),
        line(r#""ClientRequestSource":"edgeWorkerFetch""#),
        line(r#""ClientRequestSource":"imageResizing""#),
        line(r#""ClientRequestSource":"earlyHintsCache","WorkerSubrequest":false"#),
        line(r#""WorkerSubrequest":true"#),
        line(&format!(r#""Subrequests":[{}0]"#, r#"{"a":0},"#.repeat(2_000_000))),
    ];
    let folder = Folder::new().with("log", lines.join("\n"));
    let run = folder.pipe(lines.join("\n"), "guard robots.txt");
    assert_eq!(run.out, REFUSED.repeat(2));
    run.has(0, &["4 subrequests"]);
    if cfg!(target_os = "linux") {
        let capped = format!(
            "ulimit -v 400000 && '{}' guard robots.txt < log",
            env!("CARGO_BIN_EXE_robots")
        );
        let output =
            Command::new("sh").args(["-c", &capped]).current_dir(&folder.0).output().unwrap();
        assert_eq!(output.stdout, run.out.as_bytes());
    }
}

#[test]
fn guard_shows_only_the_options_that_apply() {
    let help = Folder::new().run("guard --help").out;
    let shown =
        ["--block", "--dialect", "--layout", "--agent", "--aliases"].map(|it| help.contains(it));
    assert_eq!(shown, [true, true, false, false, false]);
    Folder::new()
        .pipe(ENTRY, "guard robots.txt --layout small")
        .has(0, &["--layout has no effect"]);
}
