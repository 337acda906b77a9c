// politeFetch's queue for each site. The clock and the sites are stand-ins, so that nothing really waits.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { politeFetch } from "robots-dfa/compile";

const PAGE = "https://e.example";
const text = (body, init) =>
  new Response(body, { ...init, headers: { "Content-Length": body.length, ...init?.headers } });
const outcome = (call) =>
  call.then(
    (it) => it.status ?? it,
    (error) => error.reason ?? error.name,
  );

/** A crawler whose timers fire, in order, whenever nothing else is left to do. */
function crawl(t, { delay = 10, reply = () => undefined, ...options } = {}) {
  const timers = new Map();
  const seen = { sent: [], rules: 0, mostTimers: 0, seconds: 0 };
  t.mock.method(Date, "now", () => 1e12 + 1000 * seen.seconds);
  t.mock.method(globalThis, "setTimeout", (fire, milliseconds) => {
    timers.set(fire, seen.seconds + milliseconds / 1000);
    seen.mostTimers = Math.max(seen.mostTimers, timers.size);
    return fire;
  });
  t.mock.method(globalThis, "clearTimeout", (fire) => timers.delete(fire));
  const fetch = async (url) => {
    const isRules = url.endsWith("/robots.txt");
    if (isRules) seen.rules += 1;
    else seen.sent.push([url.replace(PAGE, ""), Math.round(seen.seconds)]);
    return reply(url) ?? text(isRules ? `User-agent: *\nCrawl-delay: ${delay}\nDisallow: /no` : "");
  };
  const settle = async () => {
    for (let round = 0; round < 5; round++) await new Promise(setImmediate);
  };
  async function finish(calls) {
    const all = Promise.all(calls);
    for (await settle(); timers.size > 0; await settle()) {
      const [fire, at] = [...timers].sort((a, b) => a[1] - b[1])[0];
      seen.seconds = at;
      timers.delete(fire);
      fire();
    }
    return all;
  }
  return { get: politeFetch({ agent: "FooBot", fetch, ...options }), seen, timers, settle, finish };
}

test("a thousand calls go out in their order, a delay apart, with one timer", async (t) => {
  const { get, seen, settle, finish } = crawl(t);
  const calls = Array.from({ length: 1000 }, (_, n) => get(`${PAGE}/${n}`));
  await settle();
  // The fetch of the rules has had a second timer.
  assert.equal(seen.mostTimers, 2);
  seen.mostTimers = 0;
  assert.equal(await outcome(get(`${PAGE}/no`)), "disallowed");
  await finish(calls);
  assert.deepEqual(
    seen.sent,
    calls.map((_, n) => [`/${n}`, 10 * n]),
  );
  assert.deepEqual([seen.rules, seen.mostTimers], [1, 1]);
});

test("eight workers fetch all of 50 URLs", async (t) => {
  const { get, seen, finish } = crawl(t);
  const urls = Array.from({ length: 50 }, (_, n) => `${PAGE}/${n}`).values();
  const work = async () => {
    for (const url of urls) await get(url);
  };
  await finish(Array.from({ length: 8 }, work));
  assert.deepEqual(seen.sent.at(-1), ["/49", 490]);
});

test("a call that is aborted gives up its place, and one that was aborted before sends nothing", async (t) => {
  const { get, seen, timers, settle, finish } = crawl(t);
  const signal = AbortSignal.abort();
  for (const call of [get, get.allows, get.agent])
    assert.equal(await outcome(call(PAGE, { signal })), "AbortError");
  assert.deepEqual([seen.rules, timers.size], [0, 0]);

  const controller = new AbortController();
  const inits = [{}, controller, controller, {}].map(({ signal }) => ({ signal }));
  const calls = inits.map((init, n) => outcome(get(`${PAGE}/${n}`, init)));
  await settle();
  controller.abort();
  assert.deepEqual(await finish(calls), [200, "AbortError", "AbortError", 200]);
  assert.deepEqual(seen.sent.at(-1), ["/3", 10]);
});

test("`maxWait` is the longest single pause", async (t) => {
  const { get, seen, finish } = crawl(t, { delay: 61 });
  const calls = [0, 1].map((n) => get(`${PAGE}/${n}`).catch((error) => error));
  const [, { reason, retryAt }] = await finish(calls);
  assert.deepEqual([reason, retryAt], ["delayed", 1e9 + 61]);
  seen.seconds = 1;
  assert.deepEqual(await finish([outcome(get(PAGE))]), [200]);
});

test("the pause after a 429 that names none doubles up to an hour, until a page comes", async (t) => {
  const values = ["", "0", "-5", "in 2099"];
  const reply = (url) =>
    url.includes("/busy")
      ? text("", { status: 429, headers: { "Retry-After": values[seen.sent.length % 4] } })
      : undefined;
  const { get, seen, finish } = crawl(t, { delay: 0, reply, maxWait: 3600 });
  const paths = [...Array(14).fill("/busy"), "/page", "/busy", "/page"];
  await finish(paths.map((path) => get(PAGE + path)));
  assert.deepEqual(
    seen.sent.slice(1).map(([, at], n) => at - seen.sent[n][1]),
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 3600, 3600, 0, 1],
  );
});

test("a site's queue, its pause and its back-off outlast the eviction of its rules", async (t) => {
  const busy = ["https://held.example/", "https://down.example/robots.txt"];
  const reply = (url) =>
    busy.includes(url) ? text("", { status: 429, headers: { "Retry-After": "7200" } }) : undefined;
  const { get, seen, settle, finish } = crawl(t, { reply });
  const ask = () => ["held", "down"].map((host) => outcome(get(`https://${host}.example/`)));
  assert.deepEqual(await Promise.all(ask()), [429, "unreachable"]);
  const calls = [0, 1].map((n) => get(`${PAGE}/${n}`));
  await settle();
  for (let n = 0; n <= 10_000; n++) await get(`https://${n}.example/`);
  seen.sent.length = 0;
  assert.deepEqual(await Promise.all(ask()), ["delayed", "delayed"]);
  await finish([...calls, get(`${PAGE}/2`)]);
  assert.deepEqual(seen.sent, [
    ["/1", 10],
    ["/2", 20],
  ]);
});

test("when all callers have aborted, nothing keeps the process alive", () => {
  const program = `import { politeFetch } from "robots-dfa/compile";
    import { once } from "node:events";
    import { createServer } from "node:http";
    const silent = createServer().on("connection", (socket) => socket.unref()).listen(0, "127.0.0.1").unref();
    await once(silent, "listening");
    const rules = "User-agent: *\\nCrawl-delay: 3600";
    const slow = async () => new Response(rules, { headers: { "Content-Length": rules.length } });
    const store = { get: () => new Promise(() => {}), set() {} };
    for (const options of [{}, { fetch: slow }, { store }]) {
      const get = politeFetch({ agent: "a", timeout: 3600, maxWait: 7200, ...options });
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 200);
      const { signal } = controller;
      await Promise.allSettled([0, 1, 2].map(() => get("http://127.0.0.1:" + silent.address().port, { signal })));
    }
    // A fetch of the rules outlasts its callers by up to two seconds. Timers fire in order on any machine.
    await new Promise((done) => setTimeout(done, 2500));
    console.log(process.getActiveResourcesInfo().filter((it) => it === "Timeout").length);`;
  const flags = ["--input-type=module", "-e", program];
  const { status, stdout, stderr } = spawnSync(process.execPath, flags, { timeout: 120_000 });
  assert.deepEqual([status, `${stdout}${stderr}`], [0, "0\n"]);
});
