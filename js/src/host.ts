// Lends Node's files and streams to the command. robots-cli/src/host/node.rs calls these by name.

import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import { Compiler } from "./compiler.js";

type Reply = Uint8Array | string | number | boolean | undefined;

const idOf = (file: fs.BigIntStats) => (file.isFile() ? `${file.dev}:${file.ino}` : "");

const functions: Record<string, (text: string, bytes: Buffer) => Reply> = {
  open: (path) => fs.openSync(path, "r"),
  close: (file) => void fs.closeSync(+file),
  read(file, length) {
    const buffer = Buffer.allocUnsafe(Number(length.toString()));
    return buffer.subarray(0, fs.readSync(+file, buffer));
  },
  write: (file, bytes) => fs.writeSync(+file, bytes),
  kind(path) {
    const found = fs.existsSync(path) ? fs.statSync(path) : fs.lstatSync(path);
    if (found.isSymbolicLink()) return "broken link";
    return found.isFile() ? "file" : found.isDirectory() ? "folder" : "special";
  },
  isReadOnly: (path) => (fs.statSync(path).mode & 0o222) === 0,
  list: (folder) => fs.readdirSync(folder).join("\0"),
  createFolder: (path) => void fs.mkdirSync(path, { recursive: true }),
  canonicalize: (path) => fs.realpathSync.native(path),
  readLink: (path) => fs.readlinkSync(path),
  remove: (path) => void fs.unlinkSync(path),
  rename: (from, to) => void fs.renameSync(from, to.toString()),
  fileId: (path) => idOf(fs.statSync(path, { bigint: true })),
  streamId: (stream) => idOf(fs.fstatSync(+stream, { bigint: true })),
  /** Makes an empty file beside `target`, with its owner and its mode. */
  createDraft(target) {
    // A listener puts a signal off until the command has ended, so that no draft is left behind.
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      if (process.listenerCount(signal) === 0)
        process.once(signal, () => process.kill(process.pid, signal));
    }
    const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
    const old = fs.statSync(target, { throwIfNoEntry: false });
    fs.writeFileSync(draft, "", { flag: "wx" });
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
    else if (old && process.getgroups?.().includes(old.gid)) fs.chownSync(draft, -1, old.gid);
    if (old) fs.chmodSync(draft, old.mode);
    return draft;
  },
  fill: (path, bytes) => void fs.writeFileSync(path, bytes, { flush: true }),
  isTerminal: (stream) => isatty(+stream),
  hasColors: (stream) => isatty(+stream) && process.stderr.hasColors?.() === true,
  panic(message) {
    throw new Error(`this is a bug in robots-dfa: ${message}`);
  },
};

/** The first byte of a reply says which of these it is. */
const DONE = 0;
const FAILED = 1;
const BROKEN_PIPE = 2;

function answer(name: string, text: string, bytes: Buffer): [number, Reply] {
  for (;;) {
    try {
      return [DONE, functions[name]?.(text, bytes)];
    } catch (cause) {
      const error = cause as NodeJS.ErrnoException;
      if (error.code === undefined) throw error;
      if (error.code === "EOF") return [DONE, ""];
      if (error.code !== "EAGAIN")
        return [error.code === "EPIPE" ? BROKEN_PIPE : FAILED, describe(error)];
      // A pipe that was inherited may not block, and wasm can't wait for an event.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** An error in the words that the native command has for it. */
function describe({ errno, code, message }: NodeJS.ErrnoException): string {
  const known = code === "EISDIR" ? "is a directory" : getSystemErrorMap().get(errno ?? 0)?.[1];
  if (!known || errno === undefined) return message;
  return `${known.charAt(0).toUpperCase()}${known.slice(1)} (os error ${-errno})`;
}

function imports(memory: () => ArrayBuffer): WebAssembly.Imports {
  let reply = Buffer.alloc(0);
  // An address of 2 GiB or more arrives as a negative number.
  const view = (at = 0, length = 0) => Buffer.from(memory(), at >>> 0, length >>> 0);
  const call = (...args: number[]) => {
    const nth = (n: number) => view(args[2 * n], args[2 * n + 1]);
    const [outcome, result = ""] = answer(nth(0).toString(), nth(1).toString(), nth(2));
    const bytes = typeof result === "object" ? result : Buffer.from(`${result}`);
    reply = Buffer.concat([Buffer.of(outcome), bytes]);
    return reply.length;
  };
  return { host: { call, take_reply: (at: number) => reply.copy(view(at, reply.length)) } };
}

/** The module that has the lints and the commands of `robots`. */
export function loadCommand(): Compiler {
  const wasm = fs.readFileSync(new URL("wasm/command.wasm", import.meta.url));
  return new Compiler(new WebAssembly.Module(wasm), imports);
}
