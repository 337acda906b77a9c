/** Why `politeFetch` did not send a request. */
export type RobotsError = Error & {
  /** The page, or the address that it redirects to. That is the one to try again. */
  readonly url: string;
} & Reason;

type Reason =
  | { readonly reason: "disallowed"; readonly retryAt?: undefined }
  | {
      /** `unreachable`: the site's rules are not known. `delayed`: the wait would pass `maxWait`. */
      readonly reason: "unreachable" | "delayed";
      /** When to try again, in seconds since 1970. */
      readonly retryAt: number;
    };

// A class can't be a union, so its type is declared apart, and `reason` narrows `retryAt`.
export const RobotsError = class RobotsError extends Error {
  override readonly name = "RobotsError";

  constructor(url: string, why: string, reason: Reason, options?: ErrorOptions) {
    super(`${url} was not fetched: ${why}`, options);
    Object.assign(this, { url, ...reason });
  }
} as unknown as {
  new (url: string, why: string, reason: Reason, options?: { cause?: unknown }): RobotsError;
  readonly prototype: RobotsError;
};

/** The `fetch` option does not give what `fetch` gives. That is the caller's mistake, and not a site's. */
export class UnfitClientError extends TypeError {}
