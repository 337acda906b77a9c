// A `fetch` that obeys robots.txt.

import type { Agent } from "../index.js";
import { textOfUrl, type Url } from "../url.js";
import { RulesCache } from "./cache.js";
import type { Caller } from "./download.js";
import { RobotsError } from "./error.js";
import { checkIntegrity } from "./integrity.js";
import { Paces } from "./pace.js";
import { checkScheme, follow, type Hop } from "./redirects.js";
import { isRequest, policiesOf, readCall } from "./request.js";
import { type PoliteOptions, settingsOf } from "./settings.js";

export interface PoliteFetch {
  /** As `fetch`. It rejects with a `RobotsError` if the URL, or one that it redirects to, may not be sent. */
  (input: Url, init?: RequestInit | null): Promise<Response>;
  /**
   * Whether the site's rules allow a URL now. It fetches them if they are due, as `get(url, init)` would,
   * and rejects with a `RobotsError` if the site is unreachable.
   */
  allows(url: Url, init?: RequestInit): Promise<boolean>;
  /**
   * The rules of the URL's site, for `sitemaps()`, `crawlDelay()` and `usage(url)`. It fetches them and
   * rejects as `allows` does.
   */
  agent(url: Url, init?: RequestInit): Promise<Agent>;
}

/** As in the Fetch standard. */
const MAX_REDIRECTS = 20;

/** A Request follows a signal only until it is collected, so each body keeps its Requests alive. */
const requestsOfBody = new WeakMap<object, unknown[]>();

/** Makes a `fetch` that checks each request against its site's robots.txt. It throws if an option is invalid. */
export function politeFetch(options: PoliteOptions): PoliteFetch {
  const settings = settingsOf(options);
  const paces = new Paces(settings);
  const sites = new RulesCache(settings, (origin, until) => paces.of(origin).hold(until));

  /** Calls `send` once the site's rules and its pace allow `url`. */
  function visit({ origin, href: url }: URL, caller: Caller, send: () => Promise<Response>) {
    const check = async () => {
      const rules = await sites.refreshed(origin, caller);
      if (rules.allows(url))
        return Math.max(rules.cached.agent().crawlDelay() ?? 0, settings.minDelay);
      throw new RobotsError(url, "its site's robots.txt disallows it", { reason: "disallowed" });
    };
    const pace = paces.of(origin);
    // A URL that is disallowed fails at once, and does not wait for its turn.
    const checkEarly = async () => (!pace.isHeld || sites.fresh(origin)) && check();
    return pace.visit({ url, signal: caller.signal, checkEarly, check, send });
  }

  async function get(input: Url, init?: RequestInit | null): Promise<Response> {
    const { request, extras, original } = readCall(input, init);
    const { method, signal, redirect, integrity } = request;
    signal.throwIfAborted();
    const headers = new Headers(request.headers);
    headers.set("User-Agent", settings.userAgent);
    // As with `fetch`, a stream is sent as it comes, and any other body can be sent again.
    const isStream = request.body === null || Symbol.asyncIterator in Object(init?.body);
    const body = isStream ? request.body : request.arrayBuffer();
    // The call must take its place before its body is read. If it is refused first, nothing awaits that.
    if (body instanceof Promise) body.catch(() => {});
    const first = { url: checkScheme(new URL(request.url)), method, headers, body };
    const shared = {
      ...extras,
      ...policiesOf(request),
      ...({ redirect: "manual", integrity: "", duplex: "half" } as const),
    };
    const send = ({ url, ...hop }: Hop) =>
      visit(url, callerOf(hop.headers, signal, init), async () => {
        const body = await hop.body;
        signal.throwIfAborted();
        const target = original && url === first.url ? original : url.href;
        return settings.send(target, { ...shared, ...hop, body });
      });
    const response = await (redirect === "manual"
      ? send(first)
      : follow(first, redirect === "error" ? 0 : MAX_REDIRECTS, send));
    if (integrity) await checkIntegrity(response, integrity);
    requestsOfBody.set(response.body ?? response, [input, init, request, original]);
    return response;
  }

  async function rulesFor(page: Url, init: RequestInit | undefined) {
    const url = checkScheme(new URL(textOfUrl(page)));
    const given = isRequest(page) ? page : undefined;
    const headers = new Headers(init?.headers ?? given?.headers);
    const caller = callerOf(headers, init?.signal ?? given?.signal, init);
    return { url: url.href, rules: await sites.refreshed(url.origin, caller) };
  }

  return Object.assign(get, {
    async allows(page: Url, init?: RequestInit) {
      const { url, rules } = await rulesFor(page, init);
      return rules.allows(url);
    },
    async agent(page: Url, init?: RequestInit) {
      const { url, rules } = await rulesFor(page, init);
      rules.checkIsKnown(url);
      return rules.cached.agent();
    },
  });
}

function callerOf(headers: Headers, signal: AbortSignal | undefined, init?: object | null): Caller {
  const { dispatcher } = (init ?? {}) as { dispatcher?: unknown };
  return { authorization: headers.get("Authorization"), dispatcher, signal };
}
