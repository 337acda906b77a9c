// When each site may get its next request.

import { RobotsError } from "./error.js";
import { Queue } from "./queue.js";
import { DAY } from "./settings.js";
import { now, wait } from "./waiting.js";

/** Of the sites that are in a pause and have no call waiting, at least this many are remembered. */
const MAX_PAUSED_SITES = 100_000;

export interface Visit {
  readonly url: string;
  readonly signal: AbortSignal | undefined;
  /** The longest pause that is waited out, in seconds. */
  readonly maxWait: number;
  /** Throws unless the rules allow the URL. Gives the seconds between the site's requests. */
  readonly check: () => Promise<number>;
}

export class Pace {
  readonly #queue = new Queue();
  #lastSentAt = Number.NEGATIVE_INFINITY;
  #heldUntil = Number.NEGATIVE_INFINITY;
  #delay = 0;

  get isBusy(): boolean {
    return !this.#queue.isEmpty;
  }

  get isPaused(): boolean {
    return this.#nextAt() > now();
  }

  /** Resolves when the request may be sent, and counts it as sent. It throws if it may not be. */
  admit({ url, signal, maxWait, check }: Visit): Promise<void> {
    return this.#queue.run(signal, async () => {
      // The rules may change during a wait, so each round asks them again.
      for (;;) {
        // A site that has asked for a pause is not asked for its rules either.
        const isHeld = this.isHeld;
        if (!isHeld) this.#delay = await check();
        const pause = this.#nextAt() - now();
        if (pause <= 0 && !isHeld) break;
        if (pause > maxWait) throw this.#delayed(url);
        // A timer can't wait for more than 2^31 milliseconds.
        await wait(Math.min(pause, DAY), signal);
      }
      this.#lastSentAt = now();
    });
  }

  /** Whether the site has asked for a pause that is not over. */
  get isHeld(): boolean {
    return this.#heldUntil > now();
  }

  /** Holds later requests until this time, for up to a day. */
  hold(until: number): void {
    if (until > this.#heldUntil) this.#heldUntil = Math.min(until, now() + DAY);
  }

  #nextAt(): number {
    // If the clock has gone back, the delay starts again now.
    this.#lastSentAt = Math.min(this.#lastSentAt, now());
    return Math.max(this.#lastSentAt + this.#delay, this.#heldUntil);
  }

  #delayed(url: string): RobotsError {
    const retryAt = this.#nextAt();
    const why =
      retryAt === this.#heldUntil
        ? "its site has asked for a pause"
        : "the delay between its site's requests has not passed";
    return new RobotsError(url, why, { reason: "delayed", retryAt });
  }
}

/** The pace of each site that has a pause or a queue. These outlast the sites' rules in their cache. */
export class Paces {
  /** A Map keeps the order of insertion, so its first site is the one that was used longest ago. */
  readonly #paces = new Map<string, Pace>();
  #sweepAt = 1000;

  /** Use the result at once, since a pace that is idle may be forgotten in the next call. */
  of(origin: string): Pace {
    const pace = this.#paces.get(origin) ?? new Pace();
    this.#paces.delete(origin);
    if (this.#paces.size >= this.#sweepAt) this.#sweep();
    this.#paces.set(origin, pace);
    return pace;
  }

  #sweep(): void {
    for (const [origin, pace] of this.#paces) {
      if (!pace.isBusy && !pace.isPaused) this.#paces.delete(origin);
    }
    for (const [origin, pace] of this.#paces) {
      if (!pace.isBusy && this.#paces.size > MAX_PAUSED_SITES) this.#paces.delete(origin);
    }
    this.#sweepAt = 1000 + 1.25 * this.#paces.size;
  }
}

/** The time until which a page's response asks for a pause. Of several values, the latest holds. */
export function retryAfter({ status, headers }: Response): number {
  const values = status === 429 || status === 503 ? headers.get("Retry-After") : null;
  // A date is split at its comma too. What follows the day of the week is still a date.
  const times = (values ?? "").split(",").map((part) => {
    const value = part.trim();
    return /^\d+(\.\d+)?$/.test(value) ? now() + Number(value) : Date.parse(value) / 1000;
  });
  return Math.max(...times.filter((time) => !Number.isNaN(time)));
}
