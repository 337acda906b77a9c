// The plugin, in real Vite.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import robots from "robots-dfa/vite";
import { build, createLogger, createServer, preview } from "vite";
import { compression } from "vite-plugin-compression2";
import robotsTxtPlugin from "vite-plugin-robots-txt";
import sitemapPlugin from "vite-plugin-sitemap";

const RULES = "User-agent: *\nDisallow: /cart\n";

function project(root, rules, options) {
  mkdirSync(`${root}/public`, { recursive: true });
  writeFileSync(`${root}/index.html`, "<p>page</p>");
  writeFileSync(`${root}/server.js`, 'export { default } from "virtual:robots-dfa";');
  writeFileSync(`${root}/staging.txt`, "User-agent: *\nDisallow: /\n");
  if (rules !== undefined) writeFileSync(`${root}/public/robots.txt`, rules);
  const said = [];
  const say = (message) => said.push(message);
  const customLogger = { ...createLogger("silent"), warn: say, error: say };
  const served = () => readFileSync(`${root}/dist/robots.txt`, "utf8");
  return {
    config: { root, configFile: false, customLogger, plugins: [robots(options)] },
    said,
    served,
  };
}

test("a static build has the joined file in place of the plain one", async () => {
  const { config, said, served } = project("static", RULES, { block: ["ai-training"] });
  await build(config);
  assert.ok(served().startsWith("User-agent: GPTBot\n") && served().endsWith(RULES));
  assert.deepEqual(said, []);
});

test("staging is another `files`, and a site with no rules has none", async () => {
  const staging = project("staging", RULES, { files: ["staging.txt"] });
  const bare = project("bare", undefined, { block: ["CCBot"], files: [] });
  await build(staging.config);
  await build(bare.config);
  assert.equal(staging.served(), "User-agent: *\nDisallow: /\n");
  assert.match(bare.served(), /^User-agent: CCBot\n/);
});

test("the virtual module is the guard", async () => {
  const { config } = project("server", RULES);
  await build({
    ...config,
    build: { ssr: "server.js", rollupOptions: { output: { entryFileNames: "server.mjs" } } },
  });
  const { default: site } = await import(resolve("server/dist/server.mjs"));
  assert.equal(
    site.decide("GPTBot", "/cart").message,
    "GPTBot at /cart: public/robots.txt:2: Disallow: /cart",
  );
});

test("lints are Vite's errors and warnings, and a wrong option or a missing file fails", async () => {
  const typo = "User-agent: *\nDisallow: admin\n";
  await assert.rejects(build(project("error", typo).config), /public\/robots.txt:2:11/);
  const { config, said } = project("warning", typo, { lints: "warn" });
  await build(config);
  assert.match(said.join(), /unmatchable-pattern/);
  await assert.rejects(build(project("kind", RULES, { block: ["ai"] }).config), /ai-training/);
  await assert.rejects(
    build(project("option", RULES, { blok: [] }).config),
    /the options are files, text, (?!.*(agent|aliases)).*exempt/,
  );
  await assert.rejects(build(project("missing").config), /robots.txt/);
});

