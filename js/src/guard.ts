import { Agent } from "./agent.js";
import type { Decision } from "./decision.js";
import { linesOf, memory } from "./memory.js";
import { Robots } from "./robots.js";
import { answer, checkOptions, type ServeOptions, withSignal } from "./serving.js";
import { textOfUrl, type Url } from "./url.js";
import { Usage } from "./usage.js";

/** What wasm/matcher gives for a request for /robots.txt. */
const SERVE = -2;

/** Few sets of preferences exist, so each is made once. */
const usages: Usage[] = [];

function usageOf(signal: number): Usage {
  usages[signal & 255] ??= Object.freeze(new Usage(signal & 255));
  return usages[signal & 255] as Usage;
}

/** Enforces a site's robots.txt against the crawlers that say who they are. */
export class Guard extends Robots {
  readonly #default = new Agent(this.stored);

  /** The value of an `ETag` header for /robots.txt: the table's checksum, between quotes. */
  get etag(): string {
    return this.#default.lines(memory().matcher.etag)?.[0] ?? "";
  }

  /** Whether a request for /robots.txt with this `If-None-Match` header can be answered with 304. */
  isUnchanged(ifNoneMatch: string | null | undefined): boolean {
    return this.#default.ask(memory().matcher.is_unchanged, `${ifNoneMatch ?? ""}`) === 1;
  }

  /** Decides a request by its User-Agent header and its URL. */
  decide(header: string | null | undefined, url: Url): Decision {
    const headerText = `${header ?? ""}`;
    const urlText = textOfUrl(url);
    const guard = this.#default.open();
    const cache = memory();
    const request = cache.top;
    // One copy into wasm is quicker than two, but only in ASCII does it show where the header ends.
    let headerLength = headerText.length;
    let length = cache.write(headerText + urlText, request);
    if (length !== headerLength + urlText.length) {
      headerLength = cache.write(headerText, request);
      length = headerLength + cache.write(urlText, request + headerLength);
    }
    const result = cache.matcher.decide(guard, request, length, headerLength);
    if (result >= 0) return { action: "pass", usage: usageOf(result), varies: result > 255 };

    const out = request + length;
    const bytes = cache.read(out, (room) =>
      cache.matcher.describe(guard, request, length, headerLength, out, room),
    );
    if (bytes === undefined) throw new TypeError("the table was not compiled for a guard");
    if (result === SERVE) return { action: "serve", text: bytes.slice() };
    const [signal = "", message = "", crawler = "", line, file, text = ""] = linesOf(bytes);
    const rule = file === undefined ? undefined : { file, line: Number(line), text };
    return {
      action: "refuse",
      message,
      crawler,
      rule,
      usage: usageOf(+signal),
      varies: +signal > 255,
    };
  }

  /**
   * The whole guard. It serves /robots.txt, which caches may keep for an hour, and refuses with 403.
   * Otherwise it calls `next`, and adds the URL's `Content-Signal` to the response unless that has
   * its own. It rejects with a TypeError if an option is invalid.
   */
  async serve<R extends Request>(
    request: R,
    next: (request: R) => Response | Promise<Response>,
    options: ServeOptions<R> = {},
  ): Promise<Response> {
    checkOptions(options);
    const { method, url } = request;
    const header = (name: string) =>
      name === "host" ? new URL(url).host : request.headers.get(name);
    const own = answer(this, { method, url, header }, request, options);
    if ("status" in own) return new Response(method === "HEAD" ? null : own.body, own);
    return withSignal(await next(request), own);
  }
}
