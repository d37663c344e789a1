// Turns wasm into text that a script can hold. www/api/unpack.ts undoes it.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** `xz -1e`: the longest search in a dictionary of 1 MB, which is all that unpacking has to hold. */
const PRESET = 1 + 2 ** 31;

/**
 * Compressed first, because base64 would defeat a server's gzip. xz does a fifth better than that.
 * @param {Uint8Array} wasm
 */
export async function pack(wasm) {
  // Imported late: set-up may only just have installed it. Its wasm build runs on any platform.
  const { initModule, xzAsync } = await import("node-liblzma/wasm");
  const { default: instantiate } = await import("node-liblzma/wasm/liblzma.js");
  const file = createRequire(import.meta.url).resolve("node-liblzma/wasm/liblzma.wasm");
  await initModule(() => instantiate({ wasmBinary: readFileSync(file) }));
  return Buffer.from(await xzAsync(wasm, { preset: PRESET })).toString("base64");
}
