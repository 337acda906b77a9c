//! Compiled tables against the naive matcher, on seeded random files.

use fastrand::Rng;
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
