// The plugin in real frameworks. Astro and SvelteKit start from the files that docs/site.md gives.
// On Node 20 those two have their older majors, and the other frameworks are not installed.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, dirname, resolve } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

const RULES = "User-agent: *\nDisallow: /cart\n";
const IMPORT = 'import robots from "robots-dfa/vite";';
const OURS = 'robots({ block: ["ai-training"] })';
const ROUTE = 'export const GET = () => new Response("User-agent: *");';

const isCurrent = !process.version.startsWith("v20.");

const sectionOf = (heading) =>
  readFileSync("site.md", "utf8")
    .split("\n## ")
    .find((it) => it.startsWith(heading));

function filesUnder(heading) {
  const blocks = sectionOf(heading).matchAll(/Save this as\s`([^`]+)`:\n\n```\w+\n(.*?)```/gs);
  return Object.fromEntries([...blocks].map(([, path, code]) => [path, code]));
}

/**
 * Runs commands in a new project, and gives all that they printed. It throws that if one fails. A file whose
 * content is `undefined` is left out.
 */
function run(root, files, ...commands) {
  rmSync(root, { recursive: true, force: true });
  for (const [path, content] of Object.entries({
    "package.json": '{ "type": "module" }',
    ...files,
  })) {
    if (content === undefined) continue;
    mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    writeFileSync(`${root}/${path}`, content);
  }
  return commands
    .map((command) => {
      const { status, stdout, stderr } = spawnSync(command, {
        env: { ...process.env, PATH: resolve("node_modules/.bin") + delimiter + process.env.PATH },
        shell: true,
        cwd: root,
        encoding: "utf8",
      });
      if (status !== 0) throw new Error(stdout + stderr);
      return stdout + stderr;
    })
    .join("");
}

function assertIsJoined(path) {
  const bytes = readFileSync(path);
  const text = path.endsWith(".gz") ? gunzipSync(bytes) : bytes;
  assert.match(`${text}`, /^(# Generated[^\n]*\n)?User-agent: GPTBot.*Disallow: \/cart\n$/s);
}

/** Starts a built server, whose /cart is rendered on demand and whose /about is prerendered. */
async function assertGuards(t, entry) {
  const free = createServer().listen(0, "127.0.0.1");
  await once(free, "listening");
  const env = { ...process.env, HOST: "127.0.0.1", PORT: free.address().port };
  await new Promise((done) => free.close(done));
  const server = spawn(process.execPath, [entry], { env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill("SIGKILL"));
  await once(server.stdout, "data");
  const ask = (path, agent) =>
    fetch(`http://127.0.0.1:${env.PORT}${path}`, { headers: { "User-Agent": agent } });
  assert.match(await (await ask("/robots.txt", "GPTBot")).text(), /^User-agent: GPTBot/);
  assert.equal((await ask("/cart", "bingbot/2.0")).status, 403);
  const page = await ask("/cart", "Mozilla/5.0");
  assert.deepEqual([page.status, page.headers.get("Content-Signal")], [200, "ai-train=no"]);
  assert.match(await (await ask("/about", "Mozilla/5.0")).text(), /About/);
}

const astro = {
  ...filesUnder("With Astro"),
  "public/robots.txt": RULES,
  "src/pages/cart.astro": "<p>Cart</p>",
  "src/pages/about.astro": "---\nexport const prerender = true;\n---\n<p>About</p>",
};

const staticAstro = (settings) => ({
  ...astro,
  "astro.config.mjs": `import robots from "robots-dfa/vite"; import robotsTxt from "astro-robots-txt";
    import compressor from "astro-compressor";
    const ours = robots({ block: ["ai-training"] });
    export default { site: "https://e.example", ${settings} };`,
});

test("Astro's recipe guards a server, and a static site ships the joined file", async (t) => {
  assert.doesNotMatch(run("astro", astro, "astro build"), /warn/i);
  await assertGuards(t, "astro/dist/server/entry.mjs");
  assert.doesNotMatch(
    run("static-astro", staticAstro("integrations: [ours]"), "astro build"),
    /warn/i,
  );
  assertIsJoined("static-astro/dist/robots.txt");
  assert.equal(existsSync("static-astro/dist/client"), false);
});

test("Astro's build fails for a route, another writer, or the plugin in the wrong place", () => {
  const route = { "src/pages/robots.txt.ts": ROUTE };
  for (const [files, message] of [
    [{ ...astro, ...route }, /robots.txt.ts is a route/],
    [{ ...staticAstro("integrations: [ours]"), ...route }, /robots.txt.ts is a route/],
    [staticAstro("integrations: [ours, robotsTxt()]"), /another plugin or a route writes/],
    [staticAstro("integrations: [robotsTxt(), ours]"), /another plugin or a route writes/],
    [staticAstro("vite: { plugins: [ours] }"), /to `integrations`/],
  ]) {
    assert.throws(() => run("broken-astro", files, "astro build"), message);
  }
});

