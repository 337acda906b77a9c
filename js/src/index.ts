// The matcher. Modules that `robots-dfa build` writes import it; the compiler is in "./compile".

import { Agent } from "./agent.js";
import { fromBase64 } from "./base64.js";
import { Guard } from "./guard.js";
import { Table } from "./memory.js";
import { Robots, Sites } from "./robots.js";

export { forStatus, type Group, type Rule } from "./agent.js";
export type { Decision, Refusal } from "./decision.js";
export type { ServeOptions } from "./serving.js";
export { robotsUrl, type Url } from "./url.js";
export type { ContentUse, Preference, Usage } from "./usage.js";
export type { Agent, Guard, Robots, Sites };
/** @internal The other entry points take the matcher from here, so that a program has only one. */
export { Agent as InternalAgent, Robots as InternalRobots, Table as InternalTable };

/** The bytes of a table, or the same in base64. */
export type Stored = Uint8Array | string;

/** Loads the table of one agent. It throws if the table is damaged or of another kind. */
export function loadAgent(table: Stored): Agent {
  return new Agent(verified(table, "one agent"));
}

/** Loads a table of all agents. It throws if the table is damaged or of another kind. */
export function loadRobots(table: Stored): Robots {
  return new Robots(verified(table, "all agents", "a guard"));
}

/** Loads a guard's table. It throws if the table is damaged or of another kind. */
export function loadGuard(table: Stored): Guard {
  return new Guard(verified(table, "a guard"));
}

/** Loads a table of many sites. It throws if the table is damaged or of another kind. */
export function loadSites(table: Stored): Sites {
  return new Sites(verified(table, "many sites"));
}

function verified(stored: Stored, ...kinds: string[]): Table {
  const table = new Table(typeof stored === "string" ? fromBase64(stored) : new Uint8Array(stored));
  const kind = table.kind();
  if (kind === "newer") throw new Error("the table has a newer format; update robots-dfa");
  if (kind === "damaged") throw new Error("the table is truncated or damaged; build it again");
  if (!kinds.includes(kind)) throw new TypeError(`the table was not compiled for ${kinds[0]}`);
  return table;
}
