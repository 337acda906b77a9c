// Checks that the robots.txt which a build ships is the one that was compiled.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

const ONE_WRITER = "turn that off, and give its lines to robots() as `text`";

export function fail(message: string): never {
  throw new Error(`robots-dfa: ${message}`);
}

/** The folders that are to ship the compiled file. */
export class Output {
  readonly #folders = new Set<string>();

  /** `text` gives the robots.txt to serve, and `advice` what to do in place of the plugin. */
  constructor(
    private readonly text: () => Uint8Array,
    private readonly advice: () => string,
  ) {}

  get isEmpty(): boolean {
    return this.#folders.size === 0;
  }

  expectIn(folder: string): void {
    this.#folders.add(folder);
  }

  write(folder: string): void {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "robots.txt"), this.text());
  }

  readBack(folder: string): void {
    const path = join(folder, "robots.txt");
    if (!existsSync(path)) this.failAsUnsure(`${path} was removed after it had been written`);
    if (!readFileSync(path).equals(this.text())) failForOtherWriter(path);
  }

  readAllBack(): void {
    for (const folder of this.#folders) this.readBack(folder);
  }

  failAsUnsure(why: string): never {
    fail(`${why}, so the plugin can't confirm which robots.txt is shipped. ${this.advice()}`);
  }
}

/** A server sends a compressed copy in a file's place, and one in the public folder has the plain rules. */
export function failForCompressedCopy(root: string, publicDir: string): void {
  const copies = [".gz", ".br", ".zst"].map((ending) => join(publicDir, `robots.txt${ending}`));
  const copy = copies.find((path) => existsSync(path));
  if (copy)
    fail(`a server may send ${relative(root, copy)} in place of the compiled rules; delete it`);
}

export function failForOtherWriter(path: string): never {
  fail(
    `another plugin or a route writes ${path} too, so crawlers would not get the compiled rules; ` +
      `${ONE_WRITER}. For vite-plugin-sitemap, set \`generateRobotsTxt: false\``,
  );
}

export function failForRoute(file: string): never {
  fail(`${file} is a route for /robots.txt, so only one of the two would be served; ${ONE_WRITER}`);
}

/**
 * Whether a module is the route for /robots.txt in a framework that names routes by their files, such as
 * `pages/robots.txt.ts`, `routes/(group)/robots.txt/+server.js` or `routes/robots[.]txt.tsx`.
 */
export function isRoute(id: string, folders: readonly string[]): boolean {
  const route = /([^/]+)\/(?:\([^/]*\)\/)*\[?robots(?:\.|\[\.\])txt\]?(?:\.\w+|\/[^/]+)$/;
  const folder = route.exec(id.split("?")[0] ?? "")?.[1];
  return folder !== undefined && ["pages", "routes", ...folders].includes(folder);
}

/** Whether code has a table of routes with one for /robots.txt, as the server of React Router would. */
export function listsRoute(code: string): boolean {
  return /\bpath["']?\s*:\s*["'`]\/?robots\.txt["'`]/.test(code);
}
