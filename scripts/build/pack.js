// Inlined, the wasm is found from file://, from Node and through any bundler. It is packed first,
// because base64 would defeat a server's gzip.

import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../shell.js";
import { runTool } from "./tools.js";

/** @typedef {"gzip" | "xz"} Packing each is undone by a file in www/api */

/**
 * @param {string} wasm its path
 * @param {Packing} packing
 */
export function pack(wasm, packing) {
  if (packing === "gzip") return gzipSync(readFileSync(wasm), { level: 9 });
  runTool("xz", wasm);
  return readFileSync(`${wasm}.xz`);
}

/**
 * Writes `inlined.ts` beside the wasm.
 * @param {string} wasm its path
 * @param {Packing} packing
 */
export function inline(wasm, packing) {
  const api = relative(dirname(wasm), join(root, "www", "api")).replaceAll(sep, posix.sep);
  const source = `import { unpack } from "${api}/unpack-${packing}.js";

export function unpackWasm(): Promise<ArrayBuffer> {
  return unpack("${pack(wasm, packing).toString("base64")}");
}
`;
  writeFileSync(join(dirname(wasm), "inlined.ts"), source);
}
