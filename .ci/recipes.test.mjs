// Asks the servers that docs/site.md and the npm package's README have their reader save. It starts
// in the folder that has them. CRAWLER names a saved crawler, if there is one.
import assert from "node:assert/strict";
import { once } from "node:events";
import { resolve } from "node:path";
import { after, test } from "node:test";

const load = async (name) => (await import(resolve(name))).default;
process.env.PORT = "0";
const server = await load("server.mjs");
if (!server.listening) await once(server, "listening");
after(() => server.close().closeAllConnections());

// The Express server is also the origin behind the Worker.
const origin = `http://localhost:${server.address().port}`;
const recipes = {
  Express: { fetch },
  Worker: await load("worker.mjs"),
  Hono: await load("app.mjs"),
};
for (const [name, app] of Object.entries(recipes)) {
  test(`the recipe for ${name} serves, refuses and passes`, async () => {
    const ask = (path, agent) =>
      app.fetch(new Request(origin + path, { headers: { "User-Agent": agent } }));
    assert.match(await (await ask("/robots.txt", "GPTBot")).text(), /^User-agent: GPTBot/);
    assert.deepEqual(
      [(await ask("/", "GPTBot")).status, (await ask("/cart?x", "bingbot/2.0")).status],
      [403, 403],
    );
    const page = await ask("/", "Mozilla/5.0");
    assert.match(await page.text(), /Hello/);
    assert.equal(page.headers.get("Content-Signal"), "ai-train=no");
  });
}

if (process.env.CRAWLER) {
  test("the recipe for a crawler obeys the site", async () => {
    const get = await load(process.env.CRAWLER);
    assert.match(await (await get(origin)).text(), /Hello/);
    await assert.rejects(get(`${origin}/cart`), { reason: "disallowed" });
  });
}
