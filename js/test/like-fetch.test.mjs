// politeFetch beside `fetch`: the same options, proxies and signals.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import nodeFetch from "node-fetch";
import { politeFetch } from "robots-dfa/compile";
import * as forGlobalFetch from "undici";
import { RULES, refusal, site } from "./sites.mjs";

// Node's own `fetch` takes only a dispatcher of undici 7. Version 8 needs Node 22.
const undici = process.version.startsWith("v20.") ? forGlobalFetch : await import("undici-8");

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("each call sends and gives what it does with fetch", async () => {
  const [{ url, log }, other, get] = [await site(), await site(), politeFetch({ agent: "FooBot" })];
  await Promise.all([get.allows(url), get.allows(other.url)]);
  const hash = (bits, text, form = "base64") =>
    `sha${bits}-${createHash(`sha${bits}`).update(text).digest(form)}`;
  const [page, moved, post] = [`${url}/a`, `${url}/302?/a`, { method: "POST", body: "data" }];
  const stream = () => ({ method: "POST", body: new Blob(["data"]).stream(), duplex: "half" });
  const calls = [
    () => [new URL(`${page}#part`)],
    () => [new Request(page), null],
    () => [page, new Request(moved, post)],
    () => [new Request(`${url}/307?/a`, post)],
    () => [new Request(page, post), { method: "PUT" }],
    () => [page, stream()],
    () => [`${url}/307?/a`, stream()],
    () => [new Request(moved, { referrer: `${url}/from`, cache: "no-store" })],
    () => [`${url}/302?${other.url}/a`, { referrer: `${url}/from`, referrerPolicy: "origin" }],
    () => [new Request(page, { integrity: hash(256, "other") })],
    () => [new Request(moved, { integrity: hash(256, "page") })],
    () => [moved, { integrity: hash(384, "other") }],
    () => [moved, { integrity: `${hash(256, "other")} ${hash(512, "page", "base64url")}` }],
    () => [moved, { integrity: `${hash(256, "page")} ${hash(512, "other")}` }],
    () => [`${url}/302?`],
    () => [`${url}/302?`, { redirect: "error" }],
    () => [new Request(moved, { redirect: "manual" })],
    () => [moved, { method: "HEAD" }],
    () => [page, { signal: AbortSignal.abort() }],
    () => [page, { body: "data" }],
    () => ["a.pdf"],
  ];
  const outcome = async (client, call) => {
    const result = await client(...call()).then(
      async (it) => [it.status, it.url, it.redirected, await it.text()],
      (error) => error.name,
    );
    const sent = [...log.splice(0), ...other.log.splice(0)].filter(
      (it) => it.url !== "/robots.txt",
    );
    return [
      result,
      sent.map(({ at, headers: { "user-agent": _, ...headers }, ...rest }) => [rest, headers]),
    ];
  };
  for (const call of calls)
    assert.deepEqual(await outcome(get, call), await outcome(fetch, call), `${call}`);
});

test("an abort ends a stalled request after a garbage collection", async () => {
  const get = politeFetch({ agent: "FooBot" });
  for (const stallsIn of ["head", "body"]) {
    const { url, log } = await site(
      RULES,
      (_, response) => stallsIn === "body" && response.write("p"),
    );
    for (const call of [
      (signal) => [url, { signal }],
      (signal) => [new Request(url, { signal })],
      (signal) => [url, new Request(url, { signal })],
    ]) {
      const controller = new AbortController();
      log.length = 0;
      const ended = refusal(get(...call(controller.signal)).then((it) => it.text()));
      while (!log.some((it) => it.url === "/")) await setTimeout(10);
      for (let round = 0; round < 5; round++) await setTimeout(20).then(collectGarbage);
      controller.abort();
      const lost = setTimeout(20_000, { name: "still waiting" }, { ref: false });
      assert.equal((await Promise.race([ended, lost])).name, "AbortError", `${stallsIn} ${call}`);
    }
  }
});

