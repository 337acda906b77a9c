// politeFetch, against real servers on loopback.
import assert from "node:assert/strict";
import { test } from "node:test";
import { politeFetch, RobotsError } from "robots-dfa/compile";
import { RULES, refusal, site } from "./sites.mjs";

test("parallel pages share one fetch of the rules, all under the crawler's name", async () => {
  const [{ url, log }, get] = [
    await site(),
    politeFetch({ agent: "FooBot", userAgent: "FooBot/2" }),
  ];
  const pages = await Promise.all(Array.from({ length: 50 }, (_, n) => get(`${url}/${n}`)));
  assert.deepEqual([await pages[7].text(), log.length], ["page", 51]);
  assert.ok(log.every((it) => it.headers["user-agent"] === "FooBot/2"));
  const error = await refusal(get(new Request(`${url}/x/../private`)));
  assert.ok(error instanceof RobotsError);
  assert.deepEqual(
    [error.url, error.reason, error.retryAt],
    [`${url}/private`, "disallowed", undefined],
  );
  assert.deepEqual(
    [await get.allows(`${url}/a`), await get.allows(`${url}/private`), log.length],
    [true, false, 51],
  );
});

test("each hop is checked against its own site", async () => {
  const [open, other, get] = [await site(""), await site(), politeFetch({ agent: "FooBot" })];
  const rawUtf8 = encodeURIComponent(Buffer.from("é").toString("latin1"));
  for (const path of ["private", rawUtf8]) {
    assert.equal((await refusal(get(`${open.url}/302?${other.url}/${path}`))).reason, "disallowed");
  }
  assert.deepEqual(
    other.log.map((it) => it.url),
    ["/robots.txt"],
  );
  assert.equal((await get(`${open.url}/302?/private`, { redirect: "manual" })).status, 302);
  await assert.rejects(get(`${open.url}/302?/a`, { redirect: "error" }), TypeError);
  await assert.rejects(get(`${open.url}/302?data:,a`), TypeError);
  await assert.rejects(get(`${open.url}${"/302?".repeat(21)}/a`), /more than 20/);
});

test("redirects treat the method, the body and credentials as fetch does", async () => {
  const [first, second, get] = [await site(), await site(), politeFetch({ agent: "FooBot" })];
  for (const status of [301, 302, 303, 307, 308]) {
    for (const [method, target] of [
      ["POST", first],
      ["PUT", first],
      ["POST", second],
    ]) {
      const seenBy = async (client) => {
        const init = { method, body: "data", headers: { Authorization: "a", Cookie: "c" } };
        const response = await client(`${first.url}/${status}?${target.url}/end`, init);
        const { headers, ...last } = target.log.at(-1);
        const kept = [headers.authorization, headers.cookie, headers["content-type"]];
        return [response.url, response.redirected, last.method, last.body, kept];
      };
      assert.deepEqual(await seenBy(get), await seenBy(fetch), `${status} ${method}`);
    }
  }
});

test("rules that hang, never end or redirect too often do not open the site", async () => {
  const hops = (most) => (request, response) => {
    const count = Number(request.url.split("?")[1] ?? 0);
    response
      .writeHead(count < most ? 301 : 200, { Location: `/robots.txt?${count + 1}` })
      .end(RULES);
  };
  const endless = (_, response) => {
    const more = () => response.destroyed || response.write("#".repeat(1 << 16), more);
    response.write("User-agent: *\n", more);
  };
  const outcome = async (rules, options) => {
    const get = politeFetch({ agent: "FooBot", ...options });
    return get(`${(await site(rules)).url}/a`).then(
      () => "fetched",
      (error) => error.reason,
    );
  };
  assert.equal(await outcome(() => {}, { timeout: 0.05 }), "unreachable");
  assert.equal(
    await outcome((_, response) => response.write("#"), { timeout: 0.05 }),
    "unreachable",
  );
  assert.equal(await outcome(endless, { sourceLimit: 100_000 }), "disallowed");
  assert.deepEqual([await outcome(hops(5)), await outcome(hops(6))], ["fetched", "unreachable"]);
});

test("it revalidates with the ETag, and keeps to Retry-After", async (t) => {
  const replies = [
    [200, { ETag: '"v1"' }],
    [304, {}],
    [429, { "Retry-After": "7200" }],
  ];
  const { url, log } = await site((_, response) =>
    response.writeHead(...replies.shift()).end(RULES),
  );
  const [get, start] = [politeFetch({ agent: "FooBot" }), Date.now()];
  const clock = t.mock.method(Date, "now");
  const onDay = (day) => clock.mock.mockImplementation(() => start + day * 86_500_000);
  for (const day of [0, 1]) {
    onDay(day);
    assert.deepEqual(
      [await get.allows(`${url}/a`), await get.allows(`${url}/private`)],
      [true, false],
    );
  }
  onDay(2);
  const { reason, retryAt } = await refusal(get(`${url}/a`));
  assert.deepEqual([reason, Math.round(retryAt - Date.now() / 1000)], ["unreachable", 7200]);
  assert.deepEqual(
    log.map((it) => it.headers["if-none-match"]),
    [undefined, '"v1"', '"v1"'],
  );
});

