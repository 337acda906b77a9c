// One site's rules, from the store or from the site.

import { CachedRobots, type Fetch } from "../cached.js";
import { type Caller, download } from "./download.js";
import { RobotsError, UnfitClientError } from "./error.js";
import { Queue } from "./queue.js";
import type { Settings } from "./settings.js";
import { load, STORE_TIMEOUT, save } from "./store.js";
import { now, wait } from "./waiting.js";

interface Loading {
  readonly done: Promise<void>;
  readonly deadline: number;
  readonly controller: AbortController;
}

export class SiteRules {
  cached: CachedRobots;
  readonly #callers = new Queue();
  #loading: Loading | undefined;
  /** What this process last learnt of a fetch, for the error of an unreachable site. */
  #outcome: { readonly why: string; readonly cause?: unknown } | undefined;

  constructor(
    private readonly origin: string,
    private readonly settings: Settings,
  ) {
    this.cached = new CachedRobots(settings.options);
  }

  /** Gets the rules anew if they are due. Calls at the same time share one fetch, and end in their order. */
  async refresh(caller: Caller): Promise<void> {
    if (!this.cached.isDue() && this.#callers.isEmpty) return;
    try {
      await this.#callers.run(caller.signal, () => this.#awaitLoad(caller));
    } finally {
      // Once every caller has aborted, nothing is left to keep the process alive.
      if (this.#callers.isEmpty) this.#stopLoading();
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

  async #awaitLoad(caller: Caller): Promise<void> {
    if (!this.cached.isDue()) return;
    if (this.#loading === undefined || this.#loading.deadline < now()) {
      const controller = new AbortController();
      const done = this.#load({ ...caller, signal: controller.signal });
      // A load makes at most two fetches, and three calls of the store.
      const deadline = now() + 2 * this.settings.timeout + 3 * STORE_TIMEOUT + 1;
      this.#loading = { done, deadline, controller };
    }
    // A Worker drops a fetch when the request that began it ends, so this wait has its own limit.
    const isDone = await wait(this.#loading.deadline - now(), caller.signal, this.#loading.done);
    this.#stopLoading();
    if (!isDone && this.cached.isDue()) {
      this.cached.update({});
      this.#outcome = { why: "its fetch did not end" };
    }
  }

  #stopLoading(): void {
    try {
      this.#loading?.controller.abort();
    } catch {
      // A Worker may not abort what another request began.
    }
    this.#loading = undefined;
  }

  async #load(caller: Caller): Promise<void> {
    const { origin, settings } = this;
    const stored = await load(origin, settings, caller.signal);
    if (typeof stored === "object" && this.#isBetter(stored)) {
      this.cached = stored;
      this.#outcome = undefined;
      if (!stored.isDue()) return;
    }
    const fetched = await this.#fetch(caller);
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
    if (fetched.status) {
      const body = fetched.status < 300 ? ` and ${updated.wrongContent ?? "no whole file"}` : "";
      this.#outcome = { why: `it came with the status ${fetched.status}${body}` };
    }
    if (stored !== "failed") await save(origin, settings, updated, caller.signal);
  }

  /** An entry with a file beats one with none, whatever their age. Of two alike, the newer is better. */
  #isBetter(stored: CachedRobots): boolean {
    const own = this.cached;
    return stored.hasFile === own.hasFile ? stored.updatedAt > own.updatedAt : stored.hasFile;
  }

  async #fetch(caller: Caller): Promise<Fetch> {
    try {
      const { fetched, why } = await download(
        this.origin,
        this.cached.etag(),
        caller,
        this.settings,
      );
      if (why) this.#outcome = { why };
      return fetched;
    } catch (cause) {
      // Neither of these is the site's failure.
      if (caller.signal?.aborted || cause instanceof UnfitClientError) throw cause;
      this.#outcome = { why: "no whole response came", cause };
      return {};
    }
  }
}