/** A dispatcher that notes the path of each request, as a proxy would see it. */
function proxy(t, client = forGlobalFetch) {
  const [seen, agent] = [[], new client.Agent()];
  t.after(() => agent.destroy());
  const dispatcher = agent.compose((dispatch) => (options, handler) => {
    seen.push(options.path);
    return dispatch(options, handler);
  });
  return { seen, dispatcher };
}

test("the rules take the way of the page: its dispatcher, or the `fetch` option", async (t) => {
  const { url } = await site();
  const all = ["/robots.txt", "/302?/a", "/a"];
  for (const [ask, expected] of [
    [(dispatcher) => politeFetch({ agent: "a" })(`${url}/302?/a`, { dispatcher }), all],
    [(dispatcher) => politeFetch({ agent: "a" }).agent(url, { dispatcher }), ["/robots.txt"]],
    [
      (dispatcher) =>
        politeFetch({
          agent: "a",
          fetch: (input, init) => forGlobalFetch.fetch(input, { ...init, dispatcher }),
        })(`${url}/302?/a`),
      all,
    ],
    [(dispatcher) => politeFetch({ agent: "a" })(new Request(`${url}/a`, { dispatcher })), ["/a"]],
  ]) {
    const { seen, dispatcher } = proxy(t);
    await ask(dispatcher);
    assert.deepEqual(seen, expected, `${ask}`);
  }
});

test("the rules get the call's Authorization, and no other origin does", async () => {
  const [host, next] = [await site(), await site()];
  const { url, log } = await site((_, response) =>
    response.writeHead(302, { Location: `${host.url}/robots.txt` }).end(),
  );
  await politeFetch({ agent: "FooBot" })(`${url}/302?${next.url}/a`, {
    headers: { Authorization: "secret" },
  });
  assert.deepEqual(
    [log, host.log, next.log].map((it) => it.map(({ headers }) => headers.authorization)),
    [["secret", "secret"], [undefined], [undefined, undefined]],
  );
});

test("undici's fetch takes its own FormData, and a Request of either kind", async (t) => {
  const { url, log } = await site();
  for (const client of [undici.fetch, undefined]) {
    const get = politeFetch({ agent: "FooBot", fetch: client });
    const body = new undici.FormData();
    body.append("name", "Kim");
    body.append("file", new Blob(["content"]), "a.txt");
    await get(`${url}/307?/a`, { method: "POST", body });
    assert.match(log.at(-1).body, /name="name"\s+Kim.*filename="a.txt".*content/s);
    assert.match(log.at(-1).headers["content-type"], /^multipart\/form-data; boundary=/);

    for (const Kind of [undici.Request, Request]) {
      const init = { method: "PUT", body: "data", headers: { Cookie: "c" } };
      assert.equal(await (await get(new Kind(`${url}/307?/a`, init))).text(), "page");
      const { method, body, headers } = log.at(-1);
      assert.deepEqual([method, body, headers.cookie], ["PUT", "data", "c"]);
      await assert.rejects(get(new Kind(`${url}/private`)), { reason: "disallowed" });
      const aborted = new Kind(url, { signal: AbortSignal.abort() });
      await assert.rejects(get(aborted), { name: "AbortError" });
      await assert.rejects(get.allows(aborted), { name: "AbortError" });
    }
  }
  const { seen, dispatcher } = proxy(t, undici);
  await politeFetch({ agent: "a", fetch: undici.fetch })(
    new undici.Request(`${url}/a`, { dispatcher }),
  );
  assert.deepEqual(seen, ["/a"]);
});

test("node-fetch is refused by name, and its site is not blamed", async () => {
  const get = politeFetch({ agent: "FooBot", fetch: nodeFetch });
  const { url } = await site();
  for (const call of [get, get.allows])
    await assert.rejects(call(url), { name: "TypeError", message: /node-fetch/ });
});
