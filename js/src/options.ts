// What a program gives to the compiler for crawlers, and the one instance of that.

import loadModule from "#compiler";
import { Compiler, type Field, MAX_SOURCE_LENGTH, textOf } from "./compiler.js";

/** The options of the Rust compiler, under the same names. */
export interface Options {
  /** Keeps only this crawler's rules. The result is then an `Agent`. */
  readonly agent?: string | undefined;
  /** More names of the crawler of `agent`, which gets the groups of all of them. */
  readonly aliases?: readonly string[] | undefined;
  readonly dialect?: "standard" | "google" | undefined;
  readonly layout?: "dfa" | "fast" | "small" | undefined;
  /** Prefilters, which speed up lookups. Turn them off for a table that goes to a microcontroller. */
  readonly prefilter?: boolean | undefined;
  /** Whether Googlebot-Image follows Googlebot, and so on. The default is true. */
  readonly families?: boolean | undefined;
  /** Keeps each rule's line and text, for `ruleFor`. */
  readonly explain?: boolean | undefined;
  /** Compiles what content may be used for, for `usage`. */
  readonly usage?: boolean | undefined;
  /** Names, kinds or `common`, for `identify`. */
  readonly crawlers?: readonly string[] | undefined;
  /** Kinds and names of crawlers to keep from the whole site. */
  readonly block?: readonly string[] | undefined;
  /** Kinds and names of crawlers to leave out of `block`. A name beats a kind. */
  readonly exempt?: readonly string[] | undefined;
  /** The keys whose values `records` gives. */
  readonly records?: readonly string[] | undefined;
  /** Keeps the file's sitemaps. The default is true. */
  readonly sitemaps?: boolean | undefined;
  /** The most bytes that the source may have. The default, and the most, is 16 MiB. */
  readonly sourceLimit?: number | undefined;
  /** The site that the file came from, for a device that takes the table as an update. */
  readonly origin?: string | undefined;
}

export interface Compiled {
  /** What the source was, such as "an HTML page", if it was not a robots.txt and so allows everything. */
  readonly wrongContent: string | undefined;
  /** A line for each option that did not do what it asks for, or for a body that was cut. */
  readonly notices: readonly string[];
}

export type Source = string | Uint8Array | ArrayBuffer;

let compiler: Compiler | undefined;

/** @internal Returns the table, what is said about it, and the other fields of the reply. */
export function call(name: "compile" | "cache", options: Options, ...fields: Field[]) {
  compiler ??= new Compiler(loadModule());
  const [table = new Uint8Array(), wrongContent, notices, ...rest] = compiler.call(
    name,
    options,
    ...fields,
  );
  const remarks: Compiled = {
    wrongContent: textOf(wrongContent) || undefined,
    notices: textOf(notices).split("\n").filter(Boolean),
  };
  return { table, remarks, rest };
}

/** @internal */
export function bytesOf(source: Source): Uint8Array {
  if (typeof source === "string") return bytesOf(new TextEncoder().encode(source));
  // Anything else, such as a promise that was not awaited, would pass for an empty file.
  if (typeof source?.byteLength !== "number")
    throw new TypeError("give a robots.txt as a string or as bytes");
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(source)
    ? source
    : new Uint8Array(source);
  return new Uint8Array(buffer, byteOffset, Math.min(byteLength, MAX_SOURCE_LENGTH + 1));
}
