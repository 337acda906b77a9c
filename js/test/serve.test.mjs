// `serve` and the middleware for Node, on what servers and clients really send.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request as send } from "node:http";
import http2 from "node:http2";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import express from "express";
import { middleware } from "robots-dfa/node";
import { build } from "./support.mjs";

async function guard(name, rules) {
  writeFileSync(`${name}.txt`, rules);
  assert.equal(build(`${name}.txt`, "-o", `${name}.mjs`).status, 0);
  return (await import(`./${name}.mjs`)).default;
}
const RULES = "User-agent: *\nContent-Signal: search=yes\nDisallow: /shop/cart\nDisallow: /é\n";
const same = await guard("same", RULES);
const varying = await guard(
  "varying",
  `${RULES}User-agent: FooBot\nContent-Signal: search=no\nAllow: /\n`,
);
const BOT = { headers: { "User-Agent": "GPTBot/1" } };

async function listen(t, handler) {
  const server = createServer(handler);
  t.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port };
}

test("a response that `Response` would refuse to make still passes", async (t) => {
  const { url } = await listen(t, ({ url, socket }) =>
    socket.end(
      `HTTP/1.1 ${decodeURI(url.slice(1))}\r\nContent-Length: 2\r\nConnection: close\r\n\r\nhi`,
    ),
  );
  for (const [line, status, signal] of [
    ["999 No", 999, null],
    ["404 Не найдено", 404, "search=yes"],
  ]) {
    const response = await same.serve(new Request(`${url}/${line}`), fetch);
    assert.deepEqual(
      [response.status, await response.text(), response.headers.get("Content-Signal")],
      [status, "hi", signal],
    );
  }
});

test("a log that throws or rejects is reported, and changes no response", async (t) => {
  const errors = t.mock.method(console, "error", () => {});
  for (const log of [assert.fail, async () => assert.fail()]) {
    const ask = (reportOnly) =>
      same.serve(new Request("https://e.example/é", BOT), () => new Response(), {
        log,
        reportOnly,
      });
    assert.deepEqual([(await ask(false)).status, (await ask(true)).status], [403, 200]);
  }
  await new Promise(setImmediate);
  // Node prints its own warnings there too.
  const reported = errors.mock.calls.filter((call) => call.arguments[0] instanceof Error);
  assert.equal(reported.length, 4);
});

test("Vary is sent only with a signal that differs by crawler", async () => {
  const vary = async (site) =>
    (await site.serve(new Request("https://e.example/"), () => new Response())).headers.get("Vary");
  assert.deepEqual([await vary(same), await vary(varying)], [null, "User-Agent"]);
});

test("only GET and HEAD get the file, and a tag is found after any amount of space", async () => {
  const ask = (init) =>
    same.serve(new Request("https://e.example/robots.txt", init), () => new Response("site"));
  assert.equal(await (await ask({ method: "POST" })).text(), "site");
  // A search that is quadratic would take an hour over this.
  const tags = `"a"${" ".repeat(2_000_000)}"b", ${same.etag}`;
  assert.equal((await ask({ headers: { "If-None-Match": tags } })).status, 304);
});

test("the middleware does what serve does, under a prefix too", async (t) => {
  const seen = [];
  const log = (refusal, request) => seen.push(`${refusal.crawler} ${request.method}`);
  const app = express().use("/shop", middleware(varying, { log }));
  app.use(middleware(varying, { log, reportOnly: true }));
  app.use((_, response) => response.writeHead(200, { Vary: "Cookie" }).end("page"));
  const { url } = await listen(t, app);
  const file = await fetch(`${url}/robots.txt`, BOT);
  assert.ok((await file.text()).startsWith(RULES));
  const again = await fetch(`${url}/robots.txt`, {
    headers: { "If-None-Match": file.headers.get("ETag") },
  });
  const [cart, reported] = [await fetch(`${url}/shop/cart`, BOT), await fetch(`${url}/é`, BOT)];
  assert.deepEqual([again.status, cart.status, reported.status], [304, 403, 200]);
  assert.deepEqual(seen, ["GPTBot GET", "GPTBot GET"]);
  const { headers } = await fetch(url);
  assert.deepEqual(
    [headers.get("Content-Signal"), headers.get("Vary")],
    ["search=yes", "Cookie, User-Agent"],
  );
});

test("the middleware works with node:http, and a raw byte does not get past it", async (t) => {
  const guarded = middleware(same, { log() {} });
  const { url, port } = await listen(t, (request, response) =>
    guarded(request, response, () => response.end("page")),
  );
  assert.equal(await (await fetch(url, BOT)).text(), "page");
  const reply = await text(
    connect(port, "127.0.0.1").end("GET /é HTTP/1.0\r\nUser-Agent: GPTBot\r\n\r\n"),
  );
  assert.match(reply, /^HTTP\/1.1 40[03]/);
});

const fixture = (name) => readFileSync(`${process.env.ROBOTS_FIXTURES}/serving/${name}`, "utf8");
const tabled = await guard("tabled", fixture("robots.txt"));

