import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, root, say } from "../shell.js";

/** Installs the npm packages, unless they were installed from the present lock file. */
export function setUpPackages() {
  const lock = readFileSync(join(root, "package-lock.json"), "utf8");
  const receipt = join(root, "node_modules", ".installed-lock");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === lock) return;

  say("Installing the npm packages");
  if (!attempt("npm", "ci", "--include=dev", "--ignore-scripts")) {
    fail("The npm packages could not be installed.", "npm ci");
  }
  writeFileSync(receipt, lock);
}
