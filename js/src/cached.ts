import { type Field, textOf } from "./compiler.js";
import { type Agent, forStatus, InternalAgent, InternalTable } from "./index.js";
import { bytesOf, type Compiled, call, type Options, type Source } from "./options.js";
import type { Url } from "./url.js";

/** What came of asking a site for its robots.txt, after redirects. */
export interface Fetch {
  /** The HTTP status. Leave it out, or give 0, if no whole response came. */
  readonly status?: number | undefined;
  /** The unpacked body, best as bytes, since text may be shorter than its `Content-Length`. Read at least one byte more than `sourceLimit`. */
  readonly body?: Source | null | undefined;
  /** All headers of the response. Those about caching, the body's length and bot walls are read. */
  readonly headers?: AnyHeaders | undefined;
  /** Seconds since any epoch that the caller keeps to. The default is `Date.now() / 1000`. */
  readonly now?: number | undefined;
}

/** A `Headers` of any client, a list of pairs, or an object such as those of node:http and node:http2. */
type AnyHeaders =
  | Iterable<readonly string[]>
  | Pick<Headers, "forEach">
  | Readonly<Record<string, string | number | readonly string[] | undefined>>;

const FIELDS = ["status", "headers", "body", "now"];

/** The rules of one site for one crawler, whatever its server answered, and when to ask again. */
export class CachedRobots implements Compiled {
  readonly #options: Options;
  #state: State;

  /** A site that has not been asked yet. Without `agent` it uses `*`. It throws if an option is invalid. */
  constructor(options: Options = {}) {
    this.#options = options;
    this.#state = stateAfter(options);
  }

  /**
   * Takes back what `toBytes` gave, with the options for later updates. Rules in it for another crawler
   * are not used, and those for other options are due at once. It throws if the bytes are damaged.
   */
  static fromBytes(bytes: Uint8Array, options: Options = {}): CachedRobots {
    const site = new CachedRobots(options);
    site.#state = stateAfter(options, new Uint8Array(bytes));
    return site;
  }

  /** All of its state, in the form that the Rust `CachedRobots` has too. */
  toBytes(): Uint8Array {
    return this.#state.stored.slice();
  }

  /** @internal About how many bytes it keeps: its stored form, and the table in that once more. */
  get size(): number {
    return 2 * this.#state.stored.length;
  }

  /** @internal */
  get updatedAt(): number {
    return this.#state.updatedAt;
  }

  /** @internal Whether it holds a last file, in force or not. */
  get hasFile(): boolean {
    return this.#state.hasFile;
  }

  /** Whether to fetch robots.txt and `update` before the next page. */
  isDue(now?: number): boolean {
    const time = milliseconds(now);
    return time < this.#state.updatedAt || time >= this.#state.dueAt;
  }

  /** The time in seconds from which it is due. */
  dueAt(): number {
    return this.#state.dueAt / 1000;
  }

  /** Takes what came of a fetch. Nothing that a server sends makes it throw. */
  update(fetch: Fetch, now: number | undefined = fetch?.now): void {
    this.take(fetch, now, false);
  }

  /** @internal As `update`. If the site `mayHaveFile` that could not be loaded, a 403 does not open it. */
  take(fetch: Fetch, now: number | undefined, mayHaveFile: boolean): void {
    if (typeof fetch !== "object" || fetch === null)
      throw new TypeError("give a fetch as an object, such as { status, headers, body }");
    const { status = 0 } = fetch;
    if (!Number.isInteger(status))
      throw new TypeError(
        `\`status\` is ${status}; give a number, or leave it out if no response came`,
      );
    const unknown = Object.keys(fetch).find((name) => !FIELDS.includes(name));
    if (unknown !== undefined)
      throw new TypeError(
        `\`${unknown}\` is not read; the fields of a fetch are ${FIELDS.join(", ")}`,
      );
    // A 200 without its body would allow everything, so that is taken for the caller's mistake.
    const body = bytesOf(status === 200 ? (fetch.body as Source) : (fetch.body ?? ""));
    const headers = namesAndValues(fetch.headers ?? {});
    this.#state = stateAfter(
      this.#options,
      this.#state.stored,
      status,
      milliseconds(now),
      Number(mayHaveFile),
      body,
      ...headers,
    );
  }

  /** Whether the crawler may fetch a URL, or a path that starts with `/`. */
  allows(url: Url): boolean {
    return this.agent().allows(url);
  }

  /** The rules that are in force, with their `Crawl-delay` and sitemaps. */
  agent(): Agent {
    return this.#state.agent;
  }

  /** Whether everything is disallowed only because the rules are not known, so a URL should wait. */
  isUnreachable(): boolean {
    return this.#state.isUnreachable;
  }

  /** The `ETag` of the last file, for the `If-None-Match` header of the next fetch. */
  etag(): string | undefined {
    return this.#state.etag;
  }

  /** Whether the last file was longer than `sourceLimit`. Under 500 KiB, that disallows everything. */
  isCut(): boolean {
    return this.#state.isCut;
  }

  get wrongContent(): string | undefined {
    return this.#state.wrongContent;
  }

  get notices(): readonly string[] {
    return this.#state.notices;
  }
}

interface State extends Compiled {
  readonly agent: Agent;
  readonly stored: Uint8Array;
  readonly updatedAt: number;
  readonly dueAt: number;
  readonly etag: string | undefined;
  readonly isUnreachable: boolean;
  readonly isCut: boolean;
  readonly hasFile: boolean;
}

function stateAfter(options: Options, ...fields: Field[]): State {
  const { table, remarks, rest } = call("cache", options, ...fields);
  const [stored = new Uint8Array(), updatedAt, dueAt, etag, flags] = rest;
  const isUnreachable = flags?.[0] === 1;
  // With no table, it has the rules for a failed fetch or for a missing file.
  const agent =
    table.length > 0
      ? new InternalAgent(new InternalTable(table))
      : (forStatus(isUnreachable ? 0 : 404) as Agent);
  const times = { updatedAt: +textOf(updatedAt), dueAt: +textOf(dueAt) };
  return {
    ...remarks,
    ...times,
    agent,
    stored,
    etag: textOf(etag) || undefined,
    isUnreachable,
    isCut: flags?.[1] === 1,
    hasFile: flags?.[2] === 1,
  };
}

/** Each header's name and then its value. `new Headers` would refuse the `:status` of node:http2. */
function namesAndValues(headers: AnyHeaders): string[] {
  const isList = Symbol.iterator in Object(headers);
  const pairs: unknown[] = isList ? [...(headers as Iterable<unknown>)] : Object.entries(headers);
  return pairs.flatMap((pair) => {
    if (!Array.isArray(pair) || pair.length !== 2)
      throw new TypeError("give `headers` as a Headers, an object, or a list of pairs");
    const [name, values] = pair;
    return [values ?? []].flat().flatMap((value) => [`${name}`, `${value}`]);
  });
}

/** Whole milliseconds go to the compiler and come back unchanged, which fractions might not. */
function milliseconds(seconds: number = Date.now() / 1000): number {
  const whole = typeof seconds === "number" ? Math.round(seconds * 1000) : Number.NaN;
  if (!Number.isSafeInteger(whole) || whole < 0)
    throw new TypeError("give a time as a number of seconds");
  return whole;
}
