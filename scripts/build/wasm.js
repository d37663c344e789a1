// Compiles the crate, and leaves its glue and its inlined wasm in www/wasm/.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { TARGET } from "../setup/rust.js";
import { root, run } from "../shell.js";
import { shrink } from "./shrink.js";

/**
 * Writes the crate's wasm and its JavaScript glue into a folder.
 * @param {string} folder
 * @param {string[]} cargoOptions
 */
export async function compileWasm(folder, ...cargoOptions) {
  const options = ["--target", "web", "--mode", "no-install", "--no-pack"];
  options.push("--out-dir", folder, "--out-name", "compactify");
  options.push("--", "--locked", "--config", anonymousPaths(), ...cargoOptions);
  run("wasm-pack", "--quiet", "build", "crate/wasm", ...options);
  await shrinkInPlace(join(folder, "compactify_bg.wasm"));
}

/** A panic names its source file, whose path would ship the builder's home folder. */
function anonymousPaths() {
  const home = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  return `target.${TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${home}=cargo`])}`;
}

/**
 * Keeps each result: Binaryen takes a quarter of a minute, which a change to www/ should not cost.
 * @param {string} file
 */
async function shrinkInPlace(file) {
  const hash = createHash("sha256");
  for (const input of [
    file,
    join(root, "scripts/build/shrink.js"),
    join(root, "package-lock.json"),
  ]) {
    hash.update(readFileSync(input));
  }
  const kept = join(root, "target", "shrunk", `${hash.digest("hex")}.wasm`);
  if (!existsSync(kept)) {
    mkdirSync(dirname(kept), { recursive: true });
    writeFileSync(kept, await shrink(readFileSync(file)));
  }
  copyFileSync(kept, file);
}

export async function buildWasm() {
  const folder = join(root, "www", "wasm");
  await compileWasm(folder);
  // Inlined, the wasm is found from file://, from Node and through any bundler.
  // It is packed first, because base64 would defeat a server's gzip. xz does a fifth better.
  const wasm = join(folder, "compactify_bg.wasm");
  run("cargo", "run", "--quiet", "--locked", "--package", "compactify-xz", "--", wasm);
  const packed = readFileSync(`${wasm}.xz`, "base64");
  writeFileSync(join(folder, "inlined.ts"), `export const packedWasm: string = "${packed}";\n`);
}