const recipe = filesUnder("With SvelteKit");

/** The recipe with another adapter, or with more plugins. SvelteKit 2 has its options in a file of their own. */
function svelteConfig(adapter, imports = "", plugins = "") {
  const config = recipe["vite.config.js"]
    .replace("adapter-node", `adapter-${adapter}`)
    .replace("robots({", `${plugins}robots({`);
  if (isCurrent) return { ...recipe, "vite.config.js": imports + config };
  return {
    "src/hooks.server.js": recipe["src/hooks.server.js"].replace("$app/env", "$app/environment"),
    "vite.config.js": imports + config.replace("{ adapter: adapter() }", ""),
    "svelte.config.js": `import adapter from "@sveltejs/adapter-${adapter}"; export default { kit: { adapter: adapter() } };`,
  };
}
const svelte = {
  ...svelteConfig("node"),
  "static/robots.txt": RULES,
  "src/app.html":
    "<html><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>",
  "src/routes/cart/+page.svelte": "<p>Cart</p>",
  "src/routes/about/+page.svelte": "<p>About</p>",
  "src/routes/about/+page.js": "export const prerender = true;",
};
const staticSvelte = {
  ...svelte,
  ...svelteConfig("static"),
  "static/docs/robots.txt": "Only the file at the root counts.",
  "src/routes/+layout.js": "export const prerender = true; export const csr = false;",
};

test("SvelteKit's recipe guards a server, and a site with no scripts ships the joined file", async (t) => {
  assert.doesNotMatch(run("svelte", svelte, "vite build"), /warn|robots-dfa|served from/i);
  await assertGuards(t, "svelte/build/index.js");
  run("static-svelte", staticSvelte, "vite build");
  assertIsJoined("static-svelte/build/robots.txt");
});

test("SvelteKit's build fails for a route, or a writer in the adapter's folder", () => {
  const sitemap = ['import sitemap from "vite-plugin-sitemap";', 'sitemap({ outDir: "build" }), '];
  const late = [
    'import { writeFileSync } from "node:fs";',
    '{ name: "late", buildApp: { order: "post", handler: async () => writeFileSync("build/robots.txt", "") } }, ',
  ];
  for (const [files, message] of [
    [{ ...svelte, "src/routes/(seo)/robots.txt/+server.js": ROUTE }, /\+server.js is a route/],
    [
      { ...staticSvelte, ...svelteConfig("static", ...(isCurrent ? late : sitemap)) },
      /writes .*build\/robots.txt too/,
    ],
  ]) {
    assert.throws(() => run("broken-svelte", files, "vite build"), message);
  }
});

test("SvelteKit builds with no adapter, and keeps the error of another plugin", () => {
  const config = svelte["vite.config.js"].replace("{ adapter: adapter() }", "");
  run(
    "no-adapter",
    { ...svelte, "vite.config.js": config, "svelte.config.js": undefined },
    "vite build",
  );
  if (!isCurrent) return;
  // Version 2.5.4 of this plugin fails in SvelteKit 3, with or without ours.
  const imports = 'import { compression } from "vite-plugin-compression2";';
  const files = { ...svelte, ...svelteConfig("node", imports, "compression(), ") };
  assert.throws(() => run("broken-svelte", files, "vite build"), /Compression failed/);
});

test("the compressed copies that a framework makes have the compiled rules", () => {
  const integrations = 'integrations: [ours, compressor({ fileExtensions: [".txt"] })]';
  run("compressed-astro", staticAstro(integrations), "astro build");
  assertIsJoined("compressed-astro/dist/robots.txt.gz");
  const precompressed = (code) => code.replace("adapter()", "adapter({ precompress: true })");
  const files = Object.entries(staticSvelte).map(([path, code]) => [path, precompressed(code)]);
  run("compressed-svelte", Object.fromEntries(files), "vite build");
  assertIsJoined("compressed-svelte/build/robots.txt.gz");
});

const scriptUnder = (heading) => sectionOf(heading).match(/scripts\.build='(.*?)'/s)[1];

