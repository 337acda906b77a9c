// The matcher's wasm instance, and what lies in its memory. wasm/matcher is the other half.
//
// A table lives in JavaScript's heap, so the garbage collector frees it like any other object. The
// matcher's memory only caches copies of the tables in use: they are appended until it is full, and
// then all are forgotten at once, to be copied again when they are next used.

import loadModule from "#matcher";

type Pointer = number;
export type Ask = (agent: Pointer, text: Pointer, length: number) => number;
/** Writes lines to `out`, and returns their length, which may be more than `room`, or -1. */
export type Tell = (
  agent: Pointer,
  text: Pointer,
  length: number,
  out: Pointer,
  room: number,
) => number;

interface Matcher {
  memory: WebAssembly.Memory;
  verify(table: Pointer, length: number): number;
  open(
    agent: Pointer,
    table: Pointer,
    length: number,
    how: number,
    text: Pointer,
    textLength: number,
  ): number;
  sites(table: Pointer, length: number, out: Pointer, room: number): number;
  allows: Ask;
  allows_as_sent: Ask;
  is_relative: Ask;
  usage: Ask;
  group(agent: Pointer): number;
  crawl_delay(agent: Pointer): number;
  name: Tell;
  sitemaps: Tell;
  records: Tell;
  rule_for: Tell;
  decide(guard: Pointer, request: Pointer, length: number, headerLength: number): number;
  describe(
    guard: Pointer,
    request: Pointer,
    length: number,
    headerLength: number,
    out: Pointer,
    room: number,
  ): number;
  etag: Tell;
  is_unchanged: Ask;
}

const PAGE = 1 << 16;
/** How many bytes of tables and handles are cached, beside the table that is being placed. */
const CAPACITY = 16 << 20;
/** What wasm/matcher may write for an agent. */
export const HANDLE_LENGTH = 64;

const KINDS = ["all agents", "a guard", "one agent", "many sites", "newer", "damaged"] as const;

const encoder = new TextEncoder();
/** It is made on first use, because that slows a cold start and most requests decode no text. */
let decoder: TextDecoder | undefined;

export class Memory {
  readonly matcher = new WebAssembly.Instance(loadModule()).exports as unknown as Matcher;
  /** Counts how often the cache was emptied. An address holds only in the era that gave it. */
  era = 0;
  /** The end of the cache. What lies past it is scratch space for one call. */
  top = this.matcher.memory.buffer.byteLength;
  readonly #bottom = this.top;
  #bytes = new Uint8Array(this.matcher.memory.buffer);
  #scratch = this.#bytes;

  /** Empties the cache if it is full. A table of `length` bytes in it does not count. */
  evictIfFull(length: number): void {
    if (this.top - this.#bottom > CAPACITY + length) {
      this.top = this.#bottom;
      this.era += 1;
    }
  }

  /** Takes `length` bytes of the cache. */
  allocate(length: number): Pointer {
    const start = this.top;
    this.reach(start + length + 8);
    this.top += Math.ceil(length / 8) * 8;
    return start;
  }

  store(bytes: Uint8Array): Pointer {
    const start = this.allocate(bytes.length);
    this.#bytes.set(bytes, start);
    return start;
  }

  /** Writes `text` as UTF-8 to scratch space, and returns its length. */
  write(text: string, start: Pointer): number {
    const room = 3 * text.length;
    // A new view for each call would slow lookups. Growing the memory resets an old view's offset to 0.
    if (this.#scratch.byteOffset !== start || this.#scratch.length < room) {
      this.reach(start + room);
      this.#scratch = this.#bytes.subarray(start, start + room);
    }
    return encoder.encodeInto(text, this.#scratch).written;
  }

  /** What `tell` writes to scratch space, given more room if it needs that. */
  read(start: Pointer, tell: (room: number) => number): Uint8Array | undefined {
    const length = tell(this.#bytes.length - start);
    if (start + length > this.#bytes.length) {
      this.reach(start + length);
      tell(length);
    }
    return length < 0 ? undefined : this.#bytes.subarray(start, start + length);
  }

  private reach(end: Pointer): void {
    if (end > this.#bytes.length) {
      this.matcher.memory.grow(Math.ceil((end - this.#bytes.length) / PAGE));
      this.#bytes = new Uint8Array(this.matcher.memory.buffer);
    }
  }
}

let shared: Memory | undefined;

/** The one instance, which starts when it is first needed. */
export function memory(): Memory {
  shared ??= new Memory();
  return shared;
}

export function linesOf(bytes: Uint8Array): string[] {
  decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
  return decoder.decode(bytes).split("\n").slice(0, -1);
}

/** The bytes of a table, and where the matcher has a copy of them. */
export class Table {
  #era = -1;
  #address = 0;

  constructor(readonly bytes: Uint8Array) {}

  /** What the table holds, once its length and its checksum have been checked. */
  kind(): (typeof KINDS)[number] {
    return KINDS[memory().matcher.verify(this.place(), this.bytes.length)] ?? "damaged";
  }

  /** Where the table is now. This may empty the cache, so it comes first in any call. */
  place(): Pointer {
    const cache = memory();
    cache.evictIfFull(this.bytes.length);
    if (this.#era !== cache.era) {
      this.#address = cache.store(this.bytes);
      this.#era = cache.era;
    }
    return this.#address;
  }
}
