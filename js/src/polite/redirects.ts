// Follows redirects as `fetch` does, one hop at a time, so that a caller can check each.

/** A request that can be sent more than once. */
export interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body: Promise<ArrayBuffer> | ReadableStream | null;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const OF_THE_BODY = [
  "Content-Encoding",
  "Content-Language",
  "Content-Length",
  "Content-Location",
  "Content-Type",
];
const OF_THE_ORIGIN = ["Authorization", "Cookie", "Host", "Proxy-Authorization"];

export function checkScheme(url: URL): URL {
  if (url.protocol === "http:" || url.protocol === "https:") return url;
  throw new TypeError(`${url.href} is not an http or https URL`);
}

/** Sends `first`, and follows up to `most` redirects. It throws a TypeError where `fetch` would. */
export async function follow(
  first: Hop,
  most: number,
  send: (hop: Hop) => Promise<Response>,
): Promise<Response> {
  let hop = first;
  for (let count = 0; ; count++) {
    const response = await send(hop);
    // Where no redirect is allowed, its status is an error even without a `Location`.
    if (!REDIRECTS.includes(response.status) || (most > 0 && !response.headers.has("Location"))) {
      return count === 0
        ? response
        : Object.defineProperty(response, "redirected", { value: true });
    }
    await response.body?.cancel();
    if (count === most) throw new TypeError(`${first.url.href} redirects more than ${most} times`);
    hop = next(hop, response);
  }
}

function next(hop: Hop, { status, headers: replied }: Response): Hop {
  const url = checkScheme(new URL(asUtf8(replied.get("Location") ?? ""), hop.url));
  const headers = new Headers(hop.headers);
  const becomesGet =
    status === 303 ? !["GET", "HEAD"].includes(hop.method) : status < 303 && hop.method === "POST";
  for (const name of becomesGet ? OF_THE_BODY : []) headers.delete(name);
  for (const name of url.origin === hop.url.origin ? [] : OF_THE_ORIGIN) headers.delete(name);
  if (becomesGet) return { url, headers, method: "GET", body: null };
  if (hop.body instanceof ReadableStream)
    throw new TypeError("a stream can't be sent again after a redirect");
  return { ...hop, url, headers };
}

/** Node gives each byte of a header as one character, and servers send a `Location` in UTF-8. */
function asUtf8(header: string): string {
  const bytes = Uint8Array.from(header, (character) => character.charCodeAt(0));
  const decoded = new TextDecoder().decode(bytes);
  return /[\u0100-\uFFFF]/.test(header) || decoded.includes("\uFFFD") ? header : decoded;
}
