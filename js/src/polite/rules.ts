// One site's rules, from the store or from the site.

import { CachedRobots } from "../cached.js";
import { type Caller, download } from "./download.js";
import { RobotsError } from "./error.js";
import { Queue } from "./queue.js";
import type { Settings } from "./settings.js";
import { load, save } from "./store.js";
import { now, unlessAborted, wait } from "./waiting.js";

/**
 * A fetch of the rules outlasts its callers by this many seconds, so that a series of calls with short
 * deadlines shares it. It can't go on for ever, because its socket keeps a process alive.
 */
const GRACE = 1.5;

export class SiteRules {
  cached: CachedRobots;
  readonly #queue = new Queue();
  #callers = 0;
  #lastCallEndedAt = 0;
  /** What this process last learnt of a fetch, for the error of an unreachable site. */
  #outcome: { readonly why: string; readonly cause?: unknown } | undefined;

  constructor(
    private readonly origin: string,
    private readonly settings: Settings,
  ) {
    this.cached = new CachedRobots(settings.options);
  }

  /** Gets the rules anew if they are due. Calls at the same time share one fetch. */
  async refresh(caller: Caller): Promise<void> {
    if (!this.cached.isDue()) return;
    this.#callers += 1;
    try {
      await unlessAborted(this.#loadInTurn(caller), caller.signal);
    } finally {
      this.#callers -= 1;
      this.#lastCallEndedAt = now();
    }
  }

  /** Whether `url` may be fetched. It throws if that is not known. */
  allows(url: string): boolean {
    if (this.cached.allows(url)) return true;
    this.checkIsKnown(url);
    return false;
  }

  /** Throws if the rules are not known, which keeps `url` from being fetched. */
  checkIsKnown(url: string): void {
    if (!this.cached.isUnreachable()) return;
    const { why, ...cause } = this.#outcome ?? { why: "an earlier fetch of it failed" };
    const reason = { reason: "unreachable", retryAt: this.cached.dueAt() } as const;
    throw new RobotsError(
      url,
      `its site's robots.txt can't be read, because ${why}`,
      reason,
      cause,
    );
  }

  /** The call that starts a load keeps its place until that ends, even if it is aborted. */
  async #loadInTurn(caller: Caller): Promise<void> {
    const place = this.#queue.join();
    try {
      await unlessAborted(place.reached, caller.signal);
      if (!this.cached.isDue()) return;
      const controller = new AbortController();
      const loaded = this.#load({ ...caller, signal: controller.signal });
      while (!(await wait(GRACE / 3, undefined, loaded))) {
        if (this.#callers > 0 || now() < this.#lastCallEndedAt + GRACE) continue;
        controller.abort();
        if (!this.cached.isDue()) return;
        // Without a back-off, each call with a short deadline would ask a slow site again.
        this.cached.update({});
        this.#outcome = { why: "every call was aborted before it came" };
        return;
      }
    } finally {
      place.leave();
    }
  }

  async #load(caller: Caller): Promise<void> {
    const { origin, settings } = this;
    const stored = await load(origin, settings, caller.signal);
    if (typeof stored === "object" && this.#isBetter(stored)) {
      this.cached = stored;
      this.#outcome = undefined;
      if (!stored.isDue()) return;
    }
    const { fetched, why, ...cause } = await download(origin, this.cached.etag(), caller, settings);
    const mayHaveFile = stored === "failed" || stored === "damaged";
    let updated = CachedRobots.fromBytes(this.cached.toBytes(), settings.options);
    updated.take(fetched, undefined, mayHaveFile);
    if (!updated.hasFile && !mayHaveFile) {
      // Another process may have stored the file during this fetch. A 403 must not replace that.
      const latest = await load(origin, settings, caller.signal);
      if (typeof latest === "object" && latest.hasFile) {
        latest.update(fetched);
        updated = latest;
      }
    }
    this.cached = updated;
    const { status = 0 } = fetched;
    const body = status < 300 ? ` and ${updated.wrongContent ?? "no whole file"}` : "";
    this.#outcome = { why: why ?? `it came with the status ${status}${body}`, ...cause };
    if (stored !== "failed") await save(origin, settings, updated, caller.signal);
  }

  /** An entry with a file beats one with none, whatever their age. Of two alike, the newer is better. */
  #isBetter(stored: CachedRobots): boolean {
    const own = this.cached;
    return stored.hasFile === own.hasFile ? stored.updatedAt > own.updatedAt : stored.hasFile;
  }
}
