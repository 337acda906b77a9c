//! Files that are built to make a compiler explode compile to bounded tables with right answers.
//! The `hostile` benchmark measures their time and memory.

use robots_build::{Compiler, Dialect, ErrorKind, MAX_SOURCE_LEN, Source};
use robots_testkit::DIALECTS;
use robots_testkit::hostile::{self, FILES, SIZE};
use robots_testkit::model::{File, Rule};
use robots_testkit::tables::bounded_tables;

/// The naive matcher is quadratic, so these files get one that relies on their having no `$`.
fn is_allowed(file: &File, agent: &str, url: &[u8]) -> bool {
    let url = String::from_utf8_lossy(url);
    let matches = |rule: &&Rule| {
        let mut literals = str::from_utf8(&rule.value).unwrap().split('*');
        let rest = url.strip_prefix(literals.next().unwrap());
        rest.and_then(|rest| literals.try_fold(rest, |rest, it| Some(rest.split_once(it)?.1)))
            .is_some()
    };
    let groups = file.groups.iter().filter(|group| group.agents.iter().any(|name| name == agent));
    let matching = groups.flat_map(|group| &group.rules).filter(matches);
    matching.map(|rule| (rule.value.len(), rule.allows)).max().is_none_or(|(_, allows)| allows)
}

#[test]
fn generated_files_compile_and_answer_correctly() {
    for (name, generate) in FILES {
        let file = generate(SIZE);
        let tables = bounded_tables(name, &file.text(), Dialect::Standard);
        let mut urls = hostile::urls(&file);
        // A near miss of a long literal after a star costs the product of the two lengths.
        urls.retain(|url| name != "long-search" || url.ends_with(b"b") || url.len() < 10_000);

        let mut verdicts = [0; 2];
        for (agent, url) in hostile::agents(&file).flat_map(|it| urls.iter().map(move |u| (it, u)))
        {
            let expected = is_allowed(&file, agent, url);
            verdicts[usize::from(expected)] += 1;
            for compiled in &tables {
                let allows = compiled.robots().unwrap().agent(agent).allows(url);
                assert_eq!(
                    allows,
                    expected,
                    "{name} {agent} {}",
                    url[..url.len().min(80)].escape_ascii()
                );
            }
        }
        assert!(verdicts.iter().all(|&count| count > 0), "{name} gave only one verdict");
    }
}

#[test]
fn a_rule_after_random_bytes_holds() {
    let text = [hostile::random_bytes(SIZE), b"\nUser-agent: *\nDisallow: /a".to_vec()].concat();
    for compiled in DIALECTS.into_iter().flat_map(|it| bounded_tables("random", &text, it)) {
        let agent = compiled.robots().unwrap().default_agent();
        assert!(!agent.allows("/a") && agent.allows("/b"));
    }
}

#[test]
fn the_limit_on_a_source_is_exact_and_named() {
    let comment = |len| Source::new("big.txt", vec![b'#'; len]);
    assert!(Compiler::new().compile_all(&[comment(MAX_SOURCE_LEN)]).is_ok());
    for error in [
        Compiler::new().compile_all(&[comment(MAX_SOURCE_LEN), comment(1)]).unwrap_err(),
        Source::from_reader("endless", std::io::repeat(b'#')).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().contains("limit of 16 MiB"), "{error}");
    }
}
