// The two ways to get a browser: from Debian as root, and otherwise from its makers.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { attempt, say, which } from "../shell.js";
import { cache } from "./cache.js";

const downloads = join(cache, "browser");

/**
 * @param {string[]} debianPackages
 * @param {string[]} builds the same programs, as `@puppeteer/browsers` names them
 */
export function installBrowser(debianPackages, builds) {
  if (which("apt-get") && process.getuid?.() === 0) {
    say(`Installing ${debianPackages.join(" and ")} with apt-get`);
    attempt("apt-get", "update", "-qq");
    if (attempt("apt-get", "install", "-qq", "-y", ...debianPackages)) return;
  }
  say(`Downloading ${builds.join(" and ")} into ${downloads}`);
  for (const build of builds) {
    attempt("npx", "--no", "--", "browsers", "install", build, "--path", downloads);
  }
}

/**
 * The path of a downloaded program with one of these names.
 * @param {string[]} names
 */
export function downloaded(...names) {
  if (!existsSync(downloads)) return undefined;
  const file = readdirSync(downloads, { recursive: true, withFileTypes: true }).find(
    (entry) => entry.isFile() && names.includes(entry.name),
  );
  return file && join(file.parentPath, file.name);
}
