// The Vite plugin. It compiles a site's robots.txt at build time, as `guard!` does for Rust.

/// <reference path="../virtual.d.ts" preserve="true" />

import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Connect, Plugin, ResolvedConfig } from "vite";
import { type Compiler, OWN_NAMES, textOf } from "./compiler.js";
import { loadCommand } from "./host.js";
import { type Guard, loadGuard } from "./index.js";
import { middleware } from "./node.js";
import type { Options } from "./options.js";
import { advice } from "./vite/advice.js";
import { astroHooks, type Framework, frameworkOf } from "./vite/frameworks.js";
import {
  fail,
  failForCompressedCopy,
  failForOtherWriter,
  failForRoute,
  isRoute,
  listsRoute,
  Output,
} from "./vite/output.js";
import { pathsOf, read, type SourceOptions } from "./vite/sources.js";

/** The options of a guard, under the names that they have everywhere. */
export interface PluginOptions extends Omit<Options, "agent" | "aliases">, SourceOptions {
  /** The only kinds and names of crawlers that are refused, beside those of `block`. */
  readonly enforce?: readonly string[] | undefined;
  /** Kinds and names of crawlers that always pass, beside link previews. A name here beats a kind in `block`. */
  readonly exempt?: readonly string[] | undefined;
  /** Patterns of the paths that anyone may fetch. */
  readonly open?: readonly string[] | undefined;
  /** Holds robots that no list knows to the rules of `*`. Webhooks and monitors look like such robots. */
  readonly unlisted?: boolean | undefined;
  /** By default, an error fails the build and any other lint is a warning. */
  readonly lints?: "allow" | "warn" | "deny" | undefined;
}

const ID = "virtual:robots-dfa";
const RESOLVED_ID = `\0${ID}`;

let command: Compiler | undefined;

/**
 * Gives the guard as `virtual:robots-dfa`, writes the robots.txt to serve, and guards `vite dev` and
 * `vite preview`. The build fails if anything else writes or serves that file, or if the plugin
 * can't confirm what is shipped.
 */
