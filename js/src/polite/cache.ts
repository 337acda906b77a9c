// The rules of the sites that were used last.

import type { Caller } from "./download.js";
import { SiteRules } from "./rules.js";
import type { Settings } from "./settings.js";

/** The cache forgets the site that was used longest ago, past either of these. */
const MAX_SITES = 10_000;
const MAX_BYTES = 64 << 20;

export class RulesCache {
  /** A Map keeps the order of insertion, so its first site is the one that was used longest ago. */
  readonly #sites = new Map<string, { rules: SiteRules; size: number }>();
  #bytes = 0;

  /** `hold` is told when a forgotten site's back-off ends. */
  constructor(
    private readonly settings: Settings,
    private readonly hold: (origin: string, until: number) => void,
  ) {}

  /** The site's rules if they are here and are not due. */
  fresh(origin: string): SiteRules | undefined {
    const rules = this.#sites.get(origin)?.rules;
    return rules?.cached.isDue() ? undefined : rules;
  }

  /** The site's rules, which are fetched first if they are due. */
  async refreshed(origin: string, caller: Caller): Promise<SiteRules> {
    caller.signal?.throwIfAborted();
    const rules = this.#sites.get(origin)?.rules ?? new SiteRules(origin, this.settings);
    this.#keep(origin, rules);
    await rules.refresh(caller);
    // New rules have another size.
    this.#keep(origin, rules);
    return rules;
  }

  #keep(origin: string, rules: SiteRules): void {
    this.#forget(origin);
    this.#sites.set(origin, { rules, size: rules.cached.size });
    this.#bytes += rules.cached.size;
    for (const [oldest, entry] of this.#sites) {
      const isFull = this.#sites.size > MAX_SITES || this.#bytes > MAX_BYTES;
      if (!isFull || oldest === origin) break;
      const { cached } = entry.rules;
      if (cached.isUnreachable() && !cached.isDue()) this.hold(oldest, cached.dueAt());
      this.#forget(oldest);
    }
  }

  #forget(origin: string): void {
    this.#bytes -= this.#sites.get(origin)?.size ?? 0;
    this.#sites.delete(origin);
  }
}
