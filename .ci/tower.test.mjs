// Asks the Rust sites of docs/site.md on loopback. PROGRAMS names the folder that has them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";

/** Starts a server, and gives its origin and the later lines of its output. */
async function start(t, program) {
  const stdio = ["ignore", "pipe", "inherit"];
  const server = spawn(`${process.env.PROGRAMS}/${program}`, ["127.0.0.1:0"], { stdio });
  t.after(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return { origin: (await lines.next()).value.match(/http:\S+/)[0], lines };
}

test("the recipe for axum serves, refuses, logs and passes", { timeout: 60_000 }, async (t) => {
  const { origin, lines } = await start(t, "site");
  const ask = (path, agent, init) =>
    fetch(origin + path, { headers: { "User-Agent": agent }, ...init });

  const file = await ask("/robots.txt", "GPTBot");
  const text = await file.text();
  assert.match(text, /^User-agent: GPTBot.*Disallow: \/shop\/cart\n$/s);
  const head = await ask("/robots.txt", "GPTBot", { method: "HEAD" });
  assert.equal(head.headers.get("Content-Length"), `${text.length}`);
  const headers = { "If-None-Match": file.headers.get("ETag") };
  assert.equal((await ask("/robots.txt", "", { headers })).status, 304);

  assert.equal((await ask("/shop/cart", "bingbot/2.0")).status, 403);
  assert.match(
    (await lines.next()).value,
    /INFO.* refused bingbot at \/shop\/cart: robots.txt:2: .* \(on 127/,
  );
  const refused = await ask("/shop/cart", "bingbot/2.0", { method: "HEAD" });
  assert.deepEqual([refused.status, refused.headers.get("Content-Length")], [403, "47"]);
  const page = await ask("/shop/cart", "Mozilla/5.0");
  assert.deepEqual(
    [await page.text(), page.headers.get("Content-Signal"), page.headers.get("Content-Length")],
    ["Your cart", "ai-train=no", "9"],
  );
});

/** A path, a User-Agent, and the status and the body that they must get under private.txt. */
const PRIVATE = [
  ["/robots.txt", "GPTBot", 200, "User-agent: *\nDisallow: /private/\n"],
  ["/private/", "GPTBot", 403, "robots.txt disallows this URL for your crawler\n"],
  ["/private/", "Mozilla/5.0", 200, "Private"],
];

for (const program of ["normalized", "plain"]) {
  test(`the recipe in ${program}.rs judges the path as it was sent`, async (t) => {
    const { origin } = await start(t, program);
    for (const [path, agent, ...expected] of PRIVATE) {
      const response = await fetch(origin + path, { headers: { "User-Agent": agent } });
      assert.deepEqual([response.status, await response.text()], expected);
    }
  });
}
