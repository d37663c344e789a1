import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.js";

/**
 * Names every file: `cargo fmt` would miss the modules that the lists' macros declare.
 * @param {string[]} options
 */
export function rustfmt(...options) {
  const files = ["crate", "scripts"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".rs"))
      .map((file) => join(folder, file)),
  );
  run("rustfmt", "--edition=2024", ...options, ...files);
}
