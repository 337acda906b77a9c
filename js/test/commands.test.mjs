// One table of commands runs through the native `robots` and through `robots-dfa`.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const WASM = resolve("node_modules/.bin/robots-dfa");
const FILES = {
  "robots.txt":
    "User-agent: *\nContent-Signal: search=yes\nDisallow: /a\nDisallow: /*.pdf$\nAllow: /a/b\n",
  "ai.txt": "User-agent: GPTBot\nUser-agent: Titan\nDisallow: /\n",
  "é messy.txt":
    "User-agent: GPTBot\nAllow: /\nDisalow: /b\nDisallow: /b\nDisallow: admin\x1B\nNoindex: /c\n",
  "wide.txt": Buffer.from("\uFEFFUser-agent: *\r\nDisallow: /é\r\n", "utf16le"),
  "empty.txt": "",
  "map.xml.gz": gzipSync("<urlset><url><loc>https://e.example/é</loc></url></urlset>"),
};
const MANY_URLS = Array.from({ length: 30_000 }, (_, n) => `/a/${n}`).join("\n");

/** The words of a command, its exit code, and its standard input. */
const COMMANDS = [
  [["--version"], 0],
  [["lint", "--help"], 0],
  [["lint", "robots.txt"], 0],
  ...["text", "json", "github", "sarif"].map((it) => [["lint", "é messy.txt", "--format", it], 1]),
  [["lint", "--joined", "ai.txt", "é messy.txt", "--fail-on", "error"], 1],
  [["lint", "é messy.txt", "wide.txt", "--fix"], 1],
  [["lint", "-", "--dialect", "google"], 1, FILES["wide.txt"]],
  [["lint", "missing.txt", ".", "robots.txt/a", "empty.txt"], 2],
  [["lint", "robots.txt", "--fromat", "json"], 2],
  [["diff", "robots.txt", "robots.txt"], 0],
  [["diff", "robots.txt", "-", "--format", "json"], 1, FILES["ai.txt"]],
  [["diff", "--old", "ai.txt", "robots.txt", "--new", "robots.txt", "--agent", "ai-training"], 1],
  [["check", "robots.txt", "/a/b", "https://e.example/x.pdf", "//e/a", "--layout", "dfa"], 1],
  [["check", "robots.txt", "a/b"], 2],
  [["help"], 0],
  [["compile", "ai.txt", "robots.txt", "-o", "t", "--text", "link.txt"], 2],
  [["compile", "-", "robots.txt", "-o", "t", "--text", "link.txt"], 0, FILES["é messy.txt"]],
  [["compile", "--sites", "sites", "-o", "-"], 0],
  [["compile", "robots.txt", "-o", "sites/../robots.txt"], 2],
  [["build", "-", "-o", "src/site.js", "--text", "served.txt"], 0, FILES["robots.txt"]],
  [["lint", "link.txt", "--fix"], 1],
  [["check", "robots.txt", "--expect", "disallow"], 0, MANY_URLS],
  [["check", "wide.txt", "--sitemap", "map.xml.gz"], 1],
  [["check", "--joined", "ai.txt", "wide.txt", "--sitemap", "map.xml.gz"], 1],
  [["usage", "robots.txt"], 0, "FooBot\t/a\r\n/b"],
  [["explain", "robots.txt", "/a/b/é", "--agent", "Applebot"], 0],
  [["inspect", "robots.txt", "--layout", "dfa", "--dump"], 0],
  [["guard", "robots.txt", "--block", "seo", "--unlisted"], 0, "AhrefsBot\t/\nbingbot\t//a\n\t/a"],
  [["crawlers"], 0],
  [["crawlers", "ai.txt", "--named"], 0],
];

/** Runs in a fresh folder, and gives the files that it leaves too. */
function run(program, words, input = "") {
  const cwd = fs.mkdtempSync("commands-");
  for (const [name, content] of Object.entries(FILES))
    fs.writeFileSync(`${cwd}/${name}`, content, { mode: 0o640 });
  fs.mkdirSync(`${cwd}/sites`);
  fs.writeFileSync(`${cwd}/sites/e.example.txt`, FILES["robots.txt"]);
  fs.symlinkSync("é messy.txt", `${cwd}/link.txt`);
  if (process.getuid() === 0) fs.chownSync(`${cwd}/é messy.txt`, 1, 1);
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, input, encoding: "latin1" });
  const file = (name) => {
    const found = fs.lstatSync(`${cwd}/${name}`);
    return [name, found.mode, found.uid, found.isFile() && fs.readFileSync(`${cwd}/${name}`)];
  };
  return { status, stdout, stderr, files: fs.readdirSync(cwd, { recursive: true }).map(file) };
}

for (const [words, status, input] of COMMANDS) {
  test(`robots ${words.join(" ")}`, () => {
    const native = run(process.env.ROBOTS, words, input);
    assert.deepEqual(run(WASM, words, input), native);
    assert.equal(native.status, status, native.stderr);
  });
}

test("a file that is too big for the memory of wasm gets a clear error", () => {
  const words = ["--wasm-max-mem-pages=400", WASM, "lint", "-"];
  const { status, stderr } = run(process.execPath, words, "a\n".repeat(1 << 20));
  assert.deepEqual([status, /too big for the memory of wasm/.test(stderr)], [2, true], stderr);
});

test("an interrupt leaves no draft", async () => {
  fs.mkdirSync("interrupted");
  fs.writeFileSync("large.txt", `User-agent: *\n#${"a".repeat(15 << 20)}`);
  const args = ["compile", "large.txt", "-o", "interrupted/table", "--text", "interrupted/text"];
  const child = spawn(process.execPath, ["node_modules/robots-dfa/dist/cli.js", ...args], {
    stdio: "ignore",
  });
  const watcher = fs.watch("interrupted", () => child.kill("SIGINT") && watcher.close());
  await once(child, "exit");
  watcher.close();
  assert.deepEqual(fs.readdirSync("interrupted").sort(), ["table", "text"]);
});