test("the dev server guards, and follows edits", async (t) => {
  t.mock.method(console, "log", () => {});
  const { config } = project("dev", RULES);
  const server = await (
    await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  t.after(() => server.close());
  const status = async (path) =>
    (
      await fetch(new URL(path, server.resolvedUrls.local[0]), {
        headers: { "User-Agent": "GPTBot" },
      })
    ).status;
  const action = async () =>
    (await server.ssrLoadModule("/server.js")).default.decide("GPTBot", "/").action;
  assert.deepEqual([await status("/cart"), await status("/"), await action()], [403, 200, "pass"]);
  for (const [rule, expected] of [
    ["typo", 500],
    ["/", 403],
  ]) {
    for (let tries = 0; (await status("/")) !== expected; tries += 1) {
      assert.ok(tries < 300, `the edit to ${rule} went unseen`);
      writeFileSync("dev/public/robots.txt", `User-agent: *\nDisallow: ${rule}\n`);
      await setTimeout(200);
    }
  }
  assert.equal(await action(), "refuse");
});

test("a watching build follows edits", async (t) => {
  const { config, served } = project("watch", RULES, { block: ["CCBot"] });
  const watcher = await build({ ...config, build: { watch: {} } });
  t.after(() => watcher.close());
  const built = [];
  watcher.on("event", ({ code }) => code === "END" && built.push(served()));
  for (let tries = 0; !built.at(-1)?.endsWith("/new\n"); tries += 1) {
    assert.ok(tries < 300, "the edit went unseen");
    if (built.length) writeFileSync("watch/public/robots.txt", "User-agent: *\nDisallow: /new\n");
    await setTimeout(200);
  }
  assert.ok(built[0].endsWith(RULES));
  assert.match(built.at(-1), /^User-agent: CCBot\n/);
});

test("`text` is one more file, and needs no other", async () => {
  const text = "Sitemap: https://e.example/sitemap.xml";
  for (const [root, rules, expected] of [
    ["text", RULES, `${RULES}\n${text}`],
    ["only-text", undefined, text],
  ]) {
    const { config, served, said } = project(root, rules, { text });
    await build(config);
    assert.deepEqual([served(), said], [expected, []]);
  }
  await assert.rejects(
    build(project("no-text", RULES, { text: ["a"] }).config),
    /`text` takes a string/,
  );
});

test("a file that is missing or misplaced fails the build, with `block` too", async () => {
  const block = ["CCBot"];
  await assert.rejects(build(project("none", undefined, { block }).config), /`files: \[\]`/);
  await assert.rejects(
    build(project("empty", undefined, { files: [] }).config),
    /`files` is empty/,
  );
  for (const text of [undefined, "Sitemap: https://e.example/s"]) {
    const misplaced = project("misplaced", undefined, { block, text });
    writeFileSync("misplaced/robots.txt", RULES);
    await assert.rejects(build(misplaced.config), /and robots.txt is not read/);
    const { config } = project("private", RULES, { block, text });
    await assert.rejects(
      build({ ...config, publicDir: false }),
      /and public\/robots.txt is not read/,
    );
  }
  const { config } = project("uncopied", RULES, { block });
  await assert.rejects(build({ ...config, build: { copyPublicDir: false } }), /by itself/);
});

test("another plugin that writes the file fails the build, in either order", async () => {
  const emitting = (hook, order) => ({
    name: "emitting",
    [hook]: {
      order,
      handler() {
        this.emitFile({ type: "asset", fileName: "robots.txt", source: RULES });
      },
    },
  });
  const late = {
    name: "late",
    closeBundle: { order: "post", handler: () => writeFileSync("rival/dist/robots.txt", RULES) },
  };
  const sitemap = (options) =>
    sitemapPlugin({ outDir: resolve("rival/dist"), hostname: "https://e.example", ...options });
  const ours = () => project("rival", RULES, { block: ["CCBot"] });
  for (const rival of [
    sitemap(),
    robotsTxtPlugin(),
    emitting("buildStart"),
    emitting("generateBundle", "post"),
    late,
  ]) {
    for (const place of ["push", "unshift"]) {
      const { config } = ours();
      config.plugins[place](rival);
      await assert.rejects(
        build(config),
        /another plugin or a route writes .*as `text`/,
        `${rival.name} ${place}`,
      );
    }
  }
  const { config, served } = ours();
  await build({ ...config, plugins: [...config.plugins, sitemap({ generateRobotsTxt: false })] });
  assert.match(served(), /^User-agent: CCBot/);
});

test("a compressed copy in the public folder fails the build, and one that the build makes is new", async () => {
  const block = ["ai-training"];
  for (const ending of ["gz", "br", "zst"]) {
    const { config } = project(`copy-${ending}`, RULES, { block });
    writeFileSync(`copy-${ending}/public/robots.txt.${ending}`, "");
    await assert.rejects(build(config), new RegExp(`public/robots.txt.${ending} .* delete it`));
  }
  for (const place of ["push", "unshift"]) {
    const { config, served } = project("compressed", RULES, { block });
    config.plugins[place](compression({ include: /\.txt$/ }));
    await build(config);
    assert.match(served(), /^User-agent: GPTBot/);
    assert.equal(`${gunzipSync(readFileSync("compressed/dist/robots.txt.gz"))}`, served());
  }
});

test("a build that has failed keeps its own error", async () => {
  for (const hook of ["buildEnd", "renderStart", "generateBundle", "writeBundle", "closeBundle"]) {
    const { config } = project("failing", RULES, { block: ["CCBot"] });
    const handler = () => assert.fail("its own cause");
    config.plugins.push({ name: "failing", enforce: "post", [hook]: { order: "post", handler } });
    await assert.rejects(build(config), /its own cause/, hook);
  }
});

test("a base gets a warning, and a library gets no file", async () => {
  const { config, said } = project("base", RULES);
  await build({ ...config, base: "/docs/" });
  assert.match(said.join(), /served from \/docs\/, but crawlers read only/);
  for (const base of ["./", "https://cdn.example/assets/"]) {
    const { config, said } = project("base", RULES);
    await build({ ...config, base });
    assert.deepEqual(said, []);
  }
  const library = project("library", undefined, { files: [], block: ["CCBot"] });
  await build({
    ...library.config,
    build: { lib: { entry: "server.js", formats: ["es"], fileName: "guard" } },
  });
  assert.deepEqual(
    readdirSync("library/dist").filter((it) => !it.startsWith("guard.")),
    [],
  );
});

test("the preview server guards", async (t) => {
  t.mock.method(console, "log", () => {});
  await build(project("preview", RULES).config);
  const server = await preview({
    ...project("preview", RULES).config,
    preview: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  const ask = (path) =>
    fetch(server.resolvedUrls.local[0] + path, { headers: { "User-Agent": "GPTBot" } });
  assert.deepEqual([(await ask("cart")).status, (await ask("")).status], [403, 200]);
});

test("a name in `exempt` takes a crawler out of a blocked kind", async () => {
  const { config, served, said } = project("exempt", RULES, {
    block: ["ai-training"],
    exempt: ["Amazonbot"],
  });
  await build(config);
  assert.deepEqual([/GPTBot/.test(served()), /Amazonbot/.test(served()), said], [true, false, []]);
});

test("a build that the plugin can't follow fails, with a command that has the user's options", async () => {
  const options = {
    block: ["ai-training", "FooBot"],
    exempt: [],
    open: ["/it's*"],
    unlisted: true,
    families: false,
    sourceLimit: 9000,
    lints: "warn",
  };
  const sure = project("sure", RULES, { ...options, text: "Sitemap: https://e.example/s" });
  await build(sure.config);
  const kit = { name: "vite-plugin-sveltekit-setup", api: { settings: {} } };
  for (const [plugins, outDir, message] of [
    [[kit], "dist", /version of SvelteKit/],
    [[], "public/build", /only a part of the folder/],
  ]) {
    const { config } = project("unsure", RULES, { ...options, text: "" });
    const failure = await build({
      ...config,
      plugins: [...config.plugins, ...plugins],
      build: { outDir },
    }).catch((error) => error);
    assert.match(failure.message, message);
    writeFileSync("rules.txt", RULES);
    writeFileSync("more-rules.txt", "Sitemap: https://e.example/s");
    execSync(failure.message.replace(/.*npx /s, "node_modules/.bin/"));
    const written = readFileSync("unsure/public/robots.txt", "utf8");
    assert.equal(written.replace(/^# Generated.*\n/, ""), sure.served());
  }
});

test("that command has the flag of each declared switch that is not at its default", async () => {
  const help = `${execSync("node_modules/.bin/robots-dfa build --help")}`;
  // A guard always has `explain` and `usage`.
  const flags = [...help.matchAll(/^ +--(?!explain|usage)(no-)?([a-z]+)(?: {2}|$)/gm)];
  assert.ok(flags.length >= 4);
  for (const [, negation = "", name] of flags) {
    for (const value of [true, false]) {
      const { config } = project("switches", RULES, { [name]: value });
      const { message } = await build({ ...config, build: { outDir: "public/build" } }).catch(
        (it) => it,
      );
      const expected = value === !negation ? ` --${negation}${name}` : "";
      assert.equal(message.match(/ build rules.txt(.*) -o /)[1], expected);
    }
  }
});
