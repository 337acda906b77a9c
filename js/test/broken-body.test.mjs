// Downloads of a robots.txt that break off, on raw sockets. This file must not import undici, which would
// take the place of the client behind Node's own `fetch`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { politeFetch } from "robots-dfa/compile";
import { refusal, site } from "./sites.mjs";

const rules = Array.from({ length: 300 }, (_, n) => `Disallow: /${(n * 7919) ** 2}\n`);
const FILE = Buffer.from(`User-agent: *\n${rules.join("")}Disallow: /cart\n`);

const chunked = (body) => [`${body.length.toString(16)}\r\n`, body, "\r\n0\r\n\r\n"];
/** The headers and the body of a whole response in each form. */
const FORMS = {
  gzip: ["Content-Encoding: gzip\r\n", gzipSync(FILE)],
  brotli: ["Content-Encoding: br\r\n", brotliCompressSync(FILE)],
  "no length": ["", FILE],
  "chunks, then close": ["Transfer-Encoding: chunked\r\nConnection: close\r\n", ...chunked(FILE)],
  "a length": [`Content-Length: ${FILE.length}\r\nConnection: close\r\n`, FILE],
};

for (const [name, [headers, ...parts]] of Object.entries(FORMS)) {
  test(`a body with ${name} that breaks off is not taken for the file`, async (t) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
    const requests = [];
    let shares = [];
    const server = createServer((socket) =>
      socket.once("data", (request) => {
        requests.push(`${request}`);
        const share = shares.shift() ?? 1;
        socket.write(`HTTP/1.1 200 OK\r\nETag: "${share}"\r\n${headers}\r\n`);
        socket.end(body.subarray(0, share * body.length));
      }),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    const get = politeFetch({ agent: "FooBot" });
    const verdict = (path) =>
      get.allows(`http://127.0.0.1:${server.address().port}${path}`).catch((error) => error.reason);
    const real = Date.now;
    const clock = t.mock.method(Date, "now");

    // A body that is shorter than its length is a plain failure, and is not fetched again.
    const afterACut = name === "a length" ? ["unreachable", "unreachable"] : [false, true];
    for (const [day, cuts, expected] of [
      [0, [], [false, true]],
      [2, [0.5, 1], afterACut],
      [4, [1, 0.5], [false, true]],
    ]) {
      clock.mock.mockImplementation(() => real() + day * 86_400_000);
      shares = cuts;
      assert.deepEqual([await verdict("/cart"), await verdict("/shop")], expected, `day ${day}`);
    }
    // If both break off, the longer one counts, but no 304 may renew it.
    for (const day of [6, 8]) {
      clock.mock.mockImplementation(() => real() + day * 86_400_000);
      shares = [0.5, 0.7];
      await verdict("/shop");
    }
    assert.ok(requests.every((request) => /^accept-encoding: identity\r$/im.test(request)));
    assert.ok(!requests.some((request) => /^if-none-match: "0/im.test(request)));
  });
}

/** A site whose robots.txt gives these answers in turn, each with an end that can't be verified. */
const answering = (...answers) =>
  site((request, response) => {
    const [status, body = "", headers] = answers.shift();
    if (status === 0) return request.socket.resetAndDestroy();
    response.writeHead(status, { Connection: "close", ...headers }).end(body);
  });
const RULES = "User-agent: *\nDisallow: /cart\n";
const PAGE = `<html>${"Checking your browser. ".repeat(9)}</html>`;

test("of two bodies a robots.txt counts, and then the longer one; they need not agree", async () => {
  const [file, trap] = [
    [200, RULES],
    [200, `${RULES}Disallow: /trap-1\n`],
  ];
  const shorter = [200, "User-agent: *\nDisallow: /a\n"];
  const others = [
    [200, PAGE],
    [202, PAGE],
    [200, `${RULES.replace("cart", "shop")}#`, { "cf-mitigated": "challenge" }],
    shorter,
  ];
  const pairs = others.flatMap((other) => [
    [file, other],
    [other, file],
  ]);
  for (const pair of [
    ...pairs,
    [trap, [200, trap[1].replace(1, 2)]],
    [file, [429]],
    [file, [503]],
  ]) {
    const [{ url, log }, get] = [await answering(...pair), politeFetch({ agent: "FooBot" })];
    const verdicts = [await get.allows(`${url}/cart`), (await get(`${url}/shop`)).status];
    assert.deepEqual([verdicts, log.length], [[false, 200], 3], `${pair}`);
  }
});

test("any other second answer is a failure that names it, and the second request waits", async () => {
  for (const [status, message] of [
    [404, /second fetch ended in the status 404/],
    [206, /the status 206/],
    [500, /the status 500/],
    [0, /second fetch ended in TypeError/],
  ]) {
    const { url, log } = await answering([200, RULES], [status]);
    const error = await refusal(politeFetch({ agent: "FooBot", minDelay: 0.2 })(`${url}/shop`));
    assert.deepEqual([error.reason, log.length], ["unreachable", 2]);
    assert.match(error.message, message);
    assert.ok(log[1].at - log[0].at >= 199);
  }
});
