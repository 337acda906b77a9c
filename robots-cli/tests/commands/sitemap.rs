//! `robots check --sitemap`.

use super::*;

const SITEMAP: &str = "<?xml version='1.0'?>\n<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>\
    <!-- <loc>/no</loc> --><url><loc>\n  https://e.example/x?a=1&amp;b=&#233;\n</loc>\
    <image:image><image:loc>https://e.example/a.png</image:loc></image:image></url>\
    <url><loc><![CDATA[https://e.example/a?<&]]></loc></url></urlset>\n";

#[test]
fn check_reads_each_page_of_a_sitemap_however_it_was_saved() {
    let prefixed =
        SITEMAP.replace("<url", "<s:url").replace("</url", "</s:url").replace("loc>", "s:loc>");
    let saved = [
        SITEMAP.into(),
        prefixed.replace("image:s:", "image:").into(),
        format!("\u{FEFF}{SITEMAP}").into(),
        robots_testkit::utf16(SITEMAP, u16::to_le_bytes),
        gzip(SITEMAP.as_bytes()),
    ];
    for content in saved {
        let run = Folder::new().with("map", content).run("check robots.txt --sitemap map");
        run.is(1, "allow\t-\thttps://e.example/x?a=1&b=é\ndisallow\t2\thttps://e.example/a.png\ndisallow\t2\thttps://e.example/a?<&\n");
    }
}

#[test]
fn what_is_no_whole_sitemap_is_an_error_with_its_cause() {
    let index =
        "<sitemapindex><sitemap><loc>https://e.example/1.xml.gz</loc></sitemap></sitemapindex>";
    let padded = ["<urlset>", &" ".repeat(50 << 20), "</urlset>"].concat();
    for (content, cause) in [
        (index.into(), "in place of the index:\n  https://e.example/1.xml.gz"),
        (SITEMAP.replace("</urlset>", "").into(), "ends before"),
        (SITEMAP.replace("</loc><image", "</lock><image").into(), "well-formed"),
        (SITEMAP.replace("&amp;", "&").into(), "well-formed"),
        (SITEMAP.replace("&amp;", "&nbsp;").into(), "unknown entity"),
        (SITEMAP.repeat(2).into(), "second root"),
        ("<html></html>".into(), "neither <urlset>"),
        ("Not found".into(), "neither XML nor a list of URLs"),
        ("https://e.example/a\n/b".into(), "not an absolute URL"),
        (
            "<rss><channel><link>https://e.example/</link></channel></rss>".into(),
            "no sitemap has a page",
        ),
        (urlset("<loc>http://localhost:4321/a</loc>").into(), "its host is not public"),
        (urlset("<loc>http://127.0.0.1:3000/</loc>").into(), "its host is not public"),
        ("<urlset/>".into(), "no sitemap has a page"),
        ("".into(), "is empty"),
        (urlset("<loc>/a/</loc>").into(), "lists /a/, which no crawler can reach"),
        (urlset("<loc>//e.example/a/</loc>").into(), "not an absolute URL"),
        (
            urlset("<loc>https://e.example/</loc><image><loc>/a.png</loc></image>").into(),
            "not an absolute URL",
        ),
        (index.replace("https://e.example", "").into(), "not an absolute URL"),
        (index.replace("/1.xml", &"/a".repeat(10_000)).into(), "limit of 32 segments"),
        (format!("<urlset>{}", "<a>".repeat(100)).into(), "nest"),
        (gzip(SITEMAP.as_bytes())[..100].to_vec(), "well-formed"),
        (gzip(padded.as_bytes()), "limit of 50 MiB"),
    ] {
        Folder::new()
            .with("map", content)
            .run("check robots.txt --sitemap map")
            .has(2, &["error", cause]);
    }
}

#[test]
fn xml_in_place_of_a_list_of_urls_is_refused() {
    for content in [SITEMAP.into(), gzip(SITEMAP.as_bytes())] {
        Folder::new().pipe(content, "check robots.txt").has(2, &["--sitemap"]);
    }
}

