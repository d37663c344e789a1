// Copies the static site into site/.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";
import { PLAYGROUND_FILES } from "./playground.js";
import { SCRIPT_FILES } from "./scripts.js";

export const SITE_SOURCES = [
  "index.html",
  "workbench.html",
  "embed.html",
  "www/site.css",
  "playground/index.html",
  "playground/style.css",
];

/** They refer to each other by relative paths, so the site works under any prefix. */
export const SITE_FILES = [
  ...SITE_SOURCES,
  ...PLAYGROUND_FILES,
  ...[...SCRIPT_FILES, "NOTICES.txt"].map((file) => `dist/${file}`),
];

export function copySite() {
  const site = join(root, "site");
  rmSync(site, { recursive: true, force: true });
  for (const file of SITE_FILES) cpSync(join(root, file), join(site, file));
}
