// Copies the static site into site/.

import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** They refer to each other by relative paths, so the site works under any prefix. */
export const SITE_FILES = [
  "index.html",
  "embed.html",
  "www/site.css",
  "dist/compactify.js",
  "dist/compactify-encoders.js",
  "dist/essay.js",
  "dist/NOTICES.txt",
];

export function copySite() {
  const site = join(root, "site");
  rmSync(site, { recursive: true, force: true });
  const present = SITE_FILES.filter((file) => existsSync(join(root, file)));
  for (const file of present) cpSync(join(root, file), join(site, file));
}
