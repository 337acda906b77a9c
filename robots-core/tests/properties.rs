//! Compiled tables against the naive matcher, on seeded random files.

use fastrand::Rng;
use robots_build::Compiler;
use robots_core::internal::envelope::{Section, Table};
use robots_testkit::DIALECTS;
use robots_testkit::compare::{TUNINGS, assert_agrees};
use robots_testkit::model::File;
use robots_testkit::random::{self, AGENTS, Alphabet, ESCAPED, PLAIN, WIDE};

fn check(alphabet: Alphabet, most_rules: usize, most_pieces: usize, files: usize) {
    let mut rng = Rng::with_seed((most_rules * 100 + most_pieces) as u64);
    for number in 0..files {
        let file = random::file(&mut rng, alphabet, most_rules, most_pieces);
        let urls: Vec<_> = (0..40).map(|_| random::url(&mut rng, alphabet, &file)).collect();
        let options = (DIALECTS[number % DIALECTS.len()], TUNINGS[number % TUNINGS.len()]);
        assert_agrees(&file, options, &AGENTS, &urls);
    }
}

#[test]
fn few_short_rules() {
    check(PLAIN, 3, 5, 1500);
}

#[test]
fn many_rules_with_nested_stars() {
    check(PLAIN, 40, 14, 150);
}

#[test]
fn wide_branches_and_long_literals() {
    check(WIDE, 4, 12, 700);
    check(WIDE, 60, 6, 100);
}

#[test]
fn escapes() {
    check(ESCAPED, 2, 4, 2500);
    check(ESCAPED, 12, 6, 300);
}

#[test]
fn every_short_path() {
    let (mut rng, paths) = (Rng::with_seed(7), random::all_paths(&["a", "b", "/"], 5));
    for number in 0..140 {
        let file = File::for_all((0..8).map(|_| random::rule(&mut rng, PLAIN, 6)));
        let options = (DIALECTS[number % DIALECTS.len()], TUNINGS[number % TUNINGS.len()]);
        assert_agrees(&file, options, &["*"], &paths);
    }
}

#[test]
fn the_last_tuning_gives_some_agents_of_a_table_a_dfa_and_not_others() {
    let (mut rng, compiler) =
        (Rng::with_seed(8), robots_testkit::compare::tuned(TUNINGS[TUNINGS.len() - 1]));
    let is_mixed = |_: &usize| {
        let compiled = compiler.compile(random::file(&mut rng, WIDE, 4, 12).text()).unwrap();
        [Section::Dfas, Section::Tries]
            .iter()
            .all(|&it| !Table(compiled.table()).section(it).is_empty())
    };
    assert!((0..100).filter(is_mixed).count() >= 10);
}

#[test]
fn long_literals_that_nearly_repeat() {
    check(&["a", "aaaaaaaaaaaa", "b", "éééé", "%61"], 6, 8, 700);
}

/// Past 16 KiB, a path with escapes is read in place and not from a copy.
#[test]
fn long_paths_with_escapes() {
    let mut rng = Rng::with_seed(9);
    for number in 0..56 {
        let file = random::file(&mut rng, &["a", "/", "éééé", "%61"], 5, 6);
        let urls = Vec::from_iter((0..3).map(|_| {
            let halves = [0, 1].map(|_| random::url(&mut rng, ESCAPED, &file));
            // A client must leave it alone, or it would be refused for its length.
            let mut url = [b"/z", &halves.join("%7a".repeat(17_000).as_bytes())[..]].concat();
            url.retain(|&byte| byte != b'\\');
            url
        }));
        let options = (DIALECTS[number % DIALECTS.len()], TUNINGS[number % TUNINGS.len()]);
        assert_agrees(&file, options, &AGENTS[..2], &urls);
    }
}

#[test]
fn a_branch_of_any_size_has_a_child_for_its_keys_alone() {
    for count in 1..40 {
        let keys = Vec::from_iter((b'0'..=b'z').filter(u8::is_ascii_alphanumeric).take(count));
        let rules = keys.iter().map(|&key| format!("Disallow: /{0}{0}\n", char::from(key)));
        let text = format!("User-agent: *\n{}", String::from_iter(rules));
        let compiled = Compiler::new().layout(robots_build::Layout::Small).compile(text).unwrap();
        for byte in b'0'..=b'z' {
            assert_eq!(
                compiled.allows([b'/', byte, byte]),
                !keys.contains(&byte),
                "{keys:?} {byte}"
            );
        }
    }
}

/// A client rewrites many of these links. This is here so that it runs on a 32-bit target too.
#[test]
fn links_as_pages_spell_them() {
    let mut rng = Rng::with_seed(10);
    for number in 0..210 {
        let file = random::file_for_links(&mut rng);
        let links = Vec::from_iter((0..200).map(|_| random::link(&mut rng).into_bytes()));
        let options = (DIALECTS[number % DIALECTS.len()], TUNINGS[number % TUNINGS.len()]);
        assert_agrees(&file, options, &["*"], &links);
    }
}
