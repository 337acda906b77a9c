// The options of `politeFetch`, checked and with their defaults.

import { OWN_NAMES } from "../compiler.js";
import { call, type Options } from "../options.js";
import { UnfitClientError } from "./error.js";

export type Bytes = Uint8Array | ArrayBuffer | null | undefined;

/** A `Map`, a Keyv, or anything else with these methods, which may be async. */
export interface Store {
  get(key: string): Bytes | PromiseLike<Bytes>;
  set(key: string, bytes: Uint8Array): unknown;
}

export interface PoliteOptions extends Options {
  /** The crawler's name, whose rules are obeyed. */
  readonly agent: string;
  /** The User-Agent header of every request. The default is `agent`. */
  readonly userAgent?: string | undefined;
  /** Sends the requests for pages and for rules. The default is the global `fetch`. */
  readonly fetch?: Send | OtherClient | undefined;
  /** Where each site's rules are kept, for later runs and for other processes. */
  readonly store?: Store | undefined;
  /**
   * The most seconds that one fetch of a robots.txt may take, and that a page may keep its site's later
   * requests waiting. The default is 30.
   */
  readonly timeout?: number | undefined;
  /** The seconds between a site's requests if its `Crawl-delay` is less. The default is 0. */
  readonly minDelay?: number | undefined;
  /**
   * The longest single pause that is waited out, in seconds, be it a delay or a `Retry-After`. Past that a
   * request is `delayed`. The time in a site's queue does not count. The default is 60.
   */
  readonly maxWait?: number | undefined;
  /** The most requests that one site has yet to answer. Raise it only for a site of your own. The default is 1. */
  readonly concurrency?: number | undefined;
}

/** It is given a Request only if the caller gave one. */
export type Send = (input: string | Request, init: RequestInit) => Promise<Response>;

/** Such as undici's `fetch`, whose types are its own. */
type OtherClient = (input: never, init: never) => Promise<Pick<Response, "ok" | "status">>;

export interface Settings {
  readonly options: Options & { readonly agent: string };
  readonly userAgent: string;
  readonly send: Send;
  readonly store: Store | undefined;
  readonly timeout: number;
  readonly minDelay: number;
  readonly maxWait: number;
  readonly concurrency: number;
}

export const DAY = 86_400;

/** It throws now for what would otherwise make every site look unreachable. */
export function settingsOf(given: PoliteOptions): Settings {
  const {
    userAgent,
    fetch: own,
    store,
    timeout = 30,
    minDelay = 0,
    maxWait = 60,
    concurrency = 1,
    ...options
  } = given;
  const isWithin = (seconds: unknown, most: number) =>
    typeof seconds === "number" && seconds >= 0 && seconds <= most;
  const checks: [boolean, string][] = [
    [typeof options.agent === "string", "the crawler's name as `agent`"],
    [isWithin(timeout, DAY) && timeout > 0, "`timeout` in seconds, up to a day"],
    [isWithin(minDelay, DAY), "`minDelay` in seconds, up to a day"],
    [isWithin(maxWait, Number.POSITIVE_INFINITY), "`maxWait` in seconds"],
    [
      concurrency >= 1 && Math.floor(concurrency) === concurrency,
      "`concurrency` as a whole number, from 1",
    ],
    [own === undefined || typeof own === "function", "`fetch` as a function"],
    [
      store === undefined || [store?.get, store?.set].every((it) => typeof it === "function"),
      "a `store` with `get` and `set`",
    ],
  ];
  for (const [holds, expected] of checks) if (!holds) throw new TypeError(`give ${expected}`);
  // `Headers` throws for a name that can't be sent.
  new Headers({ "User-Agent": userAgent ?? options.agent });
  const named = {
    ...options,
    [OWN_NAMES]: ["userAgent", "fetch", "store", "timeout", "minDelay", "maxWait", "concurrency"],
  };
  for (const notice of call("compile", named, "").remarks.notices) warn(notice);
  const send: Send = async (input, init) => {
    // A Worker's `fetch` fails if it is called as a method.
    const response = await ((own ?? fetch) as Send)(input, init);
    if (response.body === null || typeof response.body?.getReader === "function") return response;
    // A stream of Node's would keep its socket open.
    Object(response.body).destroy?.();
    throw new UnfitClientError(
      "the `fetch` option must give a Response whose body is a ReadableStream, which node-fetch does not; use the global `fetch` or undici's",
    );
  };
  return {
    options,
    userAgent: userAgent ?? options.agent,
    send,
    store,
    timeout,
    minDelay,
    maxWait,
    concurrency,
  };
}

export function warn(message: string): void {
  console.warn(`politeFetch: ${message}`);
}
