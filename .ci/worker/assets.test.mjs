// Runs the JavaScript example's site of static files in workerd, behind the router for assets that
// wrangler puts there. It starts in the example's folder.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { startWorker } from "./wrangler.mjs";

/** The status of the page for GPTBot and for a browser. */
async function statuses(settings) {
  writeFileSync("tested.toml", settings);
  const worker = await startWorker("tested.toml");
  try {
    const ask = (agent) =>
      worker.fetch("http://example.com/", { headers: { "User-Agent": agent } });
    return [(await ask("GPTBot/1.2")).status, (await ask("Mozilla/5.0")).status];
  } finally {
    await worker.dispose();
  }
}

test("static files are guarded only because the Worker runs first", async () => {
  const settings = readFileSync("wrangler.assets.toml", "utf8");
  assert.deepEqual(await statuses(settings), [403, 200]);
  assert.deepEqual(await statuses(settings.replace("run_worker_first = true", "")), [200, 200]);
});
