// Makes the Vite plugin an Astro integration too. For a server with no client scripts, Astro copies the
// public folder after Vite has finished, which would bring back the plain robots.txt. The integration
// writes the joined file after that copy.

import { mkdirSync, writeFileSync } from "node:fs";
import type { Plugin, ResolvedConfig } from "vite";

/** `text` gives the robots.txt to serve. The plugin must pass each of Vite's configs to `check`. */
export function astroIntegration(plugin: Plugin, text: () => Uint8Array) {
  let clientFolder: URL | undefined;
  let isServer = false;
  return {
    check({ plugins, build }: ResolvedConfig): void {
      const isAstro = plugins.some(({ name }) => name.startsWith("astro:"));
      isServer ||= isAstro && Boolean(build.ssr) && !build.copyPublicDir;
      if (isServer && !clientFolder) {
        throw new Error(
          "robots-dfa: Astro would serve the plain robots.txt; move robots() from `vite.plugins` to `integrations`",
        );
      }
    },
    hooks: {
      "astro:config:setup": (astro: { updateConfig(config: object): void }) =>
        astro.updateConfig({ vite: { plugins: [plugin] } }),
      "astro:config:done": (astro: { config: { build: { client: URL } } }) => {
        clientFolder = astro.config.build.client;
      },
      "astro:build:ssr": () => {
        if (!clientFolder || !isServer) return;
        mkdirSync(clientFolder, { recursive: true });
        writeFileSync(new URL("robots.txt", clientFolder), text());
      },
    },
  };
}
