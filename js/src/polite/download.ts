// Fetches a site's robots.txt, and tells a whole body from one that may have broken off.

import { CachedRobots, type Fetch } from "../cached.js";
import { MAX_SOURCE_LENGTH } from "../compiler.js";
import type { Options } from "../options.js";
import { follow } from "./redirects.js";
import type { Settings } from "./settings.js";

/** RFC 9309, section 2.3.1.2. */
const MAX_REDIRECTS = 5;

/** What the request for the rules takes from the call that starts it. */
export interface Caller {
  readonly authorization: string | null;
  /** Node's option for a proxy. */
  readonly dispatcher: unknown;
  readonly signal: AbortSignal | undefined;
}

export interface Download {
  readonly fetched: Fetch;
  /** Why it is a failure, if the status does not say. */
  readonly why?: string;
}

/** It rejects if no whole response comes. */
export async function download(
  origin: string,
  etag: string | undefined,
  caller: Caller,
  settings: Settings,
): Promise<Download> {
  const first = await request(origin, etag, caller, settings);
  if (first.isWhole) return first;
  const second = await request(origin, undefined, caller, settings);
  if (rulesOf(first.fetched, settings.options) === rulesOf(second.fetched, settings.options))
    return second;
  // The headers may have a `Retry-After`.
  const fetched = { status: 0, headers: second.fetched.headers };
  return { fetched, why: "its body may have broken off, and a second fetch gave other rules" };
}

async function request(
  origin: string,
  etag: string | undefined,
  { authorization, dispatcher, signal }: Caller,
  { options, userAgent, timeout, send }: Settings,
): Promise<{ fetched: Fetch; isWhole: boolean }> {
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
  try {
    const response = await follow(first, MAX_REDIRECTS, (hop) =>
      send(hop.url.href, { ...init, headers: hop.headers }),
    );
    // One byte more than the limit shows that the body was cut. Only a 2xx has a body that counts.
    const most = response.ok ? (options.sourceLimit ?? MAX_SOURCE_LENGTH) + 1 : 0;
    const body = await read(response, most);
    const isWhole = body.byteLength >= most || response.body === null || hasSureEnd(response);
    return { fetched: { status: response.status, headers: response.headers, body }, isWhole };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** Whether a body that broke off would have been noticed, by the client or by its `Content-Length`. */
function hasSureEnd({ headers }: Response): boolean {
  const has = (name: string, word: RegExp) => word.test(headers.get(name) ?? "");
  if (!has("Content-Encoding", /^(identity)?$/i)) return false;
  // Node 20 takes the end of such a connection for that of the body, even in the middle of a chunk.
  if (has("Transfer-Encoding", /chunked/i)) return !has("Connection", /close/i);
  return headers.has("Content-Length");
}

/** What a response means, as text. Bodies that differ only in a comment, such as a date, mean the same. */
function rulesOf(fetched: Fetch, options: Options): string {
  const site = new CachedRobots(options);
  site.update(fetched);
  return `${fetched.status} ${site.hasFile} ${site.isUnreachable()} ${site.agent().table}`;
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
