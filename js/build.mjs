// Builds the wasm modules into dist/wasm, each with a loader for every kind of runtime, and one bundle for
// each entry point, because loading many modules slows a cold start. `npm run build` then adds the types.
import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import * as esbuild from "esbuild";

// The version stands in Cargo.toml, and is copied from there.
const version = readFileSync("../Cargo.toml", "utf8").match(/^version = "([\d.]+)"/m)?.[1];
if (version !== JSON.parse(readFileSync("package.json", "utf8")).version) {
  execSync(`npm version ${version} --no-git-tag-version`, { stdio: "ignore" });
}

const target = resolve("../target/wasm");
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/wasm", { recursive: true });
cpSync("../docs", "dist/docs", { recursive: true });

/** @type {(crate: string, name: string, ...flags: string[]) => void} */
function build(crate, name, ...flags) {
  const command = ["build", "--quiet", "--locked", "--release", "--target-dir", target];
  execFileSync("cargo", [...command, "-p", crate, ...flags], { cwd: "wasm", stdio: "inherit" });
  copyFileSync(`${target}/wasm32-unknown-unknown/release/${crate}.wasm`, `dist/wasm/${name}.wasm`);
}

/** @type {(options: esbuild.BuildOptions) => Promise<unknown>} */
function bundle(options) {
  return esbuild.build({
    bundle: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    external: ["node:*", "#*"],
    ...options,
  });
}

build("compiler", "command", "--features=command");
// Every Worker deploys the matcher, so it is built for the least size. "s" would be a fifth faster, and add 3 KB.
const levels = { matcher: "z", compiler: "s" };
for (const [name, level] of Object.entries(levels)) {
  build(name, name, `--config=profile.release.opt-level="${level}"`);
  const base64 = readFileSync(`dist/wasm/${name}.wasm`, "base64");
  const contents = `import { fromBase64 } from "./src/base64.ts";
    export default () => new WebAssembly.Module(fromBase64("${base64}"));`;
  /** @type {(path: string) => string} */
  const imported = (path) => `import module from "${path}";\nexport default () => module;\n`;
  // Edge runtimes can't compile wasm from bytes, and each of their bundlers has its own import.
  // Elsewhere the bytes are inline, so that they survive any bundler.
  writeFileSync(`dist/wasm/${name}.workerd.js`, imported(`./${name}.wasm`));
  writeFileSync(`dist/wasm/${name}.edge-light.js`, imported(`./${name}.wasm?module`));
  await bundle({ stdin: { contents, resolveDir: "." }, outfile: `dist/wasm/${name}.js` });
}
writeFileSync("dist/wasm/module.d.ts", "export default function load(): WebAssembly.Module;\n");

/** @type {esbuild.Plugin} */
const oneMatcher = {
  name: "one matcher",
  setup: (it) =>
    it.onResolve({ filter: /\/index\.js$/ }, () => ({ path: "robots-dfa", external: true })),
};
const entryPoints = ["index", "compile", "node", "vite", "cli"].map((it) => `src/${it}.ts`);
await bundle({ entryPoints, outdir: "dist", plugins: [oneMatcher] });

// Comments would add to every Worker's bundle. The first pass drops them, and the second lays the code out again.
const bare = await esbuild.transform(readFileSync("dist/index.js"), { minifyWhitespace: true });
writeFileSync("dist/index.edge.js", (await esbuild.transform(bare.code)).code);

// Where the matcher's bytes are inline, they join the entry point, so that a cold start loads one module less.
const alias = { "#matcher": "./dist/wasm/matcher.js" };
await bundle({ entryPoints: ["dist/index.edge.js"], outfile: "dist/index.js", alias });
rmSync(alias["#matcher"]);
