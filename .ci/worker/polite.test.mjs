// Runs politeFetch in workerd, against a site on loopback. It starts in a folder that has wrangler.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { startWorker } from "./wrangler.mjs";

// The store is the one that docs/crawler.md gives. Each request for /fresh starts as a new isolate would.
const manual = readFileSync(new URL("../../docs/crawler.md", import.meta.url), "utf8");
const WORKER = `${manual.match(/```js\n(import { env }.*?)```/s)[1]}
export default {
  async fetch({ url, headers }) {
    const client = url.endsWith("/fresh") ? politeFetch({ agent: "FooBot", store }) : get;
    const page = client(headers.get("Page")).catch((error) => new Response(error.reason ?? error.stack));
    if (!url.endsWith("/leave")) return page;
    await scheduler.wait(Number(headers.get("Stay")));
    return new Response("left");
  },
};`;

test("a Worker fetches the rules once, obeys them after a redirect too, and keeps them in KV", async (t) => {
  const seen = [];
  let isSlow = false;
  const site = createServer(({ url, headers }, response) => {
    seen.push(`${headers["user-agent"]} ${url}`);
    if (url === "/hangs" || (isSlow && url === "/robots.txt")) return;
    if (url === "/moved") response.writeHead(302, { Location: "/private" });
    const rules = "User-agent: *\nDisallow: /private\nCrawl-delay: 1.5";
    response.end(url === "/robots.txt" ? rules : "page");
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  writeFileSync("polite.js", WORKER);
  writeFileSync(
    "polite.toml",
    'name = "polite"\nmain = "polite.js"\ncompatibility_date = "2026-04-01"\nkv_namespaces = [{ binding = "ROBOTS", id = "robots" }]',
  );
  const worker = await startWorker("polite.toml");
  t.after(() => worker.dispose());
  const ask = async (path, route = "", { stay = 10, host = "127.0.0.1" } = {}) => {
    const headers = { Page: `http://${host}:${site.address().port}${path}`, Stay: `${stay}` };
    return (await worker.fetch(`http://example.com/${route}`, { headers })).text();
  };
  assert.deepEqual(await Promise.all(["/a", "/private", "/moved"].map((it) => ask(it))), [
    "page",
    "disallowed",
    "disallowed",
  ]);
  assert.equal(await ask("/private", "fresh"), "disallowed");
  assert.deepEqual(seen.sort(), ["FooBot /a", "FooBot /moved", "FooBot /robots.txt"]);

  // The first of these is left behind in the queue when its request ends, and the others wait behind it.
  assert.equal(await ask("/left", "leave"), "left");
  assert.deepEqual(await Promise.all(["/b", "/c"].map((it) => ask(it))), ["page", "page"]);

  // These two are dropped while they have their site's turn, and while they fetch another site's rules.
  assert.equal(await ask("/hangs", "leave", { stay: 3000 }), "left");
  assert.deepEqual([seen.at(-1), await ask("/d")], ["FooBot /hangs", "page"]);
  isSlow = true;
  assert.equal(await ask("/e", "leave", { stay: 1000, host: "localhost" }), "left");
  isSlow = false;
  assert.deepEqual(
    [seen.at(-1), await ask("/e", "", { host: "localhost" })],
    ["FooBot /robots.txt", "page"],
  );
});
