// A first-in, first-out queue of calls. Only the first one is let on, so only that one needs a timer.

import { now } from "./waiting.js";

/** A call's place. It must always be left. */
export interface Place {
  /** Resolves once all earlier calls are running or have left, and fewer than the limit are running. */
  readonly reached: Promise<void>;
  /** Counts the call as running, which lets the next one on if the limit allows. */
  readonly run: () => void;
  readonly leave: () => void;
}

interface Member {
  readonly reach: () => void;
  /** When its request was last known to be alive. */
  seenAt: number;
}

const IS_WORKER =
  (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent ===
  "Cloudflare-Workers";
/** In a Worker, a member that has not been seen for this many seconds has lost its request. */
const LOST_AFTER = 5;

export class Queue {
  /** A Set keeps the order of insertion. */
  readonly #waiting = new Set<Member>();
  readonly #running = new Set<Member>();

  constructor(private readonly limit = 1) {}

  get isEmpty(): boolean {
    return this.#waiting.size + this.#running.size === 0;
  }

  join(): Place {
    let reach = () => {};
    const reached = new Promise<void>((resolve) => {
      reach = resolve;
    });
    const member = { reach, seenAt: now() };
    // A Worker ends a request that has no timer or I/O of its own, and runs no `finally` in a request
    // that its client has dropped. So there each member has a timer, which looks after those at the front.
    const pulse = IS_WORKER ? setInterval(() => this.#dropLost(member), 1000) : undefined;
    this.#waiting.add(member);
    this.#advance();
    return {
      reached,
      run: () => {
        this.#waiting.delete(member);
        this.#running.add(member);
        this.#advance();
      },
      leave: () => {
        if (pulse !== undefined) clearInterval(pulse);
        this.#remove(member);
      },
    };
  }

  #advance(): void {
    const [first] = this.#waiting;
    if (this.#running.size < this.limit) first?.reach();
  }

  #remove(member: Member): void {
    this.#waiting.delete(member);
    this.#running.delete(member);
    this.#advance();
  }

  #dropLost(witness: Member): void {
    witness.seenAt = now();
    const [first] = this.#waiting;
    for (const member of [...this.#running, first]) {
      if (member && member.seenAt < now() - LOST_AFTER) this.#remove(member);
    }
  }
}
