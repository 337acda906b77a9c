import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:http2";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { forStatus, loadRobots, loadSites, robotsUrl } from "robots-dfa";
import { CachedRobots, compile } from "robots-dfa/compile";

const TEXT = "User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nDisallow: /g\nCrawl-delay: 2\n";
const state = (site) => [site.allows("/a"), site.allows("/b"), site.isUnreachable()];

test("a cached site follows its fetches, and comes back from its bytes", () => {
  let site = new CachedRobots({ agent: "FooBot" });
  assert.deepEqual([state(site), site.isDue()], [[false, false, true], true]);
  for (const [fetch, expected, dueAt] of [
    [
      { status: 200, body: TEXT, headers: { "Cache-Control": "max-age=600" }, now: 1000.25 },
      [false, true, false],
      1600.25,
    ],
    [{ status: 503, now: 2000 }, [false, false, true], 2060],
    [{ now: 2000 + 12 * 3600 }, [false, true, false], 2120 + 12 * 3600],
    [
      { status: 404, headers: { "Cache-Control": "max-age=99999999999" }, now: 0 },
      [true, true, false],
      86400,
    ],
  ]) {
    site.update(fetch);
    site = CachedRobots.fromBytes(site.toBytes(), { agent: "FooBot" });
    assert.deepEqual(
      [state(site), site.dueAt(), site.isDue(fetch.now), site.isDue(dueAt)],
      [expected, dueAt, false, true],
    );
  }
  site.update({ status: 200, body: new TextEncoder().encode("<html>") });
  assert.deepEqual([site.wrongContent, site.isDue()], ["an HTML page", false]);
  assert.throws(() => CachedRobots.fromBytes(site.toBytes().subarray(0, 20)), /truncated/);
  assert.throws(() => site.update({ status: 200 }), TypeError);
  assert.throws(() => new CachedRobots({ agent: "" }), /`agent`/);
});

test("a body past a small limit disallows all, and one past a large limit keeps its lines", () => {
  for (const [options, padding, allowsB] of [
    [{ sourceLimit: 35 }, "", false],
    [{}, `#${"x".repeat(17 << 20)}\n`, true],
  ]) {
    const site = new CachedRobots(options);
    site.update({ status: 200, body: `User-agent: *\nDisallow: /a\n${padding}Disallow: /b\n` });
    assert.deepEqual(
      [state(site), site.isCut(), site.notices.length],
      [[false, allowsB, false], true, 1],
    );
  }
});

test("headers, wrong content and another crawler's state", () => {
  const site = new CachedRobots({ agent: "FooBot" });
  site.update(
    { status: 200, body: TEXT, headers: { ETag: '"v1"', "Cache-Control": "max-age=600" } },
    0,
  );
  assert.deepEqual([site.etag(), site.dueAt()], ['"v1"', 600]);
  const other = CachedRobots.fromBytes(site.toBytes(), { agent: "Googlebot" });
  assert.deepEqual(
    [state(other), other.etag(), other.isDue(1)],
    [[false, false, true], undefined, true],
  );
  site.update({ status: 202, body: "<html>" }, 1000);
  assert.deepEqual([state(site), site.dueAt()], [[false, true, false], 1060]);
  site.update({ status: 429, headers: new Headers({ "Retry-After": "7200" }) }, 2000);
  assert.deepEqual([state(site), site.dueAt()], [[false, false, true], 9200]);
  site.update({ status: 404 }, 10_000);
  assert.equal(site.etag(), undefined);
});

test("known rules outlast a bot wall, and a part of a file is a failure", () => {
  for (const [fetch, expected] of [
    [{ status: 202 }, [false, true, false]],
    [{ status: 403, headers: { "cf-mitigated": "challenge" } }, [false, true, false]],
    [{ status: 401 }, [false, true, false]],
    [{ status: 206, body: "User-agent: *" }, [false, false, true]],
    [
      { status: 200, body: "User-agent: *", headers: { "Content-Length": "30" } },
      [false, false, true],
    ],
  ]) {
    const site = new CachedRobots({ agent: "FooBot" });
    site.update({ status: 200, body: TEXT }, 0);
    site.update(fetch, 1000);
    assert.deepEqual([state(site), site.dueAt()], [expected, 1060], JSON.stringify(fetch));
  }
  const site = new CachedRobots();
  site.update({ status: 200, body: deflateRawSync(TEXT) });
  assert.deepEqual(state(site), [false, false, true]);
  assert.throws(() => site.update({ status: null }), /`status` is null; give a number/);
  assert.throws(() => site.update(null), /give a fetch as an object/);
  for (const name of ["maxAge", "header"]) {
    const message = `\`${name}\` is not read; the fields of a fetch are status, headers, body, now`;
    assert.throws(() => site.update({ status: 404, [name]: 5 }), { name: "TypeError", message });
  }
  assert.throws(() => site.update({ status: 404, headers: ["ETag", "a"] }), /list of pairs/);
});

