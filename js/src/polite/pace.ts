// When each site may get its next request.

import { RobotsError } from "./error.js";
import { Queue } from "./queue.js";
import { DAY, type Settings } from "./settings.js";
import { now, unlessAborted, wait } from "./waiting.js";

/** Of the sites that are in a pause and have no call waiting, at least this many are remembered. */
const MAX_PAUSED_SITES = 100_000;
/** The longest pause after a 429 that names none, in seconds. */
const MAX_BACK_OFF = 3600;

export interface Visit {
  readonly url: string;
  readonly signal: AbortSignal | undefined;
  /** It runs while the call waits in the queue, and takes the call out of that if it throws. */
  readonly checkEarly: () => Promise<unknown>;
  /** Throws unless the rules allow the URL. Gives the seconds between the site's requests. */
  readonly check: () => Promise<number>;
  readonly send: () => Promise<Response>;
}

export class Pace {
  readonly #queue: Queue;
  #delayFrom = Number.NEGATIVE_INFINITY;
  #delay = 0;
  #heldUntil = Number.NEGATIVE_INFINITY;
  /** The last pause after a 429 that named none. Any other response ends the series. */
  #backOff = 0;

  constructor(private readonly settings: Settings) {
    this.#queue = new Queue(settings.concurrency);
  }

  get isBusy(): boolean {
    return !this.#queue.isEmpty;
  }

  get isPaused(): boolean {
    return this.#nextAt() > now() || this.#backOff > 0;
  }

  /** Takes a place in the queue at once, and sends the request in its turn. It throws if it may not be sent. */
  async visit(visit: Visit): Promise<Response> {
    const place = this.#queue.join();
    try {
      await visit.checkEarly();
      await unlessAborted(place.reached, visit.signal);
      await this.#waitOutPause(visit);
      this.#delayFrom = now();
      place.run();
      const response = visit.send().then((it) => this.#heed(it));
      // The turn lasts until the head has come or the request has failed. One that hangs goes on out of turn.
      await wait(this.settings.timeout, visit.signal, response).finally(() => this.#endTurn());
      return response;
    } finally {
      place.leave();
    }
  }

  async #waitOutPause({ url, signal, check }: Visit): Promise<void> {
    // The rules may change during a wait, so each round asks them again.
    for (;;) {
      // A site that has asked for a pause is not asked for its rules either.
      const isHeld = this.isHeld;
      if (!isHeld) this.#delay = await check();
      const pause = this.#nextAt() - now();
      if (pause <= 0 && !isHeld) return;
      if (pause > this.settings.maxWait) throw this.#delayed(url);
      // A timer can't wait for more than 2^31 milliseconds.
      await wait(Math.min(pause, DAY), signal);
    }
  }

  /** Only now has the site surely seen the request. Requests that may overlap are spaced by their starts. */
  #endTurn(): void {
    if (this.settings.concurrency === 1) this.#delayFrom = now();
  }

  #heed(response: Response): Response {
    const asked = retryAfter(response);
    if (response.status !== 429) this.#backOff = 0;
    // Requests that were on their way when a pause began don't make it longer.
    else if (asked <= 0 && !this.isHeld)
      this.#backOff = Math.min(2 * this.#backOff || 1, MAX_BACK_OFF);
    const pause = asked > 0 ? asked : this.#backOff;
    if (pause > 0) this.hold(now() + pause);
    return response;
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
    this.#delayFrom = Math.min(this.#delayFrom, now());
    return Math.max(this.#delayFrom + this.#delay, this.#heldUntil);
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

  constructor(private readonly settings: Settings) {}

  /** Use the result at once, since a pace that is idle may be forgotten in the next call. */
  of(origin: string): Pace {
    const pace = this.#paces.get(origin) ?? new Pace(this.settings);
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

/** The seconds for which a page's response asks for a pause. Of several values, the longest holds. */
function retryAfter({ status, headers }: Response): number {
  const values = status === 429 || status === 503 ? headers.get("Retry-After") : null;
  const sentAt = Date.parse(headers.get("Date") ?? "") || Date.now();
  // A date is split at its comma too. What follows the day of the week is still a date.
  const waits = (values ?? "").split(",").map((part) => {
    const value = part.trim();
    if (/^\d+(\.\d+)?$/.test(value)) return Number(value);
    // `Date.parse` also finds a date in text such as `in 2099`.
    return / \d\d:\d\d:\d\d /.test(value) ? (Date.parse(value) - sentAt) / 1000 || 0 : 0;
  });
  return Math.max(...waits);
}
