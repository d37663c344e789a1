// Compiles the Rust into a WebAssembly module, with its JavaScript glue.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { TARGET } from "../setup/rust.js";
import { root, run } from "../shell.js";
import { shrink } from "./shrink.js";
import { hashOf } from "./stamp.js";
import { runTool, targetFolder } from "./tools.js";

const IMPORT_HASH = /(?<=__wbg_\w+_)[0-9a-f]{16}/g;

/** @typedef {"release" | "quick"} Profile of Cargo.toml */

/**
 * Returns the path of the module.
 * @param {{ features: string, folder: string, isTimed: boolean }} script
 * @param {Profile} profile
 * @param {() => Promise<void>} [beforeShrinking]
 */
export async function compileWasm({ features, folder, isTimed }, profile, beforeShrinking) {
  const isRelease = profile === "release";
  const settings = [anonymousPaths()];
  if (isRelease && !isTimed) {
    const built = ["compactify-engine", "compactify-wasm", "oorandom"];
    settings.push(...built.map((name) => `profile.release.package.${name}.opt-level="z"`));
  }
  run(
    "cargo",
    ...["build", "--quiet", "--locked", "--package=compactify-wasm"],
    ...[`--target=${TARGET}`, `--profile=${profile}`],
    ...features.split(",").map((feature) => `--features=compactify-web/${feature}`),
    ...settings.flatMap((setting) => ["--config", setting]),
  );
  runTool("bindgen", join(targetFolder, TARGET, profile, "compactify_wasm.wasm"), folder);
  const wasm = resolve(root, folder, "compactify_bg.wasm");
  await beforeShrinking?.();
  if (isRelease) {
    numberImports([wasm, resolve(root, folder, "compactify.js")]);
    await shrinkInPlace(wasm, isTimed);
  }
  return wasm;
}

/**
 * Each import's name ends in a hash, which no packer can shorten. A number of the same length tells
 * them apart as well.
 * @param {string[]} files the module and its glue
 */
function numberImports(files) {
  /** @type {Map<string, string>} */
  const numbers = new Map();
  for (const file of files) {
    const text = readFileSync(file, "latin1").replace(IMPORT_HASH, (hash) => {
      if (!numbers.has(hash)) numbers.set(hash, `${numbers.size}`.padStart(hash.length, "0"));
      return `${numbers.get(hash)}`;
    });
    writeFileSync(file, text, "latin1");
  }
}

/** A panic names its source file, whose path would ship the builder's home folder. */
function anonymousPaths() {
  const home = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  return `target.${TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${home}=cargo`])}`;
}

/**
 * Keeps each result: Binaryen takes a quarter of a minute, and most changes spare some module.
 * @param {string} wasm
 * @param {boolean} isTimed
 */
async function shrinkInPlace(wasm, isTimed) {
  const bytes = readFileSync(wasm);
  const shrinker = hashOf([
    "scripts/build/shrink.js",
    "scripts/build/panics.js",
    "package-lock.json",
  ]);
  const key = createHash("sha256").update(bytes).update(`${shrinker} ${isTimed}`).digest("hex");
  const kept = join(targetFolder, "shrunk", `${key}.wasm`);
  if (!existsSync(kept)) {
    mkdirSync(dirname(kept), { recursive: true });
    writeFileSync(kept, await shrink(bytes, isTimed));
  }
  copyFileSync(kept, wasm);
}
