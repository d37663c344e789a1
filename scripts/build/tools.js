// The Rust programs in scripts/.

import { join, resolve } from "node:path";
import { root, run } from "../shell.js";

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** @typedef {"bindgen" | "xz"} Tool */

/** @param {Tool} tool */
export function compileTool(tool) {
  run("cargo", "build", "--quiet", "--locked", "--profile=tool", `--package=compactify-${tool}`);
}

/**
 * @param {Tool} tool
 * @param {string[]} args
 */
export function runTool(tool, ...args) {
  compileTool(tool);
  run(join(targetFolder, "tool", `compactify-${tool}`), ...args);
}
