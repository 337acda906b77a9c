// Waits that an AbortSignal can end.

export const now = (): number => Date.now() / 1000;

/** Settles as `work` does, or rejects as soon as `signal` is aborted. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Resolves with true when `work` does, or with false after `seconds`, whichever comes first. */
export function wait(
  seconds: number,
  signal: AbortSignal | undefined,
  work?: Promise<unknown>,
): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout>;
  const ended = new Promise<boolean>((resolve, reject) => {
    timer = setTimeout(() => resolve(false), Math.ceil(seconds * 1000));
    work?.then(() => resolve(true), reject);
  });
  return unlessAborted(ended, signal).finally(() => clearTimeout(timer));
}
