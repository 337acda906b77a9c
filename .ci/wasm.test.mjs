// Runs the `wasm` probe, so that its size is that of a module that answers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const bytes = readFileSync(process.argv[2]);
const { allows, memory } = (await WebAssembly.instantiate(bytes)).instance.exports;
const free = memory.grow(1) * 65536;

function ask(name, url) {
  new TextEncoder().encodeInto(name + url, new Uint8Array(memory.buffer, free));
  return allows(free, name.length, free + name.length, url.length) === 1;
}

assert.equal(ask("Googlebot", "https://github.com/rust-lang/rust"), true);
assert.equal(ask("Googlebot", "https://github.com/rust-lang/rust/pulse"), false);
assert.equal(ask("FooBot", "/rust-lang/rust"), false);
console.log(`a wasm module of ${bytes.length} bytes answered as expected`);
