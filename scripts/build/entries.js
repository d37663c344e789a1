// Writes the two files that package.json offers for `compactify/elements`, beside dist/elements.js.
//
// That one runs anywhere, because it awaits the elements only where there is a DOM. But Vite before
// version 7 refuses a top-level await, and Rollup's chunks can deadlock on one.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

const GUARDED_IMPORT = /^if \(typeof customElements .*\) await import\((".+")\);$/m;

export function writeEntries() {
  const dist = join(root, "dist");
  const entry = readFileSync(join(dist, "elements.js"), "utf8");
  writeFileSync(join(dist, "elements.browser.js"), entry.replace(GUARDED_IMPORT, "import $1;"));
  writeFileSync(join(dist, "elements.server.js"), "// A server has no elements.\nexport {};\n");
}
