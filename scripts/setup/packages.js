import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, root, say } from "../shell.js";

/** Installs the npm packages, unless those of the lock file are there already. */
export function setUpPackages() {
  // npm's own record of what it installed, so that a user's `npm install` counts too.
  const installed = packagesIn("node_modules/.package-lock.json");
  const isComplete = Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
  if (isComplete) return;

  say("Installing the npm packages");
  if (!attempt("npm", "ci", "--include=dev", "--ignore-scripts")) {
    fail("The npm packages could not be installed.", "npm ci");
  }
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>} by path; "" is the project
 */
function packagesIn(lockFile) {
  const path = join(root, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}
