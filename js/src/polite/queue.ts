// A first-in, first-out queue of calls. Only the first one runs, so only that one needs a timer.

import { now, unlessAborted } from "./waiting.js";

interface Waiter {
  readonly start: () => void;
  /** When its request was last known to be running. */
  seenAt: number;
}

const IS_WORKER =
  (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent ===
  "Cloudflare-Workers";
/** In a Worker, a waiter that has not been seen for this many seconds has lost its request. */
const LOST_AFTER = 5;

export class Queue {
  /** A Set keeps the order of insertion. */
  readonly #waiters = new Set<Waiter>();

  get isEmpty(): boolean {
    return this.#waiters.size === 0;
  }

  /** Runs `work` once all earlier calls have ended. A call that is aborted gives up its place. */
  async run(signal: AbortSignal | undefined, work: () => Promise<void>): Promise<void> {
    let start = () => {};
    const started = new Promise<void>((resolve) => {
      start = resolve;
    });
    const waiter = { start, seenAt: now() };
    // A Worker ends a request that has no timer or I/O of its own, and runs no `finally` in a request
    // that its client has dropped. So there each waiter has a timer, which looks after the first.
    const pulse = IS_WORKER ? setInterval(() => this.#dropIfLost(waiter), 1000) : undefined;
    this.#waiters.add(waiter);
    this.#first()?.start();
    try {
      await unlessAborted(started, signal);
      await work();
    } finally {
      if (pulse !== undefined) clearInterval(pulse);
      this.#leave(waiter);
    }
  }

  #first(): Waiter | undefined {
    return this.#waiters.values().next().value;
  }

  #leave(waiter: Waiter): void {
    this.#waiters.delete(waiter);
    this.#first()?.start();
  }

  #dropIfLost(witness: Waiter): void {
    witness.seenAt = now();
    const first = this.#first();
    if (first && first.seenAt < now() - LOST_AFTER) this.#leave(first);
  }
}