#[test]
fn no_page_of_a_sitemap_is_skipped_or_misread() {
    let folder = Folder::new().with("robots.txt", "User-agent: *\nDisallow: /книги/");
    let page = "<url><loc>https://e.example/книги/1</loc></url>";
    let check =
        |xml: &[u8], flags: &str| folder.pipe(xml, &format!("check robots.txt --sitemap -{flags}"));
    let with =
        |more: &str| format!("<urlset><url><loc>https://e.example/b</loc></url>{more}</urlset>");
    check(with(page).as_bytes(), " --dialect google")
        .has(1, &["disallow\t2\thttps://e.example/%D0%BA"]);
    for (xml, cause) in [
        (with(&format!("<urlset>{page}</urlset>")), "inside another"),
        (with(&format!("<more>{page}</more>")), "not directly in a <url>"),
        (with("<URL><LOC>https://e.example/a</LOC></URL>"), "in capitals"),
        (with("<url><x:loc>https://e.example/a</x:loc></url>"), "has no <loc>"),
        (
            format!("<?xml version='1.0' encoding='ISO-8859-1'?>{}", with(page)),
            "declared as ISO-8859-1",
        ),
    ] {
        check(xml.as_bytes(), "").has(2, &[cause]);
    }
    check(b"<urlset><url><loc>/caf\xE9</loc></url></urlset>", "").has(2, &["not UTF-8"]);
    check(with("<url><loc>https://f.example/</loc></url>").as_bytes(), "")
        .has(0, &["several hosts"]);

    let packed = [gzip(b"<urlset>"), gzip(format!("{page}</urlset>").as_bytes())].concat();
    check(&[&packed[..], b"\r\n"].concat(), "").has(1, &["disallow"]);
    check(&[&packed[..], b"more"].concat(), "").has(2, &["error"]);
}

fn urlset(content: &str) -> String {
    format!("<urlset><url>{content}</url></urlset>")
}

#[test]
fn a_translation_or_an_image_on_the_same_site_is_checked_like_a_page() {
    let link = |url: &str| {
        format!(
            "<xhtml:link rel='alternate' hreflang='de' href='{url}'/><loc>https://e.example/x</loc>"
        )
    };
    let check = |content: &str| Folder::new().pipe(urlset(content), "check robots.txt --sitemap -");
    check(&link("https://e.example/a?b&amp;c"))
        .is(1, "allow\t-\thttps://e.example/x\ndisallow\t2\thttps://e.example/a?b&c\n");
    check(&link("https://de.e.example/a")).is(0, "allow\t-\thttps://e.example/x\n");
    check("<loc>https://example.comhttps://example.com/a</loc>").has(2, &["no crawler can reach"]);
}

#[test]
fn every_sitemap_of_a_glob_or_an_index_is_checked_once() {
    let folder = Folder::new()
        .with("a.xml", urlset("<loc>https://e.example/x</loc>"))
        .with("b.xml", urlset("<loc>https://e.example/a</loc>"))
        .with("index.xml", index(["maps/a.xml", "maps/b.xml"]))
        .with("partial.xml", index(["a.xml", "%2E%2E/b.xml"]));
    for sitemaps in ["a.xml b.xml", "index.xml", "a.xml b.xml index.xml"] {
        let run = folder.run(&format!("check --joined robots.txt --sitemap {sitemaps}"));
        run.is(1, "allow\t-\thttps://e.example/x\ndisallow\t2\thttps://e.example/a\n");
    }
    folder.run("check robots.txt --sitemap partial.xml").has(2, &["not beside it", "%2E%2E/b.xml"]);
    folder
        .run("check --joined robots.txt b.xml --sitemap a.xml")
        .has(2, &["b.xml is not a robots.txt"]);
}

fn index(paths: [&str; 2]) -> String {
    let entries =
        paths.map(|path| format!("<sitemap><loc>https://e.example/{path}</loc></sitemap>"));
    format!("<sitemapindex>{}</sitemapindex>", entries.concat())
}

#[test]
fn a_folder_is_the_root_in_which_the_sitemap_lines_are_found() {
    let site = |address: &str| {
        Folder::new()
            .with("robots.txt", format!("{SITE}Sitemap: {address}"))
            .with("dist/sitemap.xml", urlset("<loc>https://e.example/x</loc>"))
            .with("dist/fr/plan du site.xml", urlset("<loc>https://e.example/a</loc>"))
            .with("dist/maps/all.xml", index(["sitemap.xml", "fr/plan%20du%20site.xml"]))
            .with("dist/partial.xml", index(["sitemap.xml", "de/sitemap.xml"]))
    };
    let check = |address| site(address).run("check robots.txt --sitemap dist");
    check("https://e.example/maps/all.xml")
        .is(1, "allow\t-\thttps://e.example/x\ndisallow\t2\thttps://e.example/a\n");
    check("https://old.example.org/sitemap.xml")
        .has(0, &["warning", "is on old.example.org", "such as e.example"]);
    for (address, cause) in [
        (
            "https://e.example/sitemap-index.xml",
            "name the files in place of the folder:\n  https://e.example/sitemap-index.xml",
        ),
        ("https://e.example/en/sitemap.xml", "not in dist"),
        ("https://e.example/../robots.txt", "not in dist"),
        ("https://e.example/partial.xml", "folder:\n  https://e.example/de/sitemap.xml"),
        ("http://localhost:4321/sitemap.xml", "its host is not public"),
        ("/sitemap.xml", "not an absolute URL"),
        ("", "no `Sitemap` line to find in dist; add one, or name the sitemap's file"),
    ] {
        check(address).has(2, &["error", cause]);
    }
    site("")
        .run("check robots.txt --sitemap dist/partial.xml")
        .has(2, &["not beside it", "/de/sitemap.xml"]);
}

