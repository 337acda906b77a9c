//! What holds for every command.

use super::*;

#[test]
fn errors_name_their_cause_and_exit_with_two() {
    let folder = Folder::new().with("big.txt", vec![b'\n'; (16 << 20) + 1]);
    folder.run("compile robots.txt -o table").has(0, &[]);
    for (arguments, cause) in [
        ("check robots.txt", "no URL"),
        ("check -", "give the URLs as arguments"),
        ("check missing.txt /", "cannot read missing.txt: "),
        ("check big.txt /", "limit of 16 MiB"),
        ("lint table", "is a compiled table"),
        ("check robots.txt / --dialect bing", "standard, google"),
        ("compile robots.txt -o ./robots.txt", "is a source"),
        ("compile robots.txt -o robots.txt/", "names a folder"),
        ("compile robots.txt -o robots.txt/.", "names a folder"),
        ("compile - -o input", "is a source"),
        ("compile robots.txt -o out --text ./out", "different paths"),
        ("compile robots.txt -o out --text missing/text", "cannot write missing/text: "),
        ("compile robots.txt -o missing/table", "cannot write missing/table: "),
        ("lint robots.txt missing.txt", "cannot read missing.txt: "),
        ("diff - -", "only once"),
        ("inspect missing.txt", "cannot read missing.txt: "),
    ] {
        folder.run(arguments).has(2, &["error", cause]);
    }
    assert_eq!(folder.read("robots.txt"), SITE.as_bytes());
    assert!(!folder.0.path().join("out").exists());
}

#[test]
fn no_command_passes_on_a_control_character() {
    let text = "User-agent: *\nDisallow: /\x1B[2J\u{9B} x\nSitemap: \x1B]0;\x07\nLicense: \x1B";
    let folder = Folder::new().with("\u{9B}.txt", text);
    for arguments in [
        "check \u{9B}.txt /\x1B[2J\u{9B}%20x",
        "explain \u{9B}.txt /\x1B[2J\u{9B}%20x --agent a\x1B",
        "lint \u{9B}.txt",
        "diff robots.txt \u{9B}.txt --dialect google",
        "diff robots.txt \u{9B}.txt --dialect google --format json",
        "inspect \u{9B}.txt --dump --dialect google",
    ] {
        let run = folder.run(arguments);
        let is_raw = |it: char| it.is_control() && !"\t\n".contains(it);
        assert!(run.code < 2 && ![run.out, run.err].concat().contains(is_raw), "{arguments:?}");
    }
}

#[test]
fn help_starts_with_the_options_that_matter_and_gives_true_defaults() {
    let folder = Folder::new().with("lost.txt", "User-agent: *\nDisallow: admin/");
    folder.run("guard -h").has(0, &["Options:", "--block <", "--exempt <", "--dialect <"]);
    folder.run("compile -h").has(0, &["Options:", "--output <", "--agent <", "For a guard:"]);
    folder.run("compile -h").has(0, &["[default: warn, except that writing a guard fails"]);
    let code = |flags: &str| folder.run(&format!("compile lost.txt -o table{flags}")).code;
    assert_eq!(["", " --lints warn", " --guard", " --guard --lints warn"].map(code), [0, 0, 2, 0]);
}

#[test]
fn no_message_quotes_more_than_a_line_of_its_input() {
    let long = "x".repeat(50_000);
    let rules = "User-agent: *\nDisallow: /L\nDisallow: L\nL: 1\nHost: L\nSitemap: https://L.example/L\n\
        Content-Signal: /L ai-train=no, L=L\nUser-agent: Lbot\nDisallow: /*L*L\nCrawl-delay: L";
    let folder = Folder::new().with("long.txt", rules.replace('L', &long)).with("dist/a", "");
    let sitemap = "check robots.txt --sitemap -";
    let nul_bytes = "\0".repeat(50_000);
    // The columns that scripts read have each URL and name whole. They are the lines with a tab.
    for (command, input) in [
        (sitemap, "L"),
        (sitemap, &nul_bytes),
        (sitemap, "<urlset><url><loc>L</loc></url></urlset>"),
        (sitemap, "<urlset><url></L></urlset>"),
        (sitemap, "<urlset><url><loc a='&L;'>&L;</loc></url></urlset>"),
        (sitemap, "<?xml version='1.0' encoding='L'?><urlset><url><loc>é</loc></url></urlset>"),
        (sitemap, "<sitemapindex><sitemap><loc>https://e.example/L</loc></sitemap></sitemapindex>"),
        (sitemap, "https://aL.example/\nhttps://bL.example/"),
        ("check long.txt --sitemap dist", ""),
        ("check robots.txt", "L"),
        ("check robots.txt --dialect google", "L/1\tLé"),
        ("usage robots.txt", "a,L\tL"),
        ("guard long.txt", "Lbot\t/LL\nbingbot\t/L\nLspider/1\t/"),
        ("lint long.txt --all", ""),
        ("lint long.txt --format github", ""),
        ("diff robots.txt long.txt", ""),
        ("diff long.txt robots.txt", ""),
        ("explain long.txt /./L", ""),
        ("explain long.txt /LL --agent Lbot", ""),
        ("inspect long.txt --origin https://L.example", ""),
        ("compile long.txt -o t --layout dfa --origin L", ""),
        ("compile long.txt -o t --layout dfa --lints deny", ""),
        ("compile robots.txt -o t --text long.txt", ""),
    ] {
        let run = folder.pipe(input.replace('L', &long), &command.replace('L', &long));
        let output = run.out.lines().filter(|line| !line.contains('\t'));
        let longest = output.chain(run.err.lines()).max_by_key(|line| line.len()).unwrap();
        assert!(longest.len() < 600, "{command}: {}", longest.replace(&long, "L"));
    }
}