test("it takes the headers of node:http2", async (t) => {
  const headers = { ETag: '"v1"', "Cache-Control": "max-age=600", "Set-Cookie": ["a=1", "b=2"] };
  const server = createServer((_, response) => response.writeHead(200, headers).end(TEXT));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = connect(`http://127.0.0.1:${server.address().port}`);
  t.after(() => client.close(() => server.close()));
  const stream = client.request({ ":path": "/robots.txt" });
  const [head] = await once(stream, "response");
  const site = new CachedRobots();
  site.update({ status: head[":status"], headers: head, body: await buffer(stream) }, 0);
  assert.deepEqual([state(site), site.etag(), site.dueAt()], [[false, true, false], '"v1"', 600]);
});

test("null is not a name", () => {
  const robots = compile("User-agent: null\nDisallow: /", { agent: null });
  assert.equal(robots.agent("FooBot").allows("/a"), true);
  assert.throws(() => robots.agent(null), TypeError);
  assert.throws(() => compile("", { aliases: [null] }), TypeError);
  assert.throws(() => compile("", { source_limit: 1 }), /not an option(?!.*enforce).*sourceLimit/);
});

test("aliases, groups, statuses and addresses", () => {
  const me = compile(TEXT, { agent: "FooBot", aliases: ["Googlebot"] });
  assert.deepEqual([me.allows("/g"), me.crawlDelay(), me.notices], [false, 2, []]);
  assert.match(compile(TEXT, { agent: "FooBot,Googlebot" }).notices[0], /`aliases`/);
  const groups = ["Googlebot", "Applebot", "FooBot", "AdsBot-Google"].map((it) =>
    compile(TEXT).agent(it).group(),
  );
  assert.deepEqual(
    [...groups, forStatus(404).group()],
    ["named", "family", "default", "exempt", "missing"],
  );
  assert.deepEqual(
    [200, 304, 404, 429, 0, 202, 206].map((it) => forStatus(it)?.allows("/a")),
    [undefined, undefined, true, false, false, false, false],
  );
  assert.deepEqual(
    ["https://kim@Bücher.example:443/a?b", "/a", "mailto:a@e.example", "https://e:x/"].map(
      robotsUrl,
    ),
    ["https://xn--bcher-kva.example/robots.txt", undefined, undefined, undefined],
  );
  assert.throws(() => robotsUrl(undefined), TypeError);
});

test("a table of sites answers by origin", () => {
  mkdirSync("sites", { recursive: true });
  for (let n = 0; n < 40; n++) writeFileSync(`sites/${n}.example.txt`, `${TEXT}Disallow: /${n}$`);
  const table = (...flags) =>
    execFileSync(process.env.ROBOTS, ["compile", "--sites", "sites", "-o", "-", ...flags]);
  const [all, one] = [table(), table("--agent", "Googlebot", "--layout", "dfa")].map(loadSites);
  assert.deepEqual([all.size, all.origins().includes("https://39.example")], [40, true]);
  const urls = ["https://7.EXAMPLE:443/7", "https://8.example/7", "http://7.example/7", "/7"];
  assert.deepEqual(
    urls.map((url) => one.agentFor(url)?.allows(url)),
    [false, true, undefined, undefined],
  );
  assert.deepEqual(
    [all.robotsFor(urls[0]).agent("Googlebot").allows("/7"), one.robotsFor(urls[0])],
    [false, undefined],
  );
  assert.throws(() => loadRobots(table()), /all agents/);
  assert.throws(() => loadSites(compile(TEXT).table), /many sites/);
});
