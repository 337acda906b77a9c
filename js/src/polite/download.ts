// Fetches a site's robots.txt, and tells a whole body from one that may have broken off.

import { CachedRobots, type Fetch } from "../cached.js";
import { MAX_SOURCE_LENGTH } from "../compiler.js";
import type { Options } from "../options.js";
import { UnfitClientError } from "./error.js";
import { follow } from "./redirects.js";
import type { Settings } from "./settings.js";
import { unlessAborted, wait } from "./waiting.js";

/** RFC 9309, section 2.3.1.2. */
const MAX_REDIRECTS = 5;

/** What the request for the rules takes from the call that starts it. */
export interface Caller {
  readonly authorization: string | null;
  /** Node's option for a proxy. */
  readonly dispatcher: unknown;
  readonly signal: AbortSignal | undefined;
}

/** A response whose body has been read. */
interface Reply extends Fetch {
  readonly status: number;
  readonly headers: Headers;
  readonly body: ArrayBuffer;
}

/** What came of asking for the rules. `why` is the reason for a failure that has no status. */
export interface Download {
  readonly fetched: Fetch;
  readonly why?: string;
  readonly cause?: unknown;
}

/** It rejects only for what is not the site's failure. */
export async function download(
  origin: string,
  etag: string | undefined,
  caller: Caller,
  settings: Settings,
): Promise<Download> {
  const failure = "its body may have broken off, and a second fetch ended in";
  let first: Reply | undefined;
  try {
    first = await request(origin, etag, caller, settings);
    if (isWhole(first, settings.options)) return { fetched: first };
    // RFC 9112, section 8, takes such a body for whole, so a second one is only evidence against that.
    await wait(settings.minDelay, caller.signal);
    const second = await request(origin, undefined, caller, settings);
    const { status, headers } = second;
    if (status === 429 || status === 503) return { fetched: withoutETag(first) };
    if (status < 300 && status !== 206) return { fetched: better(first, second, settings.options) };
    // The headers may have a `Retry-After`.
    return { fetched: { headers }, why: `${failure} the status ${status}` };
  } catch (cause) {
    if (caller.signal?.aborted || cause instanceof UnfitClientError) throw cause;
    return { fetched: {}, why: first ? `${failure} ${cause}` : "no whole response came", cause };
  }
}

/** A robots.txt beats a page or a challenge. Of two alike, the shorter one may have broken off. */
function better(first: Reply, second: Reply, options: Options): Reply {
  const isFile = (reply: Reply) => {
    const site = new CachedRobots(options);
    site.update(reply);
    return Number(site.hasFile);
  };
  const growth = second.body.byteLength - first.body.byteLength;
  const chosen = (isFile(second) - isFile(first) || growth) < 0 ? first : second;
  return growth === 0 || isWhole(chosen, options) ? chosen : withoutETag(chosen);
}

/** If a body has broken off, a 304 must not renew it for ever. */
function withoutETag(reply: Reply): Reply {
  const headers = new Headers([...reply.headers]);
  headers.delete("ETag");
  return { ...reply, headers };
}

async function request(
  origin: string,
  etag: string | undefined,
  { authorization, dispatcher, signal }: Caller,
  { options, userAgent, timeout, send }: Settings,
): Promise<Reply> {
  // Node's `fetch` reports no error for compressed data that is cut short.
  const headers = new Headers({ "User-Agent": userAgent, "Accept-Encoding": "identity" });
  if (etag !== undefined) headers.set("If-None-Match", etag);
  if (authorization !== null) headers.set("Authorization", authorization);
  const first = { url: new URL("/robots.txt", origin), method: "GET", headers, body: null };

  const controller = new AbortController();
  const abort = () => controller.abort(signal?.reason);
  const timeOut = () =>
    controller.abort(new DOMException(`no answer in ${timeout} s`, "TimeoutError"));
  signal?.throwIfAborted();
  signal?.addEventListener("abort", abort);
  const timer = setTimeout(timeOut, timeout * 1000);
  const init = {
    redirect: "manual",
    signal: controller.signal,
    ...(dispatcher ? { dispatcher } : {}),
  } as const;
  const exchange = async () => {
    const response = await follow(first, MAX_REDIRECTS, (hop) =>
      send(hop.url.href, { ...init, headers: hop.headers }),
    );
    const body = await read(response, bytesToRead(response.status, options));
    return { status: response.status, headers: response.headers, body };
  };
  try {
    // The `fetch` option may not heed its signal.
    return await unlessAborted(exchange(), controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** One byte more than the limit shows that the body was cut. Only a 2xx has a body that counts. */
function bytesToRead(status: number, { sourceLimit }: Options): number {
  return status < 300 && status !== 204 && status !== 205
    ? (sourceLimit ?? MAX_SOURCE_LENGTH) + 1
    : 0;
}

/** Whether a body that broke off would have been noticed, by the client or by its `Content-Length`. */
function isWhole({ status, headers, body }: Reply, options: Options): boolean {
  if (body.byteLength >= bytesToRead(status, options)) return true;
  const has = (name: string, word: RegExp) => word.test(headers.get(name) ?? "");
  if (!has("Content-Encoding", /^(identity)?$/i)) return false;
  // Node 20 takes the end of such a connection for that of the body, even in the middle of a chunk.
  if (has("Transfer-Encoding", /chunked/i)) return !has("Connection", /close/i);
  return headers.has("Content-Length");
}

/** The start of a body, up to the chunk that reaches `most` bytes. */
async function read(response: Response, most: number): Promise<ArrayBuffer> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let length = 0; reader && length < most; ) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    length += value.length;
  }
  await reader?.cancel();
  return new Blob(chunks).arrayBuffer();
}
