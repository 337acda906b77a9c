import { type Ask, HANDLE_LENGTH, linesOf, memory, Table, type Tell } from "./memory.js";
import { textOfUrl, type Url } from "./url.js";
import { Usage } from "./usage.js";

/** @internal How an agent is picked from its table. The numbers are those of wasm/matcher. */
export const Pick = { first: 0, byName: 1, byHeader: 2, byStatus: 3 } as const;

const GROUPS = ["named", "family", "default", "exempt", "missing"] as const;

/**
 * Which groups a crawler obeys: its own, those of the crawler that it follows, those of `*`, none
 * because it ignores `*`, or none because the file has neither.
 */
export type Group = (typeof GROUPS)[number];

/** An `Allow` or `Disallow` line. */
export interface Rule {
  /** Its line in its file, counted from one. */
  readonly line: number;
  /** The line without its comment. */
  readonly text: string;
}

/** The rules of a robots.txt for one crawler. */
export class Agent {
  readonly #table: Table;
  readonly #how: number;
  readonly #text: string;
  #era = -1;
  #handle = 0;

  /** @internal */
  constructor(table: Table, how: number = Pick.first, text = "") {
    this.#table = table;
    this.#how = how;
    this.#text = text;
  }

  /** The whole table, as `robots compile` writes it. Don't change the bytes. */
  get table(): Uint8Array {
    return this.#table.bytes;
  }

  /** The crawler's name as the table spells it, if the table knows it. */
  get name(): string | undefined {
    return this.lines(memory().matcher.name)?.[0];
  }

  /**
   * Whether the crawler may fetch a URL, or a path that starts with `/`. It must be allowed both as it
   * is written and as `fetch` requests it. A relative link is a TypeError: resolve it first.
   */
  allows(url: Url): boolean {
    const verdict = this.ask(memory().matcher.allows, url);
    if (verdict < 0) throw relativeLink(url);
    return verdict === 1;
  }

  /** The verdict on text that a URL parser has made. It rewrites nothing. */
  allowsAsSent(target: Url): boolean {
    return this.ask(memory().matcher.allows_as_sent, target) === 1;
  }

  /** What the content may be used for, unless the table was compiled without `usage`. */
  usage(url: Url): Usage | undefined {
    this.#refuseRelative(url);
    const bits = this.ask(memory().matcher.usage, url);
    return bits < 0 ? undefined : new Usage(bits);
  }

  /** Which group the rules come from. */
  group(): Group {
    return GROUPS[memory().matcher.group(this.open())] ?? "missing";
  }

  /** The `Crawl-delay` in seconds, if there is one. */
  crawlDelay(): number | undefined {
    const seconds = memory().matcher.crawl_delay(this.open());
    return seconds < 0 ? undefined : seconds;
  }

  /** The rule that decides a URL, if one does and the table was compiled with `explain`. */
  ruleFor(url: Url): Rule | undefined {
    this.#refuseRelative(url);
    const [line, text] = this.lines(memory().matcher.rule_for, textOfUrl(url)) ?? [];
    return text === undefined ? undefined : { line: Number(line), text };
  }

  /** The file's sitemaps, in order and without repeats. */
  sitemaps(): string[] {
    return this.lines(memory().matcher.sitemaps) ?? [];
  }

  /** The values of `key` for the file and this crawler, if the `records` option kept that key. */
  records(key: string): string[] | undefined {
    return this.lines(memory().matcher.records, key);
  }

  /** @internal The address of the matcher's handle, or 0 if there is no such agent. */
  open(): number {
    const cache = memory();
    if (this.#era !== cache.era) {
      const table = this.#table.place();
      const length = this.#table.bytes.length;
      const handle = cache.allocate(HANDLE_LENGTH);
      const written = cache.write(this.#text, cache.top);
      const isFound = cache.matcher.open(handle, table, length, this.#how, cache.top, written);
      this.#era = cache.era;
      this.#handle = isFound ? handle : 0;
    }
    return this.#handle;
  }

  /** @internal */
  ask(ask: Ask, url: Url): number {
    const text = textOfUrl(url);
    const handle = this.open();
    const cache = memory();
    return ask(handle, cache.top, cache.write(text, cache.top));
  }

  #refuseRelative(url: Url): void {
    if (this.ask(memory().matcher.is_relative, url) === 1) throw relativeLink(url);
  }

  /** @internal */
  lines(tell: Tell, text = ""): string[] | undefined {
    const handle = this.open();
    const cache = memory();
    const length = cache.write(text, cache.top);
    const out = cache.top + length;
    const bytes = cache.read(out, (room) => tell(handle, cache.top, length, out, room));
    return bytes && linesOf(bytes);
  }
}

function relativeLink(url: Url): TypeError {
  const link = JSON.stringify(textOfUrl(url));
  return new TypeError(`${link} is a relative link; resolve it with new URL(link, page)`);
}

/**
 * The rules that hold when fetching robots.txt ended in this HTTP status, or `undefined` after a 2xx or
 * a 304, when the site's file holds. 202 and 206 disallow everything. Give 0 for no response.
 */
export function forStatus(status: number): Agent | undefined {
  if (!Number.isInteger(status)) throw new TypeError("give an HTTP status as a number");
  const how = Pick.byStatus + Math.min(Math.max(status, 0), 999);
  const agent = new Agent(new Table(new Uint8Array()), how);
  return agent.open() === 0 ? undefined : agent;
}
