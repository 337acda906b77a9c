// Compiles at run time, for crawlers. A program that does not import this has no compiler.

import { type Agent, InternalAgent, InternalRobots, InternalTable, type Robots } from "./index.js";
import { bytesOf, type Compiled, call, type Options, type Source } from "./options.js";

export { CachedRobots, type Fetch } from "./cached.js";
export type { ContentUse, Group, Preference, Rule, Url, Usage } from "./index.js";
export { forStatus, robotsUrl } from "./index.js";
export { RobotsError } from "./polite/error.js";
export { type PoliteFetch, politeFetch } from "./polite/fetch.js";
export type { PoliteOptions, Store } from "./polite/settings.js";
export type { Agent, Compiled, Options, Robots, Source };

/**
 * Compiles a robots.txt. Give the bytes as they were fetched where you can, so that UTF-16 is read.
 * It throws if an option is invalid or the source is too large. Whatever else a file holds, it compiles.
 */
export function compile(
  source: Source,
  options: Options & { readonly agent: string },
): Agent & Compiled;
export function compile(
  source: Source,
  options?: Options & { readonly agent?: undefined },
): Robots & Compiled;
export function compile(source: Source, options: Options = {}): (Agent | Robots) & Compiled {
  const { table, remarks } = call("compile", options, bytesOf(source));
  const stored = new InternalTable(table);
  const compiled =
    stored.kind() === "one agent" ? new InternalAgent(stored) : new InternalRobots(stored);
  return Object.assign(compiled, remarks);
}
