// Runs the crawler in QEMU, and is the modem at the other end of its serial port. src/board/modem.rs
// describes the commands. Every name and port leads to one server on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { text } from "node:stream/consumers";

const FLASH = { start: 240 << 10, length: 16 << 10 };
const [NOT_YET, FAILED] = [254, 255];

export const erasedFlash = () => Buffer.alloc(FLASH.length, 0xff);

/**
 * Powers the board up until it goes to sleep. Only its flash outlasts that.
 * @type {(board: { program: string, flash: Buffer, now: number, port: number }) =>
 *   Promise<{ flash: Buffer, output: string, sleepsFor: number }>}
 */
export async function wake({ program, flash, now, port }) {
  const folder = mkdtempSync(`${tmpdir()}/board-`);
  writeFileSync(`${folder}/flash`, flash);
  const serial = createServer().listen(`${folder}/serial`);
  await once(serial, "listening");
  const flags = `-M microbit -display none -nic none -serial unix:serial -qmp unix:qmp,server=on,wait=off
    -semihosting-config enable=on,target=native -device loader,file=flash,addr=${FLASH.start},force-raw=on`;
  const qemu = spawn("qemu-system-arm", [...flags.split(/\s+/), "-kernel", program], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 120_000,
  });
  try {
    const output = text(qemu.stdout);
    const stopped = output.then((it) => Promise.reject(new Error(`the board stopped:\n${it}`)));
    const asleep = once(serial, "connection").then(([line]) => modem(line, now, port));
    const sleepsFor = await Promise.race([asleep, stopped]);
    const commands = [
      { execute: "qmp_capabilities" },
      {
        execute: "memsave",
        arguments: { val: FLASH.start, size: FLASH.length, filename: "flash" },
      },
      { execute: "quit" },
    ];
    const control = connect(`${folder}/qmp`).on("error", () => {});
    control.resume().write(commands.map((it) => JSON.stringify(it)).join("\n"));
    return { output: await output, flash: readFileSync(`${folder}/flash`), sleepsFor };
  } finally {
    qemu.kill();
    serial.close();
    rmSync(folder, { recursive: true });
  }
}

/**
 * Answers commands, and resolves with the seconds for which the board asks to be switched off.
 * @type {(line: import("node:net").Socket, now: number, port: number) => Promise<number>}
 */
function modem(line, now, port) {
  let [socket, input] = [undefined, Buffer.alloc(0)];
  return new Promise((resolve) => {
    /** @type {Record<string, (data: Buffer) => Uint8Array | number | void>} */
    const commands = {
      T: () => new Uint8Array(Uint32Array.of(now).buffer),
      N: () => Uint8Array.of(127, 0, 0, 1),
      C() {
        socket?.destroy();
        socket = connect(port, "127.0.0.1").on("error", () => {});
      },
      W: (data) => void socket.write(data),
      R([most]) {
        if (most === 0) return;
        const bytes = socket.read(Math.min(most, socket.readableLength) || undefined);
        return bytes ?? (socket.errored ? FAILED : socket.readableEnded ? 0 : NOT_YET);
      },
      S(data) {
        socket?.destroy();
        resolve(data.readUInt32LE());
      },
    };
    line
      .on("error", () => {})
      .on("data", (chunk) => {
        input = Buffer.concat([input, chunk]);
        if (input.length < 2 || input.length < 2 + input[1]) return;
        const reply = commands[String.fromCharCode(input[0])](input.subarray(2)) ?? 0;
        input = Buffer.alloc(0);
        line.write(Uint8Array.from(typeof reply === "number" ? [reply] : [reply.length, ...reply]));
      });
  });
}