#[test]
fn media_are_judged_for_the_crawler_that_fetches_them() {
    let rules = "User-agent: *\nDisallow: /player\nUser-agent: Googlebot-Image\nDisallow: /i\nUser-agent: Googlebot-Video\nDisallow: /v";
    let folder = Folder::new().with("robots.txt", rules);
    let check = |more: &str, flags: &str| {
        let sitemap = urlset(&format!(
            "<loc>https://e.example/items</loc>{}",
            more.replace('@', "https://e.example")
        ));
        folder.pipe(sitemap, &format!("check robots.txt --sitemap - --agent {flags}"))
    };
    for (more, for_bingbot) in [
        ("<image:image><image:loc>@/i.png</image:loc></image:image>", 0),
        (
            "<image xmlns='http://www.google.com/schemas/sitemap-image/1.1'><loc>@/i.png</loc></image>",
            0,
        ),
        ("<video:video><video:thumbnail_loc>@/i.png</video:thumbnail_loc></video:video>", 0),
        ("<video xmlns='urn:video'><content_loc>@/v.mp4</content_loc></video>", 0),
        ("<video:video><video:player_loc>@/player?1</video:player_loc></video:video>", 1),
    ] {
        check(more, "Googlebot").has(1, &["allow\t-\thttps://e.example/items\ndisallow"]);
        check(more, "bingbot").has(for_bingbot, &["/items\n", "https://e.example/"]);
    }
    check("<image><loc>@/i.png</loc></image>", "Googlebot --aliases Old")
        .has(0, &["not judged as Googlebot-Image"]);
}

#[test]
fn a_list_and_a_feed_are_sitemaps_and_their_urls_are_resolved() {
    let (page, hidden) = ("https://e.example/x", "https://e.example/x/../a");
    for content in [
        format!("\n{page}\r\n\r\n {hidden}"),
        format!(
            "<rss><channel><link>https://e.example/a/home</link><image><link>/a</link></image><item><link>{page}</link></item>\
            <item><title>No page</title></item><item><atom:link href='/a'/><link>{hidden}</link></item></channel></rss>"
        ),
        format!(
            "<feed><link href='https://e.example/a/home'/><entry><link rel='edit' href='/a'/><link href='{page}'/></entry>\
            <entry><source><link href='/a'/></source><link rel='alternate' href='{hidden}'/></entry></feed>"
        ),
    ] {
        for (dialect, shown) in [("standard", hidden), ("google", "https://e.example/a")] {
            let run = Folder::new()
                .pipe(&content, &format!("check robots.txt --sitemap - --dialect {dialect}"));
            run.is(1, &format!("allow\t-\t{page}\ndisallow\t2\t{shown}\n"));
        }
    }
}

/// A site with one page, whose robots.txt has these lines too.
fn site_with(lines: &str) -> Folder {
    Folder::new()
        .with("robots.txt", format!("User-agent: *\nSitemap: https://e.example/all.xml\n{lines}"))
        .with("dist/all.xml", index(["pages.xml", "pages.xml"]))
        .with("dist/pages.xml", urlset("<loc>https://e.example/x</loc>"))
}
const PAGE: &str = "allow\t-\thttps://e.example/x\n";

