import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { loadAgent, loadGuard, loadRobots } from "robots-dfa";
import { compile } from "robots-dfa/compile";
import { build } from "./support.mjs";

const TEXT = `User-agent: *
Crawl-delay: 0.5
Content-Signal: search=yes
License: /terms
Disallow: /café
Disallow: /\uFFFD
Disallow: /*.pdf$
Sitemap: https://example.com/é.xml
`;
writeFileSync("site.txt", TEXT);
assert.deepEqual(build("site.txt", "-o", "out/site.mjs", "--records", "License"), {
  status: 0,
  stderr: "",
});
const { default: site } = await import("./out/site.mjs");

const native = (...args) =>
  new Uint8Array(execFileSync(process.env.ROBOTS, ["compile", "site.txt", "-o", "-", ...args]));

test("tables have the bytes of the Rust compiler's", async () => {
  assert.deepEqual(site.table, native("--guard", "--layout", "dfa", "--records", "License"));
  const flags = [
    "--agent",
    "FooBot",
    "--layout",
    "small",
    "--no-families",
    "--usage",
    "--source-limit",
    "999",
  ];
  assert.equal(build("site.txt", "-o", "me.mjs", ...flags).status, 0);
  assert.deepEqual((await import("./me.mjs")).default.table, native(...flags));
  const options = {
    dialect: "google",
    crawlers: ["seo", "FooBot"],
    sitemaps: false,
    origin: "https://e",
  };
  const same = [
    "--dialect",
    "google",
    "--crawlers",
    "seo,FooBot",
    "--no-sitemaps",
    "--origin",
    "https://e",
  ];
  assert.deepEqual(compile(TEXT, options).table, native("--layout", "fast", ...same));
});

test("the types name every option of the compiler", () => {
  const types = readFileSync("node_modules/robots-dfa/dist/options.d.ts", "utf8");
  assert.throws(
    () => compile("", { layuot: "small" }),
    ({ message }) => {
      const names = message.split("the options are ")[1].split(", ");
      assert.deepEqual(
        names.filter((name) => !types.includes(`readonly ${name}?`)),
        [],
      );
      return true;
    },
  );
});

test("a site answers for strings and URLs", () => {
  const me = site.agent("FooBot");
  assert.deepEqual(
    [me.allows("/café"), me.allows(new URL("https://e.example/café")), me.allows("/")],
    [false, false, true],
  );
  assert.deepEqual([me.name, me.crawlDelay(), `${me.usage("/")}`], [undefined, 0.5, "search=yes"]);
  assert.deepEqual(
    [site.sitemaps(), me.records("license"), me.records("Host")],
    [["https://example.com/é.xml"], ["/terms"], undefined],
  );
  assert.deepEqual(
    [site.identify("x GPTBot/1").name, site.identify("curl/8"), site.identify(null)],
    ["GPTBot", undefined, undefined],
  );
  assert.deepEqual(site.decide("GPTBot/1", "//café").rule, {
    file: "site.txt",
    line: 5,
    text: "Disallow: /café",
  });
  assert.equal(compile(TEXT).agent("FooBot").usage("/"), undefined);
  assert.equal(compile("<html>Not found").wrongContent, "an HTML page");
});

test("odd and very long strings get their answers and spoil no later call", () => {
  const [me, long] = [site.agent("\uD800"), "é😀".repeat(3_000_000)];
  assert.deepEqual([me.allows("/\uD800"), me.allows("/\0"), me.allows("")], [false, true, true]);
  assert.deepEqual([me.allows(`/${long}.pdf`), me.allows(`/${long}`)], [false, true]);
  assert.equal(
    site.decide(`${long} GPTBot`, "/a.pdf").message,
    "GPTBot at /a.pdf: site.txt:7: Disallow: /*.pdf$",
  );
  assert.equal(site.decide("GPTBot", `//${long}`).rule, undefined);
  const sitemap = `https://e.example/${"a".repeat(16_000_000)}`;
  assert.ok(compile(`Sitemap: ${sitemap}`).sitemaps()[0] === sitemap);
  assert.throws(() => compile("#".repeat(17 << 20)), /larger than the limit/);
  assert.throws(() => compile(Promise.resolve(TEXT)), TypeError);
  assert.deepEqual([me.allows("/café"), compile(TEXT, { agent: "a" }).allows("/")], [false, true]);
});

test("serve refuses, reports, and adds the signal", async () => {
  const seen = [];
  const serve = (path, options) =>
    site.serve(
      new Request(`https://e.example${path}`, { headers: { "User-Agent": "GPTBot/1" } }),
      () => new Response("page"),
      {
        log: (refusal) => seen.push(refusal.crawler),
        ...options,
      },
    );
  assert.equal(await (await serve("/robots.txt")).text(), TEXT);
  assert.equal((await serve("/a.pdf")).status, 403);
  assert.equal(await (await serve("/a.pdf", { reportOnly: true })).text(), "page");
  assert.equal((await serve("/a")).headers.get("Content-Signal"), "search=yes");
  assert.deepEqual(seen, ["GPTBot", "GPTBot"]);
});

