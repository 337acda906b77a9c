/** What a site says about one use of its content. `unknown` is not permission. */
export type Preference = "yes" | "no" | "unknown";

/** How much a site lets a crawler keep and show. It limits a `yes`, and does not grant anything by itself. */
export type ContentUse = "immediate" | "reference" | "full";

const CONTENT_USES = [undefined, "full", "reference", "immediate"] as const;
const PREFERENCES = ["unknown", "yes", "no", "no"] as const;

/** A site's preference for each use of one URL's content. */
export class Usage {
  /** Training or fine-tuning an AI model. */
  readonly aiTrain: Preference;
  /** Giving the content to an AI model as input. */
  readonly aiInput: Preference;
  /** Building a search index. */
  readonly search: Preference;
  /** The `use` signal, if the site gives one. */
  readonly use: ContentUse | undefined;

  /** @internal The matcher gives two bits for each use. */
  constructor(bits: number) {
    const nth = (number: number) => PREFERENCES[(bits >> (2 * number)) & 3] ?? "unknown";
    this.aiTrain = nth(0);
    this.aiInput = nth(1);
    this.search = nth(2);
    this.use = CONTENT_USES[bits >> 6];
  }

  /** The value of a `Content-Signal`, with the unknown uses left out. */
  toString(): string {
    const pairs = [`ai-train=${this.aiTrain}`, `ai-input=${this.aiInput}`, `search=${this.search}`];
    if (this.use) pairs.push(`use=${this.use}`);
    return pairs.filter((pair) => !pair.endsWith("=unknown")).join(", ");
  }
}
