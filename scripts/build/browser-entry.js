// Writes dist/elements.browser.js, which bundlers take for `compactify/elements` in a browser.
//
// dist/elements.js awaits the elements only where there is a DOM, so that a server can import it.
// But Vite before version 7 refuses a top-level await, and Rollup's chunks can deadlock on one.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

const GUARDED_IMPORT = /^if \(typeof customElements .*\) await import\((".+")\);$/m;

export function writeBrowserEntry() {
  const entry = readFileSync(join(root, "dist", "elements.js"), "utf8");
  const path = join(root, "dist", "elements.browser.js");
  writeFileSync(path, entry.replace(GUARDED_IMPORT, "import $1;"));
}