test("stored tables load only whole and as their kind", () => {
  const { table } = compile(TEXT, { agent: "FooBot" });
  assert.equal(loadAgent(table).allows("/café"), false);
  assert.throws(() => loadAgent(table.subarray(1)), /truncated or damaged/);
  assert.throws(() => loadRobots(table), /all agents/);
  assert.throws(() => loadGuard(compile(TEXT).table), /a guard/);
});

test("a mistake gets a message, and leaves the old module alone", () => {
  const old = readFileSync("out/site.mjs");
  writeFileSync("page.txt", "<!DOCTYPE html>");
  writeFileSync("typo.txt", "User-agent: *\nDisallow: admin");
  for (const [args, cause] of [
    [["missing.txt"], /cannot read missing.txt/],
    [["site.txt", "--layuot", "small"], /--layuot/],
    [["site.txt", "--layout", "tiny"], /possible values: dfa, fast, small/],
    [["site.txt", "--exempt", "a/b"], /`exempt`/],
    [["site.txt", "--open", "ads.txt"], /`open`/],
    [["page.txt", "site.txt"], /page.txt is not a robots.txt but an HTML page/],
    [["site.txt", "--text", "site.txt"], /is a source/],
    [["typo.txt", "--lints", "deny"], /typo.txt:2:11/],
  ]) {
    const { status, stderr } = build(...args, "-o", "out/site.mjs");
    assert.deepEqual(
      [status, cause.test(stderr), readFileSync("out/site.mjs")],
      [2, true, old],
      stderr,
    );
  }
  assert.equal(build("typo.txt", "-o", "typo.js").status, 2);
  const { status, stderr } = build("typo.txt", "-o", "typo.js", "--lints", "warn");
  assert.deepEqual([status, /unmatchable-pattern/.test(stderr)], [0, true]);
});

test("a Request is a URL, and what is not a URL is a TypeError in every call", () => {
  const me = site.agent("FooBot");
  assert.equal(me.allows(new Request("https://e.example/a.pdf")), false);
  assert.equal(site.decide("GPTBot", new Request("https://e.example/a.pdf")).action, "refuse");
  for (const bad of [undefined, null, 7, {}, ["/a"], Promise.resolve("/a")]) {
    for (const call of ["allows", "usage", "ruleFor"])
      assert.throws(() => me[call](bad), TypeError);
    assert.throws(() => site.decide("GPTBot", bad), TypeError);
  }
});

test("/robots.txt has an ETag, and answers HEAD and If-None-Match", async () => {
  const ask = async (init) => {
    const response = await site.serve(
      new Request("https://e.example/robots.txt", init),
      assert.fail,
    );
    return [response.status, await response.text(), response.headers.get("ETag")];
  };
  assert.deepEqual(await ask({ method: "HEAD" }), [200, "", site.etag]);
  assert.deepEqual(await ask({ headers: { "If-None-Match": `"a", W/${site.etag}` } }), [
    304,
    "",
    site.etag,
  ]);
  assert.deepEqual(await ask({ headers: { "If-None-Match": '"a"' } }), [200, TEXT, site.etag]);
});

test("a guard takes block, enforce, open and unlisted, and carries the use signal", async () => {
  writeFileSync(
    "use.txt",
    "User-agent: *\nContent-Signal: ai-input=yes, use=reference\nDisallow: /a",
  );
  const flags = "--block ai-training --enforce seo --open /ads.txt --unlisted".split(" ");
  assert.deepEqual(build("use.txt", "-o", "all.mjs", ...flags), { status: 0, stderr: "" });
  const { default: guard } = await import("./all.mjs");
  const file = (header, url) => guard.decide(header, url).rule?.file;
  assert.deepEqual(
    [
      file("GPTBot", "/"),
      file("GPTBot", "/ads.txt"),
      file("bingbot", "/a"),
      file("NewBot/1", "/a"),
    ],
    ["block", undefined, undefined, "use.txt"],
  );
  const { usage } = guard.decide("", "/");
  assert.deepEqual(
    [usage.use, `${usage}`],
    ["reference", "ai-train=no, ai-input=yes, use=reference"],
  );
});

test("a module that Node could not load gets a warning", () => {
  mkdirSync("old/src", { recursive: true });
  writeFileSync("old/package.json", '{ "type": "commonjs" }');
  assert.match(build("site.txt", "-o", "old/src/site.js").stderr, /commonjs.*\.mjs/);
  assert.equal(build("site.txt", "-o", "old/src/site.mjs").stderr, "");
});