export default function robots({
  files,
  text,
  ...options
}: PluginOptions = {}): Plugin & { hooks: object } {
  let config: ResolvedConfig;
  let paths: string[];
  let afterEdit: (() => void) | undefined;
  let compiled: { site: Guard; text: Uint8Array } | undefined;
  let framework: Framework | undefined;
  let isIntegration = false;
  let isGuardImported = false;
  let hasWarnedOfBase = false;
  /** The environments whose build has written its output, and has not been closed yet. */
  const written = new Set<object>();
  const output = new Output(
    () => compile().text,
    () => advice({ files, text, ...options }, config),
  );

  function compile(warn = config.logger.warn) {
    if (compiled) return compiled;
    const sources = read({ files, text }, config);
    if (sources.length === 0 && !options.block?.length)
      fail("`files` is empty, and there is no `block` or `text` to make a robots.txt of");
    command ??= loadCommand();
    const [table = new Uint8Array(), joined = table, ...warnings] = command.call(
      "guard",
      { ...options, [OWN_NAMES]: ["files", "text"] },
      ...sources,
    );
    for (const warning of warnings) warn(textOf(warning));
    compiled = { site: loadGuard(table), text: joined };
    return compiled;
  }

  /** While the files have an error, this throws, and Vite shows the error in place of every page. */
  const guard: Connect.NextHandleFunction = (request, response, next) =>
    middleware(compile().site)(request, response, next);

  const plugin: Plugin = {
    name: "robots-dfa",
    // Its output hooks must come after those of other plugins, wherever the site lists it.
    enforce: "post",
    // One instance sees the builds of all environments, and so knows every folder at the end.
    sharedDuringBuild: true,
    configResolved(resolved) {
      config = resolved;
      paths = pathsOf({ files }, config);
      if (config.environments === undefined)
        output.failAsUnsure("this Vite is older than version 6");
      if (config.command === "build" && !config.build.lib)
        framework = frameworkOf(config, isIntegration, output);
    },
    buildStart() {
      if (config.command !== "build") return;
      for (const path of paths) this.addWatchFile(path);
      if (!framework) return;
      if (config.publicDir) failForCompressedCopy(config.root, config.publicDir);
      compile((message) => this.warn(message));
    },
    watchChange(path) {
      if (!paths.includes(resolve(path))) return;
      compiled = undefined;
      afterEdit?.();
    },
    resolveId: (id) => (id === ID ? RESOLVED_ID : undefined),
    load(id) {
      if (id !== RESOLVED_ID) return;
      isGuardImported = true;
      const { table } = compile((message) => this.warn(message)).site;
      return `import { loadGuard } from "robots-dfa";\nexport default loadGuard("${Buffer.from(table).toString("base64")}");\n`;
    },
    generateBundle: {
      // Vite drops the assets of a server's build before this, though it may copy the public folder there.
      order: "post",
      handler({ dir }, bundle, isWrite) {
        const { consumer, build } = this.environment.config;
        if (!framework || build.lib) return;
        const { base, routeFolders, isFollowed } = framework;
        const route = [...this.getModuleIds()].find((id) => isRoute(id, routeFolders));
        if (route) failForRoute(relative(config.root, route));
        const hasRoute = Object.values(bundle).some(
          (it) => it.type === "chunk" && listsRoute(it.code),
        );
        if (hasRoute && !isFollowed && consumer !== "client")
          failForRoute("one of the server's routes");
        if ("robots.txt" in bundle) failForOtherWriter("robots.txt");

        // A relative base, or the address of a CDN, says nothing about where the pages are served.
        if (/^\/[^/]/.test(base) && !hasWarnedOfBase) {
          hasWarnedOfBase = true;
          this.warn(
            `the site is served from ${base}, but crawlers read only /robots.txt at the root of a host`,
          );
        }
        if (consumer !== "client" && !build.copyPublicDir) return;
        this.emitFile({ type: "asset", fileName: "robots.txt", source: compile().text });
        // Astro moves its folders, and has them read back in a hook of its own.
        if (isWrite && dir && !isIntegration) output.expectIn(dir);
      },
    },
    writeBundle: {
      order: "post",
      sequential: true,
      handler() {
        written.add(this.environment);
      },
    },
    closeBundle: {
      order: "post",
      sequential: true,
      handler(error) {
        // A build that fails while it makes its output is closed without an `error`. To fail here too
        // would hide the cause.
        if (written.delete(this.environment) && !error && framework) output.readAllBack();
      },
    },
    buildApp: {
      order: "post",
      async handler({ environments }) {
        // Without a framework, Vite builds only after this hook.
        if (!framework || !Object.values(environments).some((it) => it.isBuilt)) return;
        output.readAllBack();
        const isOnlyServedByGuard =
          isGuardImported && !existsSync(join(config.publicDir, "robots.txt"));
        if (output.isEmpty && !framework.isFollowed && !isOnlyServedByGuard)
          output.failAsUnsure("this build has no output for the client");
      },
    },
    configureServer: {
      order: "pre",
      handler({ watcher, environments, middlewares }) {
        afterEdit = () => {
          try {
            compile();
          } catch (error) {
            config.logger.error((error as Error).message);
          }
          for (const environment of Object.values(environments)) {
            const module = environment.moduleGraph.getModuleById(RESOLVED_ID);
            if (module) void environment.reloadModule(module);
          }
        };
        afterEdit();
        watcher.add(paths);
        middlewares.use(guard);
      },
    },
    configurePreviewServer: {
      order: "pre",
      handler: ({ middlewares }) => void middlewares.use(guard),
    },
  };
  const hooks = astroHooks(plugin, output, () => {
    isIntegration = true;
  });
  return { ...plugin, hooks };
}
