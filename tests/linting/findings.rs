//! Every lint, on the examples of its manual page.

use robots_build::lint::{Finding, Lint};
use robots_build::{Compiler, Dialect, ErrorKind, Lints, Source};

fn lint(text: impl Into<Vec<u8>>) -> Vec<Finding> {
    Compiler::new().lint(&[Source::new("robots.txt", text)]).unwrap()
}

/// Those that the page can only describe.
fn described_example(lint: Lint) -> Vec<u8> {
    let lines = |count, line: &str| (0..count).map(|n| format!("{line}{n}\n")).collect::<String>();
    match lint {
        Lint::GoogleEncoding => robots_testkit::utf16("User-agent: *", u16::to_le_bytes),
        Lint::GoogleSizeLimit => {
            format!("User-agent: *\n{}", lines(30_000, "Disallow: /products/")).into()
        }
        Lint::InvisibleCharacter => "User-agent: *\nDisallow: /ad\u{200B}min".into(),
        Lint::NotUtf8 => b"User-agent: *\nDisallow: /caf\xE9".into(),
        Lint::LintLimit => format!("User-agent: *\n{}", lines(20_000, "/page")).into(),
        _ => panic!("docs/lints.md has no example for {lint}"),
    }
}

#[test]
fn the_manual_page_is_made_from_the_declarations() {
    let page = std::fs::read_to_string("../docs/lints.md").unwrap().replace('\r', "");
    let expected =
        format!("{}-->\n\n{}\n", page.split("-->").next().unwrap(), Lint::manual().trim_end());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write("../docs/lints.md", expected).unwrap();
    }
    assert!(page == expected, "run `UPDATE_DOCS=1 cargo test` to update docs/lints.md");
}

#[test]
fn each_example_gives_its_lint_and_builds_run_those_so_marked() {
    let page = Lint::manual();
    let sections: Vec<_> = page.split("\n### ").skip(1).collect();
    assert_eq!(sections.len(), Lint::ALL.len());
    for &expected in Lint::ALL {
        let start = format!("{expected} ({}", expected.level());
        let section = sections.iter().find_map(|it| it.strip_prefix(&start)).expect(&start);
        let mark = section.lines().next().unwrap();
        let example = section.split("```").nth(1).and_then(|block| block.strip_prefix("robots\n"));
        let text = example.map_or_else(|| described_example(expected), Vec::from);
        // An example of several files has a comment before each.
        let files = example.into_iter().flat_map(|it| it.split("# file: ").skip(1));
        let mut sources = Vec::from_iter(
            files
                .map(|it| it.split_once('\n').unwrap())
                .map(|(name, text)| Source::new(name, text)),
        );
        sources.extend(sources.is_empty().then(|| Source::new("robots.txt", text)));

        let mut found =
            Vec::from_iter(Compiler::new().lint(&sources).unwrap().iter().map(Finding::lint));
        found.retain(|&lint| expected != Lint::OverruledRule || lint != Lint::DeadRule);
        found.retain(|&lint| expected != Lint::LintLimit || lint != Lint::MissingKey);
        assert_eq!(found, [expected]);

        let warns = [Dialect::Standard, Dialect::Google].map(|dialect| {
            let compiled = Compiler::new().dialect(dialect).compile_all(&sources).unwrap();
            compiled.warnings().iter().any(|finding| finding.lint() == expected)
        });
        assert_eq!(warns, [mark == ", builds)", mark.ends_with("builds)")], "{expected}");
    }
}

#[test]
fn ordinary_files_are_clean() {
    for text in [
        "",
        "# nothing to see",
        "Sitemap: https://example.com/sitemap.xml",
        "User-agent: *\nDisallow:",
        "User-agent: *\nDisallow: /\nUser-agent: Googlebot\nDisallow:",
        "User-agent: *\nDisallow: /a\nUser-agent: Mediapartners-Google",
        "User-agent: *\nDisallow: /a\nDisallow: /a/b\nAllow: /a/c$\nDisallow: /*?x[]=(1)",
        "User-agent: FooBot/1.0\nUser-agent: BarBot\nCrawl-delay: .5\nDisallow: /.*\nHost: e.example",
        include_str!("../fixtures/sites/blog.txt"),
    ] {
        assert_eq!(lint(text), [], "{text}");
    }
}