test("the cache keeps the last 10,000 sites", async (t) => {
  let fetches = 0;
  const real = globalThis.fetch;
  t.after(() => Object.assign(globalThis, { fetch: real }));
  globalThis.fetch = async () =>
    new Response(RULES, { headers: { "Content-Length": RULES.length, Number: fetches++ } });
  const get = politeFetch({ agent: "FooBot" });
  for (let n = 0; n <= 10_000; n++) await get.allows(`https://${n}.example/`);
  await get.allows("https://1.example/");
  assert.equal(fetches, 10_001);
  await get.allows("https://0.example/");
  assert.equal(fetches, 10_002);
});

test("a mistake in the options is an error at once", () => {
  for (const options of [
    {},
    { agent: null },
    { timeout: 0 },
    { userAgent: "a\nb" },
    { timout: 1 },
    { minDelay: "1" },
    { maxWait: -1 },
    { concurrency: 0 },
    { concurrency: 1.5 },
    { concurrency: "2" },
    { fetch: {} },
    { store: { get() {} } },
  ]) {
    const agent = Object.keys(options).length > 0 ? "FooBot" : undefined;
    assert.throws(() => politeFetch({ agent, ...options }));
  }
  assert.throws(
    () => politeFetch({ agent: "a", mindelay: 1 }),
    /options are userAgent, .*minDelay/,
  );
});

test("`agent` gives the site's rules, and an unreachable site says why", async () => {
  const { url } = await site(
    "User-agent: *\nCrawl-delay: 2\nContent-Signal: search=yes\nSitemap: https://e.example/s",
  );
  const get = politeFetch({ agent: "FooBot", usage: true, timeout: 5 });
  const me = await get.agent(`${url}/a`);
  assert.deepEqual(
    [me.sitemaps(), me.crawlDelay(), me.usage("/a").search],
    [["https://e.example/s"], 2, "yes"],
  );
  const busy = await site((_, response) => response.writeHead(503).end());
  await assert.rejects(get.agent(busy.url), { reason: "unreachable", message: /status 503/ });
  await assert.rejects(get.allows(`${busy.url}/a`), { reason: "unreachable" });
  const broken = await site((request) => request.socket.destroy());
  const { reason, cause } = await refusal(get(`${broken.url}/a`));
  assert.deepEqual([reason, cause instanceof TypeError], ["unreachable", true]);
});

test("a page's Retry-After holds its site's later requests, for up to a day", async () => {
  const get = politeFetch({ agent: "FooBot" });
  const date = new Date(Date.now() + 7_200_000).toUTCString();
  for (const [status, value, seconds] of [
    [429, "120", 120],
    [503, date, 7200],
    [429, "9999999", 86_400],
    [429, ["7200", "120"], 7200],
    [429, "120,7200", 7200],
    [503, ["120", date], 7200],
    [500, "120"],
    [503, "soon"],
  ]) {
    const { url, log } = await site(RULES, (_, response) =>
      response.writeHead(status, { "Retry-After": value }).end(),
    );
    assert.equal((await get(`${url}/a`)).status, status);
    const second = await get(`${url}/b`).catch((error) => error);
    assert.deepEqual([second.reason, log.length], seconds ? ["delayed", 2] : [undefined, 3]);
    if (seconds) assert.ok(Math.abs(second.retryAt - Date.now() / 1000 - seconds) < 60, value);
  }
  const brief = await site(RULES, (_, response) =>
    response.writeHead(429, { "Retry-After": "1" }).end(),
  );
  await get(`${brief.url}/a`);
  await get(`${brief.url}/b`);
  assert.ok(brief.log[2].at - brief.log[1].at >= 999);
});

test("`minDelay` spaces requests, and `maxWait` limits the wait", async () => {
  const [{ url, log }, start] = [await site(), Date.now()];
  const get = politeFetch({ agent: "FooBot", minDelay: 0.1 });
  await Promise.all([0, 1, 2].map((n) => get(`${url}/${n}`)));
  assert.ok(log.slice(1).every(({ at }, n) => at - start >= 99 * n));
  const hasty = politeFetch({ agent: "FooBot", minDelay: 30, maxWait: 0 });
  await hasty(`${url}/a`);
  await assert.rejects(hasty(`${url}/b`), { reason: "delayed" });
});

test("a request that has waited is checked against the new rules", async (t) => {
  const files = ["User-agent: *\nCrawl-delay: 1", "User-agent: *\nDisallow: /b"];
  const { url, log } = await site((_, response) => response.end(files.shift()));
  const [get, real] = [politeFetch({ agent: "FooBot" }), Date.now];
  await get(`${url}/a`);
  const waiting = refusal(get(`${url}/b`));
  await new Promise(setImmediate);
  t.mock.method(Date, "now", () => real() + 2 * 86_400_000);
  assert.deepEqual([(await waiting).reason, log.length], ["disallowed", 3]);
});
