// Runs politeFetch in workerd, against a site on loopback. It starts in a folder that has wrangler.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { startWorker } from "./wrangler.mjs";

const WORKER = `import { politeFetch } from "robots-dfa/compile";
const get = politeFetch({ agent: "FooBot" });
export default {
  fetch: (request) => get(request.headers.get("Page")).catch((error) => new Response(error.reason ?? error.stack)),
};`;

test("a Worker fetches the rules once, and obeys them after a redirect too", async (t) => {
  const seen = [];
  const site = createServer(({ url, headers }, response) => {
    seen.push(`${headers["user-agent"]} ${url}`);
    if (url === "/moved") response.writeHead(302, { Location: "/private" });
    response.end(url === "/robots.txt" ? "User-agent: *\nDisallow: /private" : "page");
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  writeFileSync("polite.js", WORKER);
  writeFileSync(
    "polite.toml",
    'name = "polite"\nmain = "polite.js"\ncompatibility_date = "2026-04-01"',
  );
  const worker = await startWorker("polite.toml");
  t.after(() => worker.dispose());
  const ask = async (path) => {
    const headers = { Page: `http://127.0.0.1:${site.address().port}${path}` };
    return (await worker.fetch("http://example.com/", { headers })).text();
  };
  assert.deepEqual(await Promise.all(["/a", "/private", "/moved"].map(ask)), [
    "page",
    "disallowed",
    "disallowed",
  ]);
  assert.deepEqual(seen.sort(), ["FooBot /a", "FooBot /moved", "FooBot /robots.txt"]);
});