/** Each takes a request and the site's headers, and gives the status, the body and a reader of headers. */
const fronts = {
  async serve(_, { method, target, headers, own }, options) {
    // A Request takes no credentials, so that row needs one that only looks like it.
    const url = target.startsWith("/") ? `http://e.example${target}` : target;
    const request = { method, url, headers: new Headers(headers) };
    const response = await tabled.serve(
      request,
      () => new Response("site", { headers: own }),
      options,
    );
    return [response.status, await response.text(), (name) => response.headers.get(name)];
  },
  async "node:http"(t, { method, target, headers, own }, options) {
    const { port } = await listen(t, handlerOf(own, options));
    const sent = send({
      host: "127.0.0.1",
      port,
      method,
      path: target,
      headers: { ...headers, host: "e.example" },
    });
    const [response] = await once(sent.end(), "response");
    return [response.statusCode, await text(response), (name) => response.headers[name]];
  },
  async "node:http2"(t, { method, target, headers, own }, options) {
    const server = http2.createServer(handlerOf(own, options));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
    t.after(() => client.close(() => server.close()));
    // HTTP/2 has no target but a path.
    const path = target.startsWith("/") ? target : new URL(target).pathname;
    const stream = client.request({
      ...headers,
      ":method": method,
      ":path": path,
      ":authority": "e.example",
    });
    const [head] = await once(stream.end(), "response");
    return [head[":status"], await text(stream), (name) => head[name]];
  },
};

function handlerOf(own, options) {
  const guarded = middleware(tabled, options);
  return (request, response) =>
    guarded(request, response, () => {
      for (const [name, value] of own) response.setHeader(name, value);
      response.end("site");
    });
}

for (const [name, front] of Object.entries(fronts)) {
  test(`${name} answers as the table says, which GuardLayer is held to as well`, async (t) => {
    const log = t.mock.method(console, "log", () => {});
    const bodies = {
      file: fixture("robots.txt"),
      refusal: "robots.txt disallows this URL for your crawler\n",
      empty: "",
      site: "site",
    };
    for (const row of fixture("cases.tsv").split("\n").slice(1, -1)) {
      const [method, target, agent, tags, header, reportOnly, status, body, signal, vary] =
        row.split("\t");
      const headers = { "user-agent": agent, "if-none-match": tags.replace("ETAG", tabled.etag) };
      const own = header ? [header.split(": ")] : [];
      log.mock.resetCalls();
      const [code, content, get] = await front(
        t,
        { method, target, headers, own },
        { reportOnly: reportOnly === "yes" },
      );
      const caching =
        body === "site"
          ? ["", ""]
          : status === "403"
            ? ["no-store", ""]
            : ["public, max-age=3600", tabled.etag];
      const found = ["content-signal", "vary", "cache-control", "etag"].map((it) => get(it) ?? "");
      assert.deepEqual(
        [code, content, ...found],
        [+status, bodies[body], signal, vary, ...caching],
        row,
      );
      if (status === "403") assert.equal(get("content-length"), "47", row);
      const verb = status === "403" ? "refused" : reportOnly && "would refuse";
      const lines = log.mock.calls.map((call) =>
        call.arguments[0].replace(/ [A-Za-z-]+ at .*: Disallow/, ""),
      );
      assert.deepEqual(lines, verb ? [`${verb}: /cart (on e.example)`] : [], row);
    }
  });
}

test("a handler's headers arrive as without the middleware, in each form that writeHead takes", async (t) => {
  const pairs = [
    ["Set-Cookie", "a=1"],
    ["Vary", "Cookie"],
    ["Set-Cookie", "b=2"],
  ];
  const forms = [
    [pairs],
    [pairs.flat()],
    ["Fine", pairs.flat()],
    [{ "Set-Cookie": ["a=1", "b=2"], vary: "Cookie" }],
  ];
  const guarded = middleware(tabled);
  for (const form of forms) {
    const { url } = await listen(t, (request, response) =>
      guarded(request, response, () => response.writeHead(200, ...form).end()),
    );
    const { headers, statusText } = await fetch(`${url}/docs/a`);
    assert.deepEqual(
      [headers.getSetCookie(), headers.get("Vary"), headers.get("Content-Signal"), statusText],
      [["a=1", "b=2"], "Cookie, User-Agent", "search=yes", form.length > 1 ? "Fine" : "OK"],
    );
  }
});

test("an option that is misspelt, or has another type, is a TypeError", async () => {
  for (const [options, message] of [
    [{ report_only: true }, /`report_only` is not an option; the options are reportOnly and log/],
    [{ reportOnly: "false" }, /`reportOnly` takes a boolean, and not a value of the type string/],
    [{ log: console }, /`log` takes a function/],
    [true, /as an object/],
  ]) {
    const expected = { name: "TypeError", message };
    assert.throws(() => middleware(same, options), expected);
    await assert.rejects(
      same.serve(new Request("https://e.example/"), assert.fail, options),
      expected,
    );
  }
});
