import { Agent, Pick } from "./agent.js";
import { linesOf, memory, Table } from "./memory.js";
import { originOf, type Url } from "./url.js";

/** A compiled robots.txt with all of its agents. */
export class Robots {
  /** @internal */
  protected readonly stored: Table;

  /** @internal */
  constructor(table: Table) {
    this.stored = table;
  }

  /** The whole table, as `robots compile` writes it. Don't change the bytes. */
  get table(): Uint8Array {
    return this.stored.bytes;
  }

  /** The rules for a crawler: its own, its family's, or those of `*`. Keep it for many lookups. */
  agent(name: string): Agent {
    if (name === null || name === undefined) throw new TypeError("give a crawler's name, or `*`");
    return new Agent(this.stored, Pick.byName, `${name}`);
  }

  /** The crawler that a User-Agent header names. Any client can forge a header. */
  identify(header: string | null | undefined): Agent | undefined {
    const agent = new Agent(this.stored, Pick.byHeader, `${header ?? ""}`);
    return agent.open() === 0 ? undefined : agent;
  }

  /** The file's sitemaps, in order and without repeats. */
  sitemaps(): string[] {
    return new Agent(this.stored).sitemaps();
  }
}

/** The rules of many sites, each under its origin, from `robots compile --sites`. */
export class Sites {
  readonly #tables = new Map<string, Table>();

  /** @internal The matcher lists the sites once. From then on, only those in use are in its memory. */
  constructor(all: Table) {
    const address = all.place();
    const cache = memory();
    const list = (room: number) => cache.matcher.sites(address, all.bytes.length, cache.top, room);
    const lines = linesOf(cache.read(cache.top, list) ?? new Uint8Array());
    for (let at = 0; at < lines.length; at += 3) {
      const [start = "", length = "", origin = ""] = lines.slice(at, at + 3);
      this.#tables.set(origin, new Table(all.bytes.subarray(+start, +start + +length)));
    }
  }

  /** The number of sites. */
  get size(): number {
    return this.#tables.size;
  }

  /** Each origin as `scheme://host[:port]`, in no particular order. */
  origins(): string[] {
    return [...this.#tables.keys()];
  }

  /** The rules for the site of `url`, if the table has it: those of `--agent`, or else of `*`. */
  agentFor(url: Url): Agent | undefined {
    const table = this.#tables.get(originOf(url) ?? "");
    return table && new Agent(table);
  }

  /** All agents of the site of `url`, if the table has it and was not compiled for one agent. */
  robotsFor(url: Url): Robots | undefined {
    const table = this.#tables.get(originOf(url) ?? "");
    return table && table.kind() !== "one agent" ? new Robots(table) : undefined;
  }
}
