// What frameworks do with the output after Vite has written it.

import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, ResolvedConfig } from "vite";
import { fail, failForRoute, type Output } from "./output.js";

export interface Framework {
  /** The path at which the site is served. */
  readonly base: string;
  /** The folders whose files are routes, beside `pages` and `routes`. */
  readonly routeFolders: readonly string[];
  /** Whether the plugin follows the framework's own steps after Vite's. */
  readonly isFollowed: boolean;
}

/** Finds out what a build runs in. It fails unless it can tell which robots.txt that ships. */
export function frameworkOf(
  config: ResolvedConfig,
  isIntegration: boolean,
  output: Output,
): Framework {
  const { plugins, base } = config;
  const has = (name: RegExp) => plugins.some((plugin) => name.test(plugin.name));
  if (has(/^astro:/)) {
    if (isIntegration) return { base, routeFolders: [], isFollowed: true };
    fail("Astro writes its output after Vite; move robots() from `vite.plugins` to `integrations`");
  }
  if (has(/sveltekit/)) return followSvelteKit(config, output);
  if (has(/^(nuxt:|nitro:)/) || isCopiedLater(config))
    output.failAsUnsure("this build ships its public folder by itself");
  if (has(/^laravel$/) || isInsideWebRoot(config))
    output.failAsUnsure("Vite's output is only a part of the folder that is served");
  return { base, routeFolders: [], isFollowed: false };
}

function isCopiedLater({ build, publicDir, environments }: ResolvedConfig): boolean {
  const copies = environments.client?.build.copyPublicDir ?? build.copyPublicDir;
  return !build.ssr && !copies && publicDir !== "" && existsSync(join(publicDir, "robots.txt"));
}

/** Whether a folder between the project's and the output's has a robots.txt of its own. */
function isInsideWebRoot({ root, build }: ResolvedConfig): boolean {
  const inside = resolve(root) + sep;
  let folder = dirname(resolve(root, build.outDir));
  while (folder.startsWith(inside) && folder.length > inside.length) {
    if (existsSync(join(folder, "robots.txt"))) return true;
    folder = dirname(folder);
  }
  return false;
}

const UNKNOWN_KIT = "this version of SvelteKit is not one that the plugin knows";

/** What is used here of the public interface of SvelteKit's adapters. */
interface Builder {
  getClientDirectory(): string;
  writeClient(folder: string): unknown;
}

/** Gives SvelteKit's adapter the compiled file, and learns from it where that is shipped. */
function followSvelteKit({ plugins }: ResolvedConfig, output: Output): Framework {
  // These options are private. Version 2 has them under `kit`.
  const options = plugins.find(({ name }) => name === "vite-plugin-sveltekit-setup")?.api?.options;
  const kit = options?.kit ?? options ?? {};
  const { adapter, files, paths } = kit;
  if (typeof files?.routes !== "string" || typeof paths?.base !== "string")
    output.failAsUnsure(UNKNOWN_KIT);
  const framework = {
    base: `${paths.base}/`,
    routeFolders: [basename(files.routes)],
    isFollowed: true,
  };
  // With no adapter, nothing is shipped. The option is then `null` in version 2, and `undefined` in 3.
  if ("adapter" in kit && !adapter) return framework;
  if (typeof adapter?.adapt !== "function") output.failAsUnsure(UNKNOWN_KIT);

  const adapt = adapter.adapt.bind(adapter);
  adapter.adapt = (builder: Builder) => {
    // For a site with no client scripts, SvelteKit has copied the plain file in place of a build.
    output.write(builder.getClientDirectory());
    const writeClient = builder.writeClient.bind(builder);
    builder.writeClient = (folder) => {
      output.expectIn(resolve(folder));
      return writeClient(folder);
    };
    return adapt(builder);
  };
  return framework;
}

/** The hooks that make the plugin an Astro integration too. */
export function astroHooks(plugin: Plugin, output: Output, onSetup: () => void): object {
  let client: URL;
  const checker = {
    name: "robots-dfa:check",
    hooks: { "astro:build:done": ({ dir }: { dir: URL }) => output.readBack(fileURLToPath(dir)) },
  };
  return {
    "astro:config:setup": (astro: { updateConfig(config: object): void }) => {
      onSetup();
      // An integration that is added here runs after all those that the site lists.
      astro.updateConfig({ vite: { plugins: [plugin] }, integrations: [checker] });
    },
    "astro:config:done": (astro: { config: { build: { client: URL } } }) => {
      client = astro.config.build.client;
    },
    "astro:routes:resolved": (astro: { routes: { pattern: string; entrypoint: string }[] }) => {
      const route = astro.routes.find(({ pattern }) => pattern === "/robots.txt");
      if (route) failForRoute(route.entrypoint);
    },
    // For a server with no client scripts, Astro copies the plain file after Vite has finished.
    "astro:build:ssr": () => {
      if (existsSync(client)) output.write(fileURLToPath(client));
    },
  };
}
