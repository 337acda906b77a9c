// politeFetch's `store`. Each `politeFetch` stands for a process of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import Keyv from "keyv";
import { politeFetch } from "robots-dfa/compile";
import { RULES, site } from "./sites.mjs";

const verdict = (url, options) =>
  politeFetch({ agent: "FooBot", ...options })
    .allows(`${url}/private`)
    .catch((error) => error.reason);

test("processes share the rules and the back-off, and each crawler has its own", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  for (const store of [new Map(), new Keyv()]) {
    const [good, busy] = [
      await site(),
      await site((_, response) => response.writeHead(429, { "Retry-After": "7200" }).end()),
    ];
    for (const agent of ["FooBot", "BarBot", "FooBot", "BarBot"]) {
      assert.equal(await verdict(good.url, { store, agent }), agent === "BarBot");
      await assert.rejects(politeFetch({ agent, store })(busy.url), { reason: "unreachable" });
    }
    assert.deepEqual([good.log.length, busy.log.length, warn.mock.callCount()], [2, 2, 0]);
  }
});

test("stored rules that are due are renewed with their ETag, and outlast a 403", async (t) => {
  const replies = [[200, { ETag: '"v1"' }], [403]];
  const { url, log } = await site((_, response) =>
    response.writeHead(...replies.shift()).end(RULES),
  );
  const [store, real] = [new Map(), Date.now];
  await verdict(url, { store });
  t.mock.method(Date, "now", () => real() + 2 * 86_400_000);
  assert.deepEqual(
    [await verdict(url, { store }), log[1].headers["if-none-match"]],
    [false, '"v1"'],
  );
});

test("a store that is damaged, throws or hangs costs a fetch and a warning, and opens nothing", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  for (const [get, isReplaced] of [
    [() => new Uint8Array(200), true],
    [() => "text", true],
    [() => assert.fail("down"), false],
    [async () => assert.fail("down"), false],
    [() => new Promise(() => {}), false],
  ]) {
    for (const status of [200, 403]) {
      const { url, log } = await site((_, response) => response.writeHead(status).end(RULES));
      const set = t.mock.fn();
      warn.mock.resetCalls();
      const allows = await verdict(url, { store: { get, set }, timeout: 1 });
      assert.deepEqual(
        [allows, log.length, warn.mock.callCount(), set.mock.callCount()],
        [status === 200 ? false : "unreachable", 1, 1, +isReplaced],
        `${get} ${status}`,
      );
    }
  }
  const store = { get() {}, set: () => Promise.reject(new Error("full")) };
  assert.equal((await politeFetch({ agent: "FooBot", store })((await site()).url)).status, 200);
  assert.match(warn.mock.calls.at(-1).arguments[0], /cannot store the rules of .*full/);
});

test("rules that were out of reach while the store was down count when it is back", async (t) => {
  t.mock.method(console, "warn", () => {});
  const statuses = [200, 403, 403];
  const { url } = await site((_, response) => response.writeHead(statuses.shift()).end(RULES));
  const [map, real] = [new Map(), Date.now];
  await verdict(url, { store: map });
  const down = () => Promise.reject(new Error("down"));
  const store = { get: t.mock.fn((key) => map.get(key), down, { times: 1 }), set: down };
  const get = politeFetch({ agent: "FooBot", store });
  const clock = t.mock.method(Date, "now");
  for (const [day, expected] of [
    [2, ["unreachable", "unreachable"]],
    [3, [true, false]],
  ]) {
    clock.mock.mockImplementation(() => real() + day * 86_400_000);
    const ask = (path) => get.allows(url + path).catch((error) => error.reason);
    assert.deepEqual([await ask("/a"), await ask("/private")], expected);
  }
});

test("another process's 403 never replaces a file, in this process or in the store", async (t) => {
  const real = Date.now;
  const clock = t.mock.method(Date, "now");
  for (const isRaceLost of [false, true]) {
    clock.mock.mockImplementation(real);
    const waiting = [];
    const { url } = await site((_, response) => {
      if (waiting.push(response) === 2) waiting[0].end(RULES);
      if (waiting.length > 2) response.writeHead(403).end();
    });
    const map = new Map();
    // The slower process may read the store before the file is there, and write to it afterwards.
    const slow = isRaceLost ? { get() {}, set: (key, bytes) => map.set(key, bytes) } : map;
    const get = politeFetch({ agent: "FooBot", store: map });
    const first = get.allows(`${url}/private`);
    while (waiting.length === 0) await new Promise(setImmediate);
    const second = verdict(url, { store: slow });
    assert.equal(await first, false);
    clock.mock.mockImplementation(() => real() + 1000);
    waiting[1].writeHead(403).end();
    assert.equal(await second, isRaceLost);
    clock.mock.mockImplementation(() => real() + 2 * 86_400_000);
    assert.deepEqual(
      [await get.allows(`${url}/private`), await verdict(url, { store: map })],
      [false, false],
    );
  }
});
