// What a guard says about a request.

import type { Rule } from "./agent.js";
import type { Usage } from "./usage.js";

/** Why a request is refused. */
export interface Refusal {
  readonly action: "refuse";
  /** One line for a log, in which the request's path is percent-encoded. */
  readonly message: string;
  readonly crawler: string;
  /** The broken rule. Only a path that is too long to be read as a server would has none. */
  readonly rule: (Rule & { readonly file: string }) | undefined;
  /** The preferences for the URL, for a guard that only reports. */
  readonly usage: Usage;
  /** Whether another crawler would get other preferences, so that caches need `Vary: User-Agent`. */
  readonly varies: boolean;
}

/** What to do with a request. */
export type Decision =
  | { readonly action: "serve"; readonly text: ReturnType<Uint8Array["slice"]> }
  | Refusal
  | { readonly action: "pass"; readonly usage: Usage; readonly varies: boolean };
