// Skips a stage of the build whose inputs are as they were when it last ran.

import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../shell.js";

/** @param {string[]} paths files and folders, from the root */
export function hashOf(paths) {
  const hash = createHash("sha256");
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (!statSync(full).isDirectory()) hash.update(path).update(readFileSync(full));
    else for (const name of readdirSync(full).sort()) add(join(path, name));
  };
  paths.forEach(add);
  return hash.digest("hex");
}

/**
 * Paths from the root, and whatever else decides the outputs.
 * @typedef {{ inputs: string[], outputs: string[], variant: string }} Stage
 */

/**
 * @param {string} name
 * @param {Stage} stage
 * @param {() => Promise<void>} make
 */
export async function unlessUpToDate(name, { inputs, outputs, variant }, make) {
  const file = join(root, "node_modules", ".cache", "compactify", name);
  const before = `${variant} ${hashOf(inputs)}`;
  const stamp = () => `${before} ${hashOf(outputs)}`;
  const isThere = [file, ...outputs.map((path) => join(root, path))].every(existsSync);
  if (isThere && readFileSync(file, "utf8") === stamp()) return;
  rmSync(file, { force: true });
  await make();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, stamp());
}

/**
 * Copies the outputs from `folder` if they were made from the same inputs, and else keeps them there.
 * @param {string} folder
 * @param {Stage} stage
 * @param {() => Promise<void>} make
 */
export async function unlessKept(folder, { inputs, outputs, variant }, make) {
  const [file, stamp] = [join(folder, "stamp"), `${variant} ${hashOf(inputs)}`];
  if (existsSync(file) && readFileSync(file, "utf8") === stamp) return copy(outputs, folder, root);
  await make();
  rmSync(file, { force: true });
  copy(outputs, root, folder);
  writeFileSync(file, stamp);
}

/**
 * @param {string[]} paths
 * @param {string} from
 * @param {string} to
 */
function copy(paths, from, to) {
  for (const path of paths) {
    rmSync(join(to, path), { recursive: true, force: true });
    cpSync(join(from, path), join(to, path), { recursive: true });
  }
}
