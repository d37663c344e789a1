// Compiles the crate, and leaves its glue and its inlined wasm in www/wasm/.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root, run } from "../shell.js";

/**
 * Writes the crate's wasm and its JavaScript glue into a folder.
 * @param {string} folder
 * @param {string[]} cargoOptions
 */
export function compileWasm(folder, ...cargoOptions) {
  const options = ["--target", "web", "--mode", "no-install", "--no-pack", "--out-dir", folder];
  run("wasm-pack", "--quiet", "build", "crate", ...options, "--", "--locked", ...cargoOptions);
}

export async function buildWasm() {
  const folder = join(root, "www", "wasm");
  compileWasm(folder);
  // Inlined, the wasm is found from file://, from Node and through any bundler. It is
  // compressed first, because base64 would defeat a server's gzip.
  const wasm = gzipSync(readFileSync(join(folder, "compactify_bg.wasm")), { level: 9 });
  writeFileSync(
    join(folder, "inlined.ts"),
    `export const gzippedWasm: string = "${wasm.toString("base64")}";\n`,
  );
}
