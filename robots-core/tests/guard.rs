//! A guard and the bytes that only the `google` dialect keeps as they are. These tests are here so that they
//! run on a 32-bit target too, which has none of the shortcuts.

use fastrand::Rng;
use robots_build::{Compiled, Compiler, Dialect, Lints, Source};
use robots_core::Decision;
use robots_testkit::model::{File, Rule};
use robots_testkit::{layouts_and_dialects, naive, random};

fn compile(compiler: Compiler, text: impl Into<Vec<u8>>) -> Compiled {
    compiler.lints(Lints::Allow).compile_guard(&[Source::new("robots.txt", text)]).unwrap()
}

fn refuses(compiled: &Compiled, url: &str) -> bool {
    matches!(compiled.guard().unwrap().decide("GPTBot", url), Decision::Refuse(_))
}

#[test]
fn no_other_spelling_of_a_disallowed_path_passes() {
    for (layout, dialect) in layouts_and_dialects() {
        let compiler = Compiler::new().layout(layout).dialect(dialect).open(["/a|b/open"]);
        let compiled =
            compile(compiler, "User-agent: *\nDisallow: /a|b\nDisallow: /a^b\nDisallow: /a{b");
        for url in ["/a|b%20", "/./a|b%20", "/./a|b", "//a|b", "/%61|b", "/x/../a|%62é"] {
            for byte in ["|", "^", "{"] {
                let url = url.replace('|', byte);
                assert!(refuses(&compiled, &url), "{url} {layout:?} {dialect:?}");
            }
        }
        assert_eq!(["/./a|c", "/a|b/open"].map(|url| refuses(&compiled, url)), [false; 2]);
    }
}

#[test]
fn no_shortcut_changes_a_decision() {
    const PIECES: random::Alphabet = &["a", "a", "/", "|", "{", "%7C", "%7c", "%61", "é"];
    let (mut rng, mut decided_by_one_form) = (Rng::with_seed(1), [0; 2]);
    for (layout, dialect) in Vec::from_iter(layouts_and_dialects()).repeat(20) {
        let rules = Vec::from_iter((0..rng.usize(..6)).map(|_| random::rule(&mut rng, PIECES, 3)));
        let file = File::for_all(
            rules.into_iter().chain(
                [(false, "/a"), (true, "/a|a"), (false, "/{")]
                    .map(|(allows, it)| Rule::new(allows, it)),
            ),
        );
        let compiled = compile(Compiler::new().layout(layout).dialect(dialect), file.text());
        let oracle = file.oracle("*", dialect);
        for _ in 0..100 {
            // The path has no dot and no doubled slash, so the server drops just the start of the URL.
            let pieces = (0..rng.usize(..5)).map(|_| PIECES[rng.usize(..PIECES.len())]);
            let path = format!("/{}", String::from_iter(pieces));
            if path.contains("//") {
                continue;
            }
            let url = format!("{}{path}", ["", "/.", "/", "/x/.."][rng.usize(..4)]);
            let canonical = |text: &str| naive::path(text.as_bytes(), Dialect::Standard);
            // `!` and `(` stand in for the two bytes, since the canonical form keeps them.
            let kept =
                String::from_utf8(canonical(&path.replace('|', "!").replace('{', "("))).unwrap();
            let forms = [
                url.clone().into(),
                canonical(&path),
                kept.replace('!', "|").replace('(', "{").into(),
            ];
            let verdicts = forms.map(|form: Vec<u8>| oracle.verdict_as_sent(&form).0);
            assert_eq!(
                refuses(&compiled, &url),
                verdicts.contains(&false),
                "{url} {dialect:?} {file:?}"
            );
            decided_by_one_form[0] += usize::from(verdicts == [true, false, true]);
            decided_by_one_form[1] += usize::from(verdicts == [true, true, false]);
        }
    }
    assert!(decided_by_one_form.iter().all(|&count| count > 30), "{decided_by_one_form:?}");
}
