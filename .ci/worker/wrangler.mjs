// Starts Workers on loopback, with the wrangler that is installed in the current folder.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const { unstable_startWorker } = createRequire(resolve("package.json"))("wrangler");

export function startWorker(config) {
  const server = { hostname: "127.0.0.1", port: 0 };
  return unstable_startWorker({
    config,
    dev: { server, inspector: false, watch: false, logLevel: "error" },
  });
}