test("the recipe for any framework fails unless the written file ships", () => {
  const script = scriptUnder("With any framework");
  const rules = { "rules.txt": RULES, "public/robots.txt": undefined };
  const config = staticSvelte["vite.config.js"].replace(/robots\(\{.*\}\)/, "");
  const kit = {
    ...staticSvelte,
    ...rules,
    "vite.config.js": config,
    "src/hooks.server.js": undefined,
  };
  const forKit = script.replaceAll("dist/", "build/");
  assert.throws(() => run("any-svelte", kit, forKit), /User-agent: .*GPTBot.*now allowed: \//s);
  run("any-svelte", kit, forKit.replaceAll("public/", "static/"));
  assertIsJoined("any-svelte/build/robots.txt");

  const site = (settings) => ({
    ...staticAstro(settings),
    ...rules,
    "src/middleware.js": undefined,
  });
  const forAstro = script.replace("vite build", "astro build");
  const overwritten = site("integrations: [robotsTxt()]");
  assert.throws(() => run("any-astro", overwritten, forAstro), /now allowed: \/cart/);
  const tooEarly = forAstro.replaceAll("public/", "dist/");
  assert.throws(() => run("any-astro", site(""), tooEarly), /cannot read dist\/robots.txt/);
  run("any-astro", site(""), forAstro);
  assertIsJoined("any-astro/dist/robots.txt");
});

test("the last step for the plugin sees a writer that the plugin can't", () => {
  const script = scriptUnder("With Vite");
  const site = (plugin) => ({
    "index.html": "<p>Hello</p>",
    "public/robots.txt": RULES,
    "vite.config.js": `${IMPORT} import { cpSync } from "node:fs";
      export default { plugins: [${OURS}, ${plugin}] };`,
  });
  run("last-step", site(""), script);
  const late = `{ name: "late", enforce: "post", closeBundle: { order: "post", sequential: true,
    handler: () => cpSync("public", "dist", { recursive: true }) } }`;
  assert.throws(() => run("last-step", site(late), script), /GPTBot.*now allowed: \//s);
});

/** Each has its files given the list of plugins, its command, and the robots.txt that it then serves. */
const UNSURE = {
  Nuxt: {
    files: (ours) => ({
      "app.vue": "<template><p>Hello</p></template>",
      "nuxt.config.js": `${IMPORT} export default { vite: { plugins: [${ours}] } };`,
    }),
    command: "nuxt build",
    served: ".output/public/robots.txt",
  },
  VitePress: {
    files: (ours) => ({
      "index.md": "# Hello",
      ".vitepress/config.js": `${IMPORT} export default { vite: { plugins: [${ours}] } };`,
    }),
    command: "vitepress build",
    served: ".vitepress/dist/robots.txt",
  },
  Laravel: {
    files: (ours) => ({
      "resources/app.js": "console.log(1);",
      "vite.config.js": `${IMPORT} import laravel from "laravel-vite-plugin";
        export default { plugins: [laravel(["resources/app.js"]), ${ours.replace("{", '{ files: ["public/robots.txt"],')}] };`,
    }),
    command: "vite build",
    served: "public/robots.txt",
  },
};

for (const [name, { files, command, served }] of Object.entries(UNSURE)) {
  test(`${name}'s build fails with a command that works`, { skip: !isCurrent }, () => {
    let advice;
    assert.throws(
      () => run(name, { ...files(OURS), "public/robots.txt": RULES }, command),
      ({ message }) => {
        advice = message.match(/npx (robots-dfa build .*robots.txt)/)?.[1];
        return advice !== undefined;
      },
    );
    run(name, { ...files(""), "rules.txt": RULES }, advice, command);
    assertIsJoined(`${name}/${served}`);
  });
}

test("React Router ships the joined file, and fails for a route of any name", {
  skip: !isCurrent,
}, () => {
  const site = (routes, config) => ({
    "package.json":
      '{ "type": "module", "dependencies": { "@react-router/node": "*", "isbot": "*" } }',
    "public/robots.txt": RULES,
    "vite.config.js": `${IMPORT} import { reactRouter } from "@react-router/dev/vite";
      export default { plugins: [reactRouter(), ${OURS}] };`,
    "react-router.config.js": `export default { ${config} };`,
    "app/root.jsx": "export default () => <html lang='en'><body>Hello</body></html>;",
    "app/routes.js": `export default [${routes}];`,
    "app/seo.js": 'export const loader = () => new Response("User-agent: *\\nDisallow: /route");',
  });
  run("router", site("", "prerender: true"), "react-router build");
  assertIsJoined("router/build/client/robots.txt");
  for (const config of ['prerender: ["/robots.txt"]', ""]) {
    const files = site('{ path: "robots.txt", file: "seo.js" }', config);
    assert.throws(() => run("router", files, "react-router build"), /is a route for \/robots.txt/);
  }
});
