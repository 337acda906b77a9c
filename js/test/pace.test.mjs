// The pace of politeFetch as real servers see it. Each bound is one that a slow machine can't break.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { politeFetch } from "robots-dfa/compile";
import { RULES, refusal, site } from "./sites.mjs";

const DELAYED = "User-agent: *\nCrawl-delay: 0.2";
const range = (length) => Array.from({ length }, (_, n) => n);
const pages = (log) => log.filter(({ url }) => url !== "/robots.txt");
const gaps = (log) => pages(log).flatMap(({ at }, n, all) => (n > 0 ? [at - all[n - 1].at] : []));
const until = async (holds) => {
  while (!holds()) await setTimeout(5);
};

/** A site that answers each page after `milliseconds`, and counts the most that were open at once. */
async function slowSite(rules, milliseconds) {
  const open = { now: 0, most: 0 };
  const page = async (_, response) => {
    open.most = Math.max(open.most, ++open.now);
    await setTimeout(milliseconds);
    open.now -= 1;
    response.end("page");
  };
  return { ...(await site(rules, page)), open };
}

test("of 300 calls at once, a site that asks for a pause sees one", async () => {
  const busy = (_, response) => response.writeHead(429, { "Retry-After": "120" }).end();
  const [{ url, log }, get] = [await site(RULES, busy), politeFetch({ agent: "FooBot" })];
  const calls = range(300).map((n) => get(`${url}/${n}`).catch((error) => error));
  const outcomes = (await Promise.all(calls)).map((it) => it.status ?? it.reason);
  assert.deepEqual([pages(log).length, outcomes], [1, [429, ...Array(299).fill("delayed")]]);
});

test("a site sees one request at a time, in the order of the calls, with or without a body", async () => {
  const [{ url, log, open }, get] = [await slowSite(RULES, 5), politeFetch({ agent: "FooBot" })];
  const bodies = ["data", undefined, new Blob(["data"]), undefined, new FormData()];
  const init = (body) => body && { method: "POST", body };
  await Promise.all(range(30).map((n) => get(`${url}/${n}`, init(bodies[n % 5]))));
  assert.deepEqual([pages(log).map((it) => +it.url.slice(1)), open.most], [range(30), 1]);
});

test("the delay counts from the head of a slow page", async () => {
  const [{ url, log, open }, get] = [await slowSite(DELAYED, 450), politeFetch({ agent: "a" })];
  await Promise.all(range(3).map((n) => get(`${url}/${n}`)));
  assert.ok(open.most === 1 && Math.min(...gaps(log)) >= 645, `${gaps(log)}`);
});

