//! Advice that closes or opens a whole site says so. The ignored test needs `ROBOTS_CASES`.

use fastrand::Rng;
use robots_build::internal::work::WORK_LIMIT;
use robots_build::lint::{Finding, Lint};
use robots_build::{Compiler, Dialect, Source};
use robots_cli::analysis::diff;
use robots_testkit::cases;

fn lint(text: &str) -> Vec<Finding> {
    Compiler::new().lint(&[Source::new("", text)]).unwrap()
}

/// Each line that a reader may get by doing just what the help says.
fn followed(finding: &Finding, line: &str) -> Vec<String> {
    let (place, help) = (finding.location(), finding.help());
    let at =
        |column: u32| line.char_indices().nth(column as usize - 1).map_or(line.len(), |it| it.0);
    let (before, rest) = line.split_at(at(place.column()));
    let (marked, after) = rest.split_at(at(place.end_column()) - before.len());
    let with = |text: &str| format!("{before}{text}{after}");
    let key = line.split(':').next().unwrap();
    let spelt = help.split("write `").nth(1).and_then(|rest| rest.split('`').next());
    let advice = [
        ("write `", spelt.map(with).unwrap_or_default()),
        ("remove it", with("")),
        ("delete it", with("")),
        ("plain text that it stands for", with("")),
        ("use a plain `:`", with(":")),
        ("remove the quotes", line.replace(['"', '\''], "")),
        ("remove what follows it", format!("{before}{marked}")),
        ("start it with `/`", with(&format!("/{marked}"))),
        ("start a new line here", with(&format!("\n{marked}"))),
        ("write a real line end", line.replace("\\n", "\n")),
        ("its own line", with(&format!("\n{key}: "))),
        ("a `User-agent` line for each", line.replace([',', ';'], "\nUser-agent: ")),
        ("or `*` alone", with("*")),
        ("put `User-agent: *`", format!("User-agent: *\n{line}")),
        ("keep its key", with("")),
    ];
    advice.into_iter().filter(|(words, _)| help.contains(words)).map(|(_, line)| line).collect()
}

/// Whether some crawler gets another verdict on the paths that no particular rule is about.
fn flips_everything(old: &str, new: &str, dialect: Dialect) -> bool {
    let compiler = Compiler::new().dialect(dialect);
    let [old_source, new_source] = [old, new].map(|text| Source::new("", text));
    let diff = diff::of_files(&compiler, &old_source, &new_source, WORK_LIMIT).unwrap();
    if diff.agents.is_empty() {
        return false;
    }
    let tables = [old, new].map(|text| compiler.compile(text).unwrap());
    diff.agents.iter().flat_map(|(names, _)| names).any(|name| {
        let [old, new] = tables.each_ref().map(|table| table.robots().unwrap().agent(name));
        ["/zq9", "/7/kj"].iter().all(|path| old.allows(path) != new.allows(path))
    })
}

/// Follows up to `most` findings. Returns how many flipped everything, and those that did not say so.
fn check(text: &str, most: usize) -> (usize, Vec<String>) {
    let lines = Vec::from_iter(text.lines());
    let (mut flips, mut silent) = (0, Vec::new());
    let mut findings = lint(text);
    // The tests of fixes prove that these change nothing.
    let dead = [Lint::DuplicateRule, Lint::RedundantRule, Lint::DeadRule];
    findings.retain(|finding| !dead.contains(&finding.lint()));
    for finding in findings.iter().step_by(findings.len().div_ceil(most).max(1)) {
        let at = finding.location().line() as usize - 1;
        let is_for_google = finding.lint().to_string().starts_with("google");
        let dialect = if is_for_google { Dialect::Google } else { Dialect::Standard };
        for line in followed(finding, lines[at]) {
            let new = [&lines[..at], &[&*line], &lines[at + 1..]].concat().join("\n");
            if flips_everything(text, &new, dialect) {
                flips += 1;
                let is_silent = !finding.help().contains("the whole site");
                silent.extend(
                    is_silent.then(|| format!("{finding}\ngives {line:?} in\n{text:.600}")),
                );
            }
        }
    }
    (flips, silent)
}

