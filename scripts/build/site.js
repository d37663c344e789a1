// Copies the static site into site/.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** They refer to each other by relative paths, so the site works under any prefix. */
export const SITE_FILES = [
  "index.html",
  "embed.html",
  "www/site.css",
  "dist/compactify.js",
  "dist/compactify-encoders.js",
  "dist/NOTICES.txt",
];

export function copySite() {
  const site = join(root, "site");
  rmSync(site, { recursive: true, force: true });
  for (const file of SITE_FILES) cpSync(join(root, file), join(site, file));
}
