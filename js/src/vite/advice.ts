// The command that does the plugin's job in any framework, for a build that the plugin can't vouch for.

import { relative, resolve } from "node:path";
import type { ResolvedConfig } from "vite";
import { pathsOf, type SourceOptions } from "./sources.js";

/** The flag of each of these turns it off. */
const ON_BY_DEFAULT = ["families", "prefilter", "sitemaps"];

/** What to do in place of the plugin, with the user's own options. */
export function advice({ files, text, ...options }: SourceOptions, config: ResolvedConfig): string {
  const served = resolve(config.publicDir || "public", "robots.txt");
  const shown = (path: string) => relative(".", path).replaceAll("\\", "/");
  const given = files === undefined ? [served] : pathsOf({ files }, config);
  const steps = ["Remove the plugin"];
  // The command would overwrite a source that is served.
  if (given.includes(served)) steps.push(`move ${shown(served)} to rules.txt`);
  const sources = given.map((path) => (path === served ? "rules.txt" : shown(path)));
  if (text !== undefined) {
    steps.push("write its `text` to more-rules.txt");
    sources.push("more-rules.txt");
  }
  const flags = Object.entries(options).flatMap(([name, value]) => flagsFor(name, value));
  const words = [...sources, ...flags, "-o", "site.mjs", "--text", shown(served)];
  const command = `npx robots-dfa build ${words.map(quoted).join(" ")}`;
  return `${steps.join(", ")}, and run this before each build, as "With any framework" in the manual's site.md shows:\n  ${command}`;
}

function flagsFor(name: string, value: unknown): string[] {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (value === undefined || value === null || name === "explain" || name === "usage") return [];
  if (typeof value === "boolean") {
    if (value === ON_BY_DEFAULT.includes(name)) return [];
    return [value ? `--${flag}` : `--no-${flag}`];
  }
  const values = [value].flat();
  // For these two, an empty list is not the default.
  if (values.length === 0 && (name === "exempt" || name === "enforce")) values.push("");
  return values.flatMap((word) => [`--${flag}`, `${word}`]);
}

function quoted(word: string): string {
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
