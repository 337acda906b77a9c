// Downloads of a robots.txt that break off, on raw sockets. This file must not import undici, which would
// take the place of the client behind Node's own `fetch`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { politeFetch } from "robots-dfa/compile";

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

    for (const [day, cuts, expected] of [
      [0, [], [false, true]],
      [2, [0.5, 1], ["unreachable", "unreachable"]],
      [2.1, [0.5, 0.7], ["unreachable", "unreachable"]],
      [2.2, [], [false, true]],
    ]) {
      clock.mock.mockImplementation(() => real() + day * 86_400_000);
      shares = cuts;
      assert.deepEqual([await verdict("/cart"), await verdict("/shop")], expected, `day ${day}`);
    }
    assert.ok(requests.every((request) => /^accept-encoding: identity\r$/im.test(request)));
    assert.ok(!requests.some((request) => /^if-none-match: "0/im.test(request)));
  });
}
