// Compiles the crate, and leaves its glue and its inlined wasm in www/wasm/.

import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TARGET } from "../setup/rust.js";
import { fail, output, root, run } from "../shell.js";
import { pack } from "./pack.js";
import { shrink } from "./shrink.js";

const SHRINK_SCRIPT = new URL("shrink.js", import.meta.url);

/**
 * Compiles a crate of the workspace, and returns the path of its wasm.
 * @param {string} crate
 * @param {string[]} options for Cargo
 */
function compile(crate, ...options) {
  const command = ["build", "--locked", "--release", "-p", crate, "--target", TARGET, ...options];
  run("cargo", ...command);
  // With nothing left to do, Cargo only says where things are.
  const messages = output("cargo", ...command, "--message-format", "json")?.split("\n") ?? [];
  /** @type {string[]} */
  const files = messages.flatMap((message) => JSON.parse(message).filenames ?? []);
  return files.find((file) => file.endsWith(".wasm")) ?? fail(`Cargo built no wasm for ${crate}.`);
}

/**
 * Writes the crate's wasm and its JavaScript glue into a folder.
 * @param {string} folder
 * @param {string[]} cargoOptions
 */
export async function compileWasm(folder, ...cargoOptions) {
  const compiled = compile("compactify-wasm", ...cargoOptions);
  run("wasm-bindgen", "--target", "web", "--out-dir", folder, "--out-name", "compactify", compiled);
  const [file, shrunk] = [join(folder, "compactify_bg.wasm"), `${compiled}.shrunk`];
  // Binaryen takes a quarter of a minute, which a change to www/ alone should not cost.
  if (changedAt(shrunk) <= Math.max(changedAt(compiled), changedAt(SHRINK_SCRIPT))) {
    writeFileSync(shrunk, await shrink(readFileSync(file)));
  }
  copyFileSync(shrunk, file);
}

/** @param {string | URL} file */
function changedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export async function buildWasm() {
  const folder = join(root, "www", "wasm");
  await compileWasm(folder);
  // Inlined, the wasm is found from file://, from Node and through any bundler.
  const packed = await pack(readFileSync(join(folder, "compactify_bg.wasm")));
  writeFileSync(join(folder, "inlined.ts"), `export const packedWasm: string = "${packed}";\n`);
}
