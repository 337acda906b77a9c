// The crawler on an emulated Cortex-M0, against Node's HTTP server. Each wake-up is a new QEMU.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { test } from "node:test";
import { erasedFlash, wake } from "./emulator.mjs";

const target = process.env.CARGO_TARGET_DIR ?? "target";
const program = resolve(target, "thumbv6m-none-eabi/release/polite-crawler");
const DAY = 86_400;
const RULES = "User-agent: *\nCrawl-delay: 0.3\nDisallow: /stations/7/latest\n";
const [ARCHIVE, FORECAST] = ["/stations/7/archive", "/forecast"];

const file = (request, response) =>
  request.headers["if-none-match"] === '"v1"'
    ? response.writeHead(304, { "Content-Length": RULES.length }).end()
    : response.writeHead(200, { ETag: '"v1"', "Cache-Control": "public, max-age=0" }).end(RULES);

/** A device and its sites. Its function wakes it at a time, with a handler for weather.example's rules. */
async function device(t, page = (_, response) => response.end("sunny")) {
  let [handle, requests] = [undefined, []];
  const server = createServer((request, response) => {
    const { host, "if-none-match": etag, "user-agent": agent } = request.headers;
    const isRules = request.url.endsWith(".txt");
    assert.equal(agent, "sensorbot");
    if (host === "tides.example") return response.end(isRules ? "User-agent: *\nDisallow: /" : "");
    const target = host === "weather.example" ? request.url : `//${host}${request.url}`;
    requests.push({ line: [target, etag].join(" ").trim(), at: performance.now() });
    return isRules ? handle(request, response) : page(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const board = { program, flash: erasedFlash(), port: server.address().port };
  const at = async (seconds, handler = file) => {
    [handle, requests] = [handler, []];
    const run = await wake({ ...board, now: 1_800_000_000 + seconds });
    board.flash = run.flash;
    return { ...run, lines: requests.map((it) => it.line), times: requests.map((it) => it.at) };
  };
  return Object.assign(at, { board });
}

test("it obeys a 200, keeps it through a reset, and renews it with a 304", async (t) => {
  const at = await device(t);
  const first = await at(0);
  assert.deepEqual([first.lines, first.sleepsFor], [["/robots.txt", ARCHIVE, FORECAST], 600]);
  assert.match(first.output, /latest.json: skipped.*forecast: 200, 5 bytes.*today: skipped/s);
  assert.ok(first.times[2] - first.times[1] >= 300, "it waits for the Crawl-delay");
  const second = await at(600);
  assert.deepEqual([second.lines, second.flash], [[ARCHIVE, FORECAST], first.flash]);
  assert.deepEqual((await at(DAY + 600)).lines, ['/robots.txt "v1"', ARCHIVE, FORECAST]);
  assert.deepEqual((await at(DAY + 1200)).lines, [ARCHIVE, FORECAST]);
});

test("a 429 holds across a reset, and a clock that has started again ends it", async (t) => {
  const at = await device(t);
  const busy = (_, response) => response.writeHead(429, { "Retry-After": DAY }).end();
  assert.deepEqual((await at(0, busy)).lines, ["/robots.txt"]);
  assert.deepEqual([(await at(600)).lines, (await at(DAY - 600)).lines], [[], []]);
  assert.deepEqual((await at(DAY + 600)).lines, ["/robots.txt", ARCHIVE, FORECAST]);
  assert.equal((await at(-1_800_000_000)).lines[0], '/robots.txt "v1"');
});

test("after a torn save it fetches the rules anew, and opens nothing", async (t) => {
  const at = await device(t);
  await at(0);
  at.board.flash.fill(0xff, 96);
  const torn = await at(600, (request) => request.socket.resetAndDestroy());
  assert.deepEqual(torn.lines, ["/robots.txt"]);
  assert.deepEqual((await at(1200)).lines, ["/robots.txt", ARCHIVE, FORECAST]);
});

test("a body that breaks off is never taken for the file", async (t) => {
  const at = await device(t);
  await at(0);
  const bodies = [
    "Content-Length: 99\r\n\r\nUser-agent: *\n",
    "Transfer-Encoding: chunked\r\n\r\n40\r\nUser-agent: *\n",
    "Transfer-Encoding: chunked\r\n\r\ne\r\nUser-agent: *\n\r\n",
    "Connection: close\r\n\r\nUser-agent: *\n",
  ];
  for (const [day, body] of bodies.entries()) {
    const breakOff = (request) => request.socket.end(`HTTP/1.1 200 OK\r\nETag: "v2"\r\n${body}`);
    const { lines } = await at((day + 2) * DAY, breakOff);
    assert.deepEqual(lines, [day === 0 ? '/robots.txt "v1"' : "/robots.txt"], body);
  }
});

test("it follows a redirect of the rules in any form", async (t) => {
  const targets = {
    "/moved.txt": "/moved.txt",
    [Buffer.from("/règles.txt").toString("latin1")]: "/r%C3%A8gles.txt",
    "rules.txt#top": "/rules.txt",
    "//www.weather.example/robots.txt": "//www.weather.example/robots.txt",
    "http://www.weather.example/a/../b.txt": "//www.weather.example/b.txt",
  };
  for (const [location, target] of Object.entries(targets)) {
    const moved = ({ url, headers }, response) =>
      url === "/robots.txt" && headers.host === "weather.example"
        ? response.writeHead(301, { Location: location }).end()
        : response.end(RULES);
    const { lines } = await (await device(t))(0, moved);
    assert.deepEqual(lines, ["/robots.txt", target, ARCHIVE, FORECAST]);
  }
});

const chunked = (size, trailer) =>
  `HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n${size}\r\n${RULES}\r\n0\r\n${trailer}\r\n`;
const SIZE = RULES.length.toString(16);

test("it reads chunks that have a trailer", async (t) => {
  const reply = ({ socket }) => socket.end(chunked(SIZE, "Server-Timing: db\r\n"));
  assert.deepEqual((await (await device(t))(0, reply)).lines, ["/robots.txt", ARCHIVE, FORECAST]);
});

test("an answer that it can't read closes the site, and the built-in rules never come back", async (t) => {
  const hints = "HTTP/1.1 103 Early Hints\r\n\r\n";
  for (const reply of [
    chunked(`${SIZE};x=1`, ""),
    hints,
    hints + chunked(SIZE, ""),
    `HTTP/1.1 200 OK\r\n\r\n${RULES}`,
    "HTTP/1.1 301 Moved\r\nLocation: https://weather.example/robots.txt\r\n\r\n",
  ]) {
    const at = await device(t);
    const unreadable = ({ socket }) => socket.end(reply);
    const wakes = [];
    for (const time of [0, 600, DAY + 600]) wakes.push((await at(time, unreadable)).lines);
    assert.deepEqual(wakes, [["/robots.txt"], [], ["/robots.txt"]], reply);
  }
});

test("it erases a flash that is full of zeros, once", async (t) => {
  const at = await device(t);
  at.board.flash.fill(0);
  const first = await at(0);
  assert.deepEqual(first.lines, ["/robots.txt", ARCHIVE, FORECAST]);
  const second = await at(600);
  assert.deepEqual([second.lines, second.flash], [[ARCHIVE, FORECAST], first.flash]);
});

test("it reads a head of 4 KB", async (t) => {
  const padded = (_, response) =>
    response.writeHead(200, { "Content-Security-Policy": "a".repeat(3900) }).end(RULES);
  assert.deepEqual((await (await device(t))(0, padded)).lines, ["/robots.txt", ARCHIVE, FORECAST]);
});

test("under a long Crawl-delay it fetches one page in a wake, in turn", async (t) => {
  const expected = {
    120: [["/robots.txt"], [FORECAST], [ARCHIVE], [FORECAST]],
    900: [["/robots.txt"], [], [], [FORECAST], [], [], [ARCHIVE]],
  };
  for (const [delay, wakes] of Object.entries(expected)) {
    const at = await device(t);
    const slow = (_, response) => response.end(RULES.replace("0.3", delay));
    for (const [wake, lines] of wakes.entries()) {
      assert.deepEqual((await at(600 * wake, slow)).lines, lines, `wake ${wake} of ${delay}`);
    }
  }
});

test("a page's 429 or 503 leaves its site until the next wake, even with a body of no length", async (t) => {
  const replies = [
    [(_, response) => response.writeHead(429).end("busy"), [ARCHIVE]],
    [(_, response) => response.writeHead(503).end(), [ARCHIVE]],
    [({ socket }) => socket.end("HTTP/1.1 429 Too Many Requests\r\n\r\nbusy"), [ARCHIVE]],
    [(_, response) => response.writeHead(404).end(), [ARCHIVE, FORECAST]],
  ];
  for (const [page, pages] of replies) {
    const at = await device(t, page);
    assert.deepEqual((await at(0)).lines, ["/robots.txt", ...pages]);
    assert.deepEqual((await at(600)).lines, pages);
  }
});
