// A user's program, which is compiled against the packed archive with every check on. Each line under
// `@ts-expect-error` must fail, which shows that its type has not silently become `any`.
import { createServer, type IncomingHttpHeaders } from "node:http2";
import virtual from "virtual:robots-dfa";
import {
  type Agent,
  type Guard,
  loadAgent,
  loadRobots,
  loadSites,
  type Robots,
  type Sites,
} from "robots-dfa";
import { CachedRobots, compile, politeFetch, RobotsError } from "robots-dfa/compile";
import { middleware } from "robots-dfa/node";
import robots from "robots-dfa/vite";
import { fetch as undiciFetch } from "undici";
import { defineConfig } from "vite";

const site: Guard = virtual;
export const all: Robots = compile("");
export const one: Agent = compile("", { agent: "FooBot" });
export const loaded: [Agent, Robots, Sites] = [loadAgent(""), loadRobots(""), loadSites("")];
const get = politeFetch({ agent: "FooBot", fetch, store: new Map(), concurrency: 2 });
export const me: Agent = await get.agent("");
politeFetch({ agent: "FooBot", fetch: undiciFetch });

export function retryAt(error: unknown): number {
  return error instanceof RobotsError && error.reason !== "disallowed" ? error.retryAt : 0;
}
export function update(headers: IncomingHttpHeaders | Headers | [string, string][]): void {
  new CachedRobots().update({ status: 404, headers });
}
createServer((request, response) => middleware(site)(request, response, () => response.end()));
defineConfig({ plugins: [robots({ block: ["ai-training"] })] });

// @ts-expect-error
loadAgent("").alows("/");
// @ts-expect-error
compile("").allows("/");
// @ts-expect-error
compile("", { agent: "FooBot" }).agent("FooBot");
// @ts-expect-error
(await get.agent("")).alows("/");
// @ts-expect-error
new CachedRobots().agent().alows("/");
// @ts-expect-error
middleware(site, { reportOnly: "true" });
// @ts-expect-error
robots({ blok: [] });
// @ts-expect-error
virtual.agent("FooBot").alows("/");