#[test]
fn a_finding_shows_its_place_and_what_beats_it() {
    let findings = lint("User-agent: *\n  Disallow: /é # no\nAllow: /%C3%A9");
    let expected = "\
warning[dead-rule]: this rule never wins
 --> robots.txt:2:3
  |
2 |   Disallow: /é # no
  |   ^^^^^^^^^^^^
  |
 ::: robots.txt:3:1
  |
3 | Allow: /%C3%A9
  | -------------- this wins instead
  |
  = help: the longest pattern wins, and `Allow` wins a tie; if that is meant, remove it";
    assert_eq!(findings[0].to_string(), expected);
}

#[test]
fn an_excerpt_is_escaped_and_shortened_but_keeps_its_column() {
    let text = format!("User-agent: *\nDisallow: /{}\x1B[2J\u{202E} x", "a".repeat(9000));
    let shown = lint(text)[0].to_string();
    assert!(
        shown.contains("robots.txt:2:9012") && shown.contains(r"\x1B[2J\xE2\x80\xAE x"),
        "{shown}"
    );
    assert!(shown.len() < 1000 && !shown.contains(['\x1B', '\u{202E}']));
}

#[test]
fn a_tab_in_a_message_is_spelt_out() {
    assert_eq!(lint("User-agent: *\nDisallow: a\tb")[0].help(), r"write `/a\x09b`");
}

#[test]
fn the_fix_for_a_full_url_names_its_host() {
    let findings = lint("User-agent: *\nDisallow: https://test.example.com");
    assert_eq!(
        findings[0].help(),
        "write `/`, in the robots.txt of `test.example.com`; a rule then disallows the whole site"
    );
}

#[test]
fn agents_of_one_group_share_a_finding() {
    let findings = lint("User-agent: *\nDisallow: /a\nUser-agent: a\nUser-agent: b\nUser-agent: c");
    assert!(matches!(&findings[..], [only] if only.message().contains("2 more agents")));
}

#[test]
fn the_level_decides_what_a_build_does() {
    let compile = |level| Compiler::new().lints(level).compile("User-agent: *\nDisallow: a");
    assert_eq!(compile(Lints::Allow).unwrap().warnings(), []);
    let error = compile(Lints::Deny).unwrap_err();
    assert_eq!((error.kind(), error.findings().len()), (ErrorKind::Denied, 1));
    assert_eq!(error.findings(), compile(Lints::Warn).unwrap().warnings());
}

#[test]
fn what_only_the_standard_dialect_forgives_gets_a_lint_for_google() {
    for (text, expected, cause) in [
        ("User-agent: a\nAllow: /\n\u{FEFF}User-agent: b", Lint::GoogleWhitespace, "byte-order"),
        ("User-agent: *\nDisallow: /a\u{200B}", Lint::GoogleWhitespace, "zero-width"),
        (
            "User-agent: a1\nUser-agent: Googlebot\u{2011}Image\nAllow: /",
            Lint::GoogleName,
            "typeset",
        ),
    ] {
        let found = lint(text).pop().unwrap();
        assert!(found.lint() == expected && found.to_string().contains(cause), "{found}");
    }
}