#[test]
fn a_sitemap_that_the_crawler_may_not_fetch_is_reported_like_a_page() {
    for sitemaps in ["dist", "dist/all.xml"] {
        let run = |rule, command| {
            site_with(rule).run(&format!("{command} robots.txt --sitemap {sitemaps}"))
        };
        let blocked = |name| format!("disallow\t3\thttps://e.example/{name}.xml\n");
        run("Disallow: /*.xml$", "check")
            .is(1, &[PAGE, &blocked("all"), &blocked("pages")].concat());
        run("Disallow: /pages", "check").is(1, &[PAGE, &blocked("pages")].concat());
        run("Disallow: /other", "check").is(0, PAGE);
        assert_eq!(run("Disallow: /*.xml$", "usage").out.lines().count(), 1);
    }
}

#[test]
fn what_a_sound_site_may_have_gets_a_warning() {
    let shop =
        "<sitemapindex><sitemap><loc>https://shop.example/s.xml</loc></sitemap></sitemapindex>";
    for (address, content, warning) in [
        ("https://e.example/more.xml", "<urlset/>", "dist/more.xml lists no page"),
        ("https://shop.example/s.xml", "", "https://shop.example/s.xml was not checked"),
        ("https://shop.example/pages.xml", "", "it was not checked"),
        ("https://e.example/more.xml", shop, "https://shop.example/s.xml was not checked"),
        (
            "https://e.example/more.xml",
            &index(["all.xml", "pages.xml"]),
            "dist/all.xml is an index that another",
        ),
    ] {
        let site = site_with(&format!("Disallow: /s.xml\nSitemap: {address}"))
            .with("dist/more.xml", content);
        site.run("check robots.txt --sitemap dist").has(0, &[PAGE, "warning", warning]);
    }
    let proxied = site_with("Sitemap: https://e.example/blog/sitemap.xml");
    proxied
        .run("check robots.txt --sitemap dist")
        .has(2, &["not in dist", "name the files", "/blog/sitemap.xml"]);
}

#[test]
fn a_link_to_an_app_and_an_inline_image_are_skipped() {
    let content = "<loc>https://e.example/x</loc><image><loc>data:image/gif;base64,R0lG</loc></image>\
        <link rel='alternate' href='ios-app://123/e/a'/><link rel='alternate' href='android-app://e.example/a'/>";
    Folder::new().pipe(urlset(content), "check robots.txt --sitemap -").is(0, PAGE);
}

#[test]
fn a_feed_is_read_in_the_encoding_that_it_declares() {
    let folder = Folder::new().with("robots.txt", "User-agent: *\nDisallow: /café");
    let item = b"<rss><channel><item><title>\xE9</title><link>https://e.example/caf\xE9</link></item></channel></rss>";
    for padding in [0, 100, 10_000] {
        let declaration =
            format!("<?xml version='1.0'{} encoding='ISO-8859-1'?>", " ".repeat(padding));
        let run =
            folder.pipe([declaration.as_bytes(), item].concat(), "check robots.txt --sitemap -");
        run.is(1, "disallow\t2\thttps://e.example/café\n");
    }
    let wide = format!(
        "<?xml version='1.0' encoding='UTF-16'?>{}",
        urlset("<loc>https://e.example/x</loc>")
    );
    folder
        .pipe(robots_testkit::utf16(&wide, u16::to_le_bytes), "check robots.txt --sitemap -")
        .is(0, PAGE);
}

#[test]
fn a_byte_order_mark_wins_over_the_declared_encoding() {
    let folder = Folder::new().with("robots.txt", "User-agent: *\nDisallow: /café");
    let feed = "<rss><channel><item><link>https://e.example/café</link></item></channel></rss>";
    for body in [feed.to_owned(), urlset("<loc>https://e.example/café</loc>")] {
        let text = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{body}");
        let marked = format!("\u{FEFF}{text}").into_bytes();
        for bytes in [gzip(&marked), marked, robots_testkit::utf16(&text, u16::to_be_bytes)] {
            let run = folder.pipe(bytes, "check robots.txt --sitemap -");
            run.is(1, "disallow\t2\thttps://e.example/café\n");
        }
    }
}

#[test]
fn a_link_that_is_relative_to_a_base_is_an_error_that_names_the_base() {
    let run = |feed: &str| {
        let feed = feed.replace("BASE", "xml:base='https://e.example/'");
        Folder::new().pipe(feed, "check robots.txt --sitemap -")
    };
    for feed in [
        "<feed BASE><entry><link href='x'/></entry></feed>",
        "<feed><entry><link BASE href='/x'/></entry></feed>",
    ] {
        run(feed).has(2, &["relative to an `xml:base`", "write absolute links"]);
    }
    run("<feed BASE><entry><link href='https://e.example/x'/></entry></feed>").is(0, PAGE);
}