#[test]
fn other_advice_takes_the_place_of_some_that_would_close_a_site() {
    let helps = |text: &str| Vec::from_iter(lint(text).iter().map(|it| it.help().to_owned()));
    let of_rule = |rule: &str| helps(&format!("User-agent: *\nDisallow: {rule}")).concat();
    assert!(
        of_rule("/*$edit").starts_with("write `%24`") && !of_rule("/*$edit").contains("remove")
    );
    assert!(of_rule("/*.pdf$/").ends_with("remove what follows it"));
    assert!(of_rule("/:id").starts_with("list the paths"));
    assert_eq!(of_rule("/orders/:id"), "write `*` in its place");
    assert_eq!(of_rule("/a, /b"), "give each path its own line");
    assert_eq!(helps("Crawl-delay: 5\nUser-agent: a\nDisallow: /"), ["move it into a group"]);
    assert!(helps("User-agend: a\nDisallow: /a")[0].starts_with("start this line with"));

    let misspelt = lint("User-agend: RED\nAllow: /\n\nUser-agent: *\nDisallow: /");
    assert_eq!(Vec::from_iter(misspelt.iter().map(Finding::lint)), [Lint::MisspeltKey]);
    let source = Source::new("", "User-agent: *\nDisallow: /$metadata");
    let for_google = Compiler::new().dialect(Dialect::Google).lint(&[source]).unwrap();
    assert!(for_google[0].help().starts_with("keep it"));
}

#[test]
fn advice_on_random_files_says_when_it_flips_everything() {
    #[rustfmt::skip]
    const SOUND: [&str; 7] = [
        "User-agent: *", "User-agent: *", "User-agent: GPTBot", "Disallow: /", "Disallow: /a", "Allow: /", "Disallow:",
    ];
    #[rustfmt::skip]
    const FAULTY: [&str; 35] = [
        "KEY: /*$edit", "KEY: /:id", "KEY: https://example.com/", "KEY: https://example.com", "KEY: /, /a",
        "KEY: /a, /*", "KEY: / *", "KEY: / /a", "KEY: \"/\"", "KEY: ^/", "KEY: /\\n", "KEY: /<br>", "KEY: /\u{AD}",
        "KEY: /#top", "KEY: / Sitemap: https://e.example/s", "KEY\u{FF1A}/", "KEYy: /", "KEYy: /a", "KEY / ",
        "KEY: /_next/", "KEY: */{a}", "KEY /a /b", "User-agent: * KEY: /", "User-agent: a\\nKEY: /", "User-agend: *",
        "User-agend: GPTBot", "User-agent a b", "User-agent: a, b", "User-agent: *bot*", "User-agent: GTPBot",
        "User-agent: *<br>", "User-agent: a KEY: /a", "User-agent\u{FF1A}*", "Crawl-delay: 5", "Forbid: /",
    ];
    let (mut rng, mut flips) = (Rng::with_seed(1), 0);
    for _ in 0..4000 {
        let mut lines = Vec::from_iter((0..rng.usize(1..6)).map(|_| rng.choice(SOUND).unwrap()));
        lines.insert(rng.usize(..=lines.len()), rng.choice(FAULTY).unwrap());
        let text = lines.join("\n").replace("KEY", rng.choice(["Allow", "Disallow"]).unwrap());
        let (count, silent) = check(&text, usize::MAX);
        assert!(silent.is_empty(), "{}", silent[0]);
        flips += count;
    }
    assert!(flips > 500, "only {flips} pieces of advice flip everything");
}

#[test]
#[ignore = "needs ROBOTS_CASES"]
fn advice_on_the_corpus_says_when_it_flips_everything() {
    let (mut flips, mut silent) = (0, Vec::new());
    for file in cases::shared("corpus") {
        let text = String::from_utf8_lossy(&file.text).replace("\r\n", "\n").replace('\r', "\n");
        // Each check compiles the whole file several times, so a large one gets a sample of its findings.
        let (count, more) =
            check(text.trim_start_matches('\u{FEFF}'), (1 << 20) / (text.len() + 1) + 1);
        flips += count;
        silent.extend(more);
    }
    println!("{flips} pieces of advice flip everything");
    assert!(silent.is_empty() && flips > 50, "{flips}, {}\n{}", silent.len(), silent.join("\n"));
}
