// The guard as a middleware for Express, Connect, node:http and node:http2.

import type { IncomingMessage, OutgoingHttpHeader, ServerResponse } from "node:http";
import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import type { Guard } from "./guard.js";
import {
  answer,
  checkOptions,
  type ServeOptions,
  type Signal,
  variesByCrawler,
} from "./serving.js";

type Request = (IncomingMessage | Http2ServerRequest) & { originalUrl?: string | undefined };
type Pair = [name: string, value: OutgoingHttpHeader | undefined];

/**
 * Does all that `site.serve` does. Put it before any middleware that serves files or rewrites URLs.
 * With plain node:http or node:http2, give your handler as `next`. It throws if an option is invalid.
 */
export function middleware<R extends Request>(
  site: Guard,
  options: ServeOptions<R> = {},
): (request: R, response: ServerResponse | Http2ServerResponse, next: () => void) => void {
  checkOptions(options);
  return (request, either, next) => {
    // A router cuts its own prefix from `url`. Node reads each raw byte of a URL as Latin-1.
    const url = (request.originalUrl ?? request.url ?? "/").replace(
      /[\x80-\xff]/g,
      (byte) => `%${byte.charCodeAt(0).toString(16)}`,
    );
    const { method, headers } = request;
    const header = (name: string) =>
      (headers[name] ?? (name === "host" ? headers[":authority"] : undefined)) as
        | string
        | undefined;
    const own = answer(site, { method, url, header }, request, options);
    // The two kinds of response have the same methods, as far as they are used here.
    const response = either as ServerResponse;
    if ("status" in own) {
      response.writeHead(own.status, own.headers).end(own.body);
      return;
    }
    if (own.value || own.varies) addWithTheHead(response, own);
    next();
  };
}

/**
 * Adds the signal when the head is written, since only then are the handler's headers known. Node calls
 * `writeHead` for a handler that does not. Headers that the handler gives there keep their form, because
 * Node reads an array in another way once `setHeader` has been called.
 */
function addWithTheHead(response: ServerResponse, signal: Signal): void {
  const writeHead = response.writeHead.bind(response) as (...parts: unknown[]) => ServerResponse;
  response.writeHead = (status: number, second?: unknown, third?: unknown) => {
    const hasMessage = typeof second === "string";
    const given = (hasMessage ? third : (third ?? second)) ?? {};
    const isFlat = Array.isArray(given) && !Array.isArray(given[0]);
    const pairs = isFlat
      ? Array.from({ length: given.length / 2 }, (_, at) => given.slice(2 * at, 2 * at + 2) as Pair)
      : Array.isArray(given)
        ? given
        : Object.entries(given);
    // Node throws its own error for a list that has a name without a value.
    if (status < 200 || (isFlat && given.length % 2 === 1)) return writeHead(status, second, third);
    const all = withSignal(pairs, response, signal);
    const headers = isFlat ? all.flat() : Array.isArray(given) ? all : Object.fromEntries(all);
    return hasMessage ? writeHead(status, second, headers) : writeHead(status, headers);
  };
}

/** `pairs` take the place of the headers of the same name that are set on `response`. */
function withSignal(pairs: Pair[], response: ServerResponse, { value, varies }: Signal): Pair[] {
  const named = (name: string) => pairs.filter((pair) => pair[0].toLowerCase() === name);
  if (named("content-signal").length > 0 || response.hasHeader("Content-Signal")) return pairs;
  const signal: Pair[] = value ? [["Content-Signal", value]] : [];
  const own = named("vary");
  const vary =
    own.length > 0 ? own.flatMap((pair) => pair[1]) : [response.getHeader("Vary") ?? []].flat();
  if (!varies || variesByCrawler(`${vary}`)) return [...pairs, ...signal];
  const others = pairs.filter((pair) => !own.includes(pair));
  return [...others, ["Vary", [...vary, "User-Agent"].join(", ")], ...signal];
}
