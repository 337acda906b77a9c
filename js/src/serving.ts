// From a guard's decision to HTTP. `serve` and the middleware for Node share it.

import type { Decision, Refusal } from "./decision.js";

export interface ServeOptions<R = Request> {
  /** Logs what would be refused, and lets it through. */
  readonly reportOnly?: boolean | undefined;
  /** Is called for each refusal. The default writes a line with `console.log`. */
  readonly log?: ((refusal: Refusal, request: R) => void) | undefined;
}

/** What the guard reads of a request. */
interface Asked {
  readonly method: string | undefined;
  readonly url: string;
  header(name: "user-agent" | "if-none-match" | "host"): string | null | undefined;
}

/** What is needed here of a `Guard`. */
interface Decider {
  readonly etag: string;
  isUnchanged(ifNoneMatch: string | null | undefined): boolean;
  decide(header: string | null | undefined, url: string): Decision;
}

/** The guard's own response. */
interface Own {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body?: string | ReturnType<Uint8Array["slice"]>;
}

/** What the guard adds to the site's response. */
export interface Signal {
  readonly value: string;
  readonly varies: boolean;
}

const PLAIN_TEXT = { "Content-Type": "text/plain; charset=utf-8" };
const REFUSAL = "robots.txt disallows this URL for your crawler\n";
const TYPES: Record<string, string> = { reportOnly: "boolean", log: "function" };
/** No name in DNS, with its port, is longer. */
const MAX_LOGGED_HOST_LENGTH = 260;

/** A misspelt option, or a string from the environment, would silently change who is refused. */
export function checkOptions(options: object): void {
  const known = "the options are reportOnly and log";
  if (typeof options !== "object" || options === null)
    throw new TypeError(`give the options as an object; ${known}`);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(TYPES, name)) throw new TypeError(`\`${name}\` is not an option; ${known}`);
    if (value !== undefined && typeof value !== TYPES[name])
      throw new TypeError(
        `\`${name}\` takes a ${TYPES[name]}, and not a value of the type ${typeof value}`,
      );
  }
}

export function answer<R>(
  site: Decider,
  { method, url, header }: Asked,
  request: R,
  { reportOnly, log }: ServeOptions<R>,
): Own | Signal {
  const decision = site.decide(header("user-agent"), url);
  if (decision.action === "serve") {
    if (method !== "GET" && method !== "HEAD") return { value: "", varies: false };
    const headers = { ...PLAIN_TEXT, "Cache-Control": "public, max-age=3600", ETag: site.etag };
    if (site.isUnchanged(header("if-none-match"))) return { status: 304, headers };
    const body = decision.text;
    return { status: 200, headers: { ...headers, "Content-Length": `${body.length}` }, body };
  }
  if (decision.action === "refuse") {
    const verb = reportOnly ? "would refuse" : "refused";
    const report = async () =>
      log
        ? log(decision, request)
        : console.log(`${verb} ${decision.message}${place(header("host"))}`);
    // A log that fails must not fail the request.
    report().catch(console.error);
    if (!reportOnly) {
      // The refusal is for this client alone, so no cache may keep it.
      const headers = {
        ...PLAIN_TEXT,
        "Cache-Control": "no-store",
        "Content-Length": `${REFUSAL.length}`,
      };
      return { status: 403, headers, body: REFUSAL };
    }
  }
  return { value: `${decision.usage}`, varies: decision.varies };
}

function place(host: string | null | undefined): string {
  const escaped = (it: string) => `\\x${it.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return host ? ` (on ${host.slice(0, MAX_LOGGED_HOST_LENGTH).replace(/[^ -~]/g, escaped)})` : "";
}

/** Whether a `Vary` header has caches tell crawlers apart. */
export function variesByCrawler(vary: string): boolean {
  return vary.split(",").some((name) => ["*", "user-agent"].includes(name.trim().toLowerCase()));
}

export function withSignal(response: Response, { value, varies }: Signal): Response {
  const { status, headers, body } = response;
  if (!(value || varies) || status < 200 || headers.has("Content-Signal")) return response;
  // The headers of a fetched response can't be changed, but those of a copy can. `Response` refuses some
  // of what servers send: a status text outside Latin-1 is dropped, and a status such as 999 gets no copy.
  for (const init of [response, { status, headers }]) {
    try {
      const copy = new Response(body, init);
      if (value) copy.headers.set("Content-Signal", value);
      if (varies && !variesByCrawler(headers.get("Vary") ?? ""))
        copy.headers.append("Vary", "User-Agent");
      return copy;
    } catch {}
  }
  return response;
}