test("a slow handshake does not shorten the next gap", async (t) => {
  const { url, log } = await site((_, response) =>
    response.setHeader("Connection", "close").end(DELAYED),
  );
  // Only the first page needs a new connection.
  const proxy = createServer(async (socket) => {
    await setTimeout(150);
    const upstream = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
    socket
      .on("error", () => {})
      .pipe(upstream)
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  const get = politeFetch({ agent: "a" });
  for (const n of range(3))
    await (await get(`http://127.0.0.1:${proxy.address().port}/${n}`)).text();
  assert.ok(Math.min(...gaps(log)) >= 199, `${gaps(log)}`);
});

test("sites that start together each see their delay, and don't wait for one that hangs", async () => {
  const [hanging, get] = [await site(RULES, () => {}), politeFetch({ agent: "a", timeout: 3600 })];
  const controller = new AbortController();
  const stuck = refusal(get(hanging.url, { signal: controller.signal }));
  const sites = await Promise.all(range(150).map(() => site(DELAYED)));
  await Promise.all(sites.flatMap(({ url }) => range(3).map((n) => get(`${url}/${n}`))));
  const least = Math.min(...sites.flatMap(({ log }) => gaps(log)));
  assert.ok(least >= 199, `${least}`);
  controller.abort();
  await stuck;
});

test("`concurrency` is the most open requests, and the delay holds between their starts", async () => {
  const waiting = [];
  const { url } = await site(DELAYED, (_, response) => waiting.push(response));
  const get = politeFetch({ agent: "a", concurrency: 3, timeout: 3600 });
  const start = Date.now();
  const calls = range(4).map((n) => get(`${url}/${n}`));
  await until(() => waiting.length === 3);
  assert.ok(Date.now() - start >= 399);
  await setTimeout(400);
  assert.equal(waiting.length, 3);
  waiting[1].end();
  await until(() => waiting.length === 4);
  for (const response of waiting) response.end();
  await Promise.all(calls);
});

test("a redirect, an abort, a failure and an unread body don't jam the queue", async () => {
  const { url, log } = await site(RULES, (request, response) => {
    if (request.url === "/endless") response.write("page");
    else if (request.url === "/reset") request.socket.resetAndDestroy();
    else if (request.url !== "/hangs") response.end("page");
  });
  const [get, controller] = [
    politeFetch({ agent: "FooBot", timeout: 3600 }),
    new AbortController(),
  ];
  const broken = new ReadableStream({ pull: (it) => it.error(new RangeError()) });
  const calls = [
    get(`${url}/302?/moved`),
    get(`${url}/endless`),
    get(`${url}/reset`),
    get(new Request(`${url}/unsent`, { method: "POST", body: broken, duplex: "half" })),
    get(`${url}/hangs`, { signal: controller.signal }),
    get(`${url}/last`),
  ].map((call) => call.catch((error) => error));
  await until(() => log.at(-1)?.url === "/hangs");
  controller.abort();
  const outcomes = (await Promise.all(calls)).map((it) => it.status ?? it.name);
  assert.deepEqual(outcomes, [200, 200, "TypeError", "RangeError", "AbortError", 200]);
});

test("a page that hangs gives up its turn after `timeout`, and still comes", async () => {
  const waiting = [];
  const { url, log } = await site(RULES, (_, response) => {
    if (waiting.push(response) === 2) for (const it of waiting) it.end("page");
  });
  const get = politeFetch({ agent: "FooBot", timeout: 2 });
  await get.allows(url);
  const start = Date.now();
  const texts = await Promise.all(range(2).map(async (n) => (await get(`${url}/${n}`)).text()));
  assert.deepEqual([texts, log.at(-1).at - start >= 1999], [["page", "page"], true]);
});

test("a 429 that names no pause gets one, which doubles", async () => {
  const { url, log } = await site(RULES, (_, response) => response.writeHead(429).end());
  const get = politeFetch({ agent: "FooBot", maxWait: 2 });
  await Promise.allSettled(range(3).map((n) => get(`${url}/${n}`)));
  assert.ok(gaps(log)[0] >= 999 && gaps(log)[1] >= 1999, `${gaps(log)}`);
});

const withDeadline = (get, url) =>
  get(url, { signal: AbortSignal.timeout(100) }).then(
    (it) => it.status,
    (error) => error.reason ?? error.name,
  );

test("calls with a short deadline share one slow fetch of the rules", async () => {
  let answer;
  const { url, log } = await site((_, response) => {
    answer = () => response.end(RULES);
  });
  const get = politeFetch({ agent: "FooBot" });
  // This lasts longer than a fetch outlasts its callers.
  for (const _ of range(25)) assert.equal(await withDeadline(get, url), "TimeoutError");
  answer();
  assert.equal((await get(url)).status, 200);
  assert.deepEqual(
    log.map((it) => it.url),
    ["/robots.txt", "/"],
  );
});

test("a fetch of the rules that never ends is a failure, at `timeout` or once nobody waits", async () => {
  for (const [timeout, keepsAsking, message] of [
    [1, true, /no whole response came/],
    [3600, false, /every call was aborted/],
  ]) {
    let isClosed = false;
    const { url, log } = await site((_, response) =>
      response.on("close", () => {
        isClosed = true;
      }),
    );
    const get = politeFetch({ agent: "FooBot", timeout });
    await withDeadline(get, url);
    while (!isClosed) await Promise.all([keepsAsking && withDeadline(get, url), setTimeout(20)]);
    await assert.rejects(get(url), { reason: "unreachable", message });
    assert.equal(log.length, 1);
  }
});
