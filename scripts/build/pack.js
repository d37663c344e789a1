// Inlined, the wasm is found from file://, from Node and through any bundler. It is packed first,
// because base64 would defeat a server's gzip.

import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../shell.js";
import { splitStreams } from "./streams.js";
import { runTool } from "./tools.js";

/**
 * The text of a module that exports `unpackWasm`, to stand beside the wasm. gzip is quicker to pack
 * and to unpack, and xz is smaller even with its decoder.
 * @param {string} wasm its path
 * @param {"gzip" | "xz"} packing
 */
export function inlined(wasm, packing) {
  const { bytes, key } = splitStreams(readFileSync(wasm));
  const packed = packing === "gzip" ? gzipSync(bytes, { level: 9 }) : xz(bytes, `${wasm}.streams`);
  const api = relative(dirname(wasm), join(root, "www", "api")).replaceAll(sep, posix.sep);
  return `import { joinStreams } from "${api}/streams.js";
import { unpack } from "${api}/unpack-${packing}.js";

export async function unpackWasm(): Promise<Uint8Array<ArrayBuffer>> {
  return joinStreams(await unpack("${packed.toString("base64")}"), ${JSON.stringify(key)});
}
`;
}

/**
 * @param {Buffer} bytes
 * @param {string} file where to put them for the tool
 */
function xz(bytes, file) {
  writeFileSync(file, bytes);
  runTool("xz", file);
  return readFileSync(`${file}.xz`);
}
