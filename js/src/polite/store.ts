// A site's entry in the caller's store. Nothing that goes wrong there fails a request.

import { CachedRobots } from "../cached.js";
import { type Bytes, type Settings, type Store, warn } from "./settings.js";
import { wait } from "./waiting.js";

/** A store that takes more seconds than this, or than `timeout`, has failed. */
const STORE_TIMEOUT = 5;

/** What the store has for a site. After `failed`, it may have rules that did not come. */
export async function load(
  origin: string,
  settings: Settings,
  signal: AbortSignal | undefined,
): Promise<CachedRobots | "none" | "damaged" | "failed"> {
  let bytes: Bytes;
  const isRead = await attempt("read", origin, settings, signal, async (store, key) => {
    bytes = await store.get(key);
  });
  if (!isRead) return "failed";
  if (bytes === undefined || bytes === null) return "none";
  try {
    if (typeof bytes.byteLength !== "number") throw new TypeError("the store did not give bytes");
    return CachedRobots.fromBytes(bytes as Uint8Array, settings.options);
  } catch (error) {
    warn(`the stored rules of ${origin} are not used: ${(error as Error).message}`);
    return "damaged";
  }
}

export async function save(
  origin: string,
  settings: Settings,
  rules: CachedRobots,
  signal: AbortSignal | undefined,
): Promise<void> {
  if (!settings.store) return;
  const bytes = rules.toBytes();
  // Keyv, and most of Node's database clients, take only a Buffer for bytes.
  await attempt("store", origin, settings, signal, (store, key) =>
    store.set(key, globalThis.Buffer?.from(bytes.buffer) ?? bytes),
  );
}

async function attempt(
  verb: string,
  origin: string,
  { store, options, timeout }: Settings,
  signal: AbortSignal | undefined,
  work: (store: Store, key: string) => unknown,
): Promise<boolean> {
  if (!store) return true;
  try {
    const key = `robots-dfa:${options.agent}:${origin}`;
    const working = Promise.resolve(work(store, key));
    const isDone = await wait(Math.min(timeout, STORE_TIMEOUT), signal, working);
    if (isDone) return true;
    throw new Error("the store did not answer in time");
  } catch (error) {
    signal?.throwIfAborted();
    warn(`cannot ${verb} the rules of ${origin}: ${error}`);
    return false;
  }
}