#[test]
fn each_kind_of_silent_mistake_is_found_and_its_lookalikes_are_not() {
    let rule = |pattern: &str| format!("User-agent: *\nDisallow: {pattern}");
    let name = |name: &str| format!("User-agent: {name}\nDisallow: /");
    type Kind<'k> = (Lint, &'k dyn Fn(&str) -> String, &'k [&'k str], &'k [&'k str]);
    let kinds: [Kind<'_>; 7] = [
        (
            Lint::HashInPattern,
            &rule,
            &["/#top", "/*#", "/a#b", "/#!/a", "/# all"],
            &["/a # b", "/a# b", "#a"],
        ),
        (
            Lint::InvisibleCharacter,
            &rule,
            &["/a\u{AD}b", "/a\u{A0}b", "/a\u{200D}", "/\x08"],
            &["/می\u{200C}شود"],
        ),
        (Lint::InvisibleCharacter, &name, &["GPT\u{200B}Bot", "\u{AD}GPTBot"], &[]),
        (
            Lint::MarkupInValue,
            &rule,
            &["/a<br />", "/a</P>", "/a&nbsp;", "/?a&amp;b", "/a\\"],
            &["/<id>", "/?a&b"],
        ),
        (Lint::MarkupInValue, &name, &["*<br>", "<b>GPTBot</b>"], &[]),
        (
            Lint::CutName,
            &name,
            &["GPT%2DBot", "Foo\\ Bot", "Yahoo! Slurp", "Goo*bot"],
            &["Foo/1.0", "Foo (x)", "Foo*", "Foo:"],
        ),
        (
            Lint::MisspeltCrawler,
            &name,
            &[
                "GTPBot",
                "GPT-Bot",
                "ChatGPT User",
                "Gooogle-Extended",
                "Googelbot",
                "ClaudBot",
                "__usage_ai_training",
            ],
            &["gptbot", "DocBot", "YodaoBot", "Exabot", "Yandex", "GTPBot\nUser-agent: GPTBot"],
        ),
    ];
    for (expected, file, faulty, sound) in kinds {
        let has_it = |value: &&str| lint(file(value)).iter().any(|it| it.lint() == expected);
        assert_eq!(faulty.iter().find(|it| !has_it(it)), None, "{expected}");
        assert_eq!(sound.iter().find(|it| has_it(it)), None, "{expected}");
    }
    assert!(lint(name("GTPBot"))[0].help().starts_with("write `GPTBot`"));
}

#[test]
fn a_build_for_one_crawler_reports_only_what_can_change_its_rules() {
    let other = "User-agent: other\nDisallow: /x\n";
    let rows = [
        ("User-agent: other\nDisallow: x\nCrawl-delay: soon\nDisalow: /*.pdf", false),
        ("User-agent: a, b\nUser-agent: *\nDisallow: /", false),
        ("User-agent: *\nDisallow: x\nUser-agent: Applebot\nDisallow: /", false),
        ("User-agent: *\nDisallow: x\nUser-agent: Googlebot\nDisallow: /", false),
        ("User-agent: *\nDisallow: /\nSitemap: https://e.example/a https://e.example/b", false),
        ("User-agent: *\nContent-Signal: ai-trian=no\nDisallow: /", false),
        ("User-agent: other\nUser-agent: *\nDisallow: x", true),
        ("User-agent: Googlebot\nDisallow: x", true),
        ("User-agent: OldBot\nDisallow: x", true),
        ("Disallow: /x\nUser-agent: other\nDisallow: /", true),
        ("User-agent: other, applebot\nDisallow: /", true),
        (&format!("{other}User-agnet: Applebot\nDisallow: /"), true),
        (&format!("{other}User-agnet: *\nDisallow: /"), true),
        (&format!("{other}Disallow: /y User-agent: *\nDisallow: /"), true),
        (&format!("{other}<<<<<<< HEAD\nDisallow: /"), true),
    ];
    let compiler = Compiler::new().agent("Applebot").aliases(["OldBot"]);
    for (text, is_reported) in rows {
        let has_warning =
            |compiler: &Compiler| !compiler.compile(text).unwrap().warnings().is_empty();
        assert_eq!(has_warning(&compiler), is_reported, "{text}");
        assert!(has_warning(&compiler.clone().lints(robots_build::Lints::Warn)), "{text}");
    }
}
