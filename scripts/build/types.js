// Checks the types of www/, and writes their declarations into dist/types/.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../shell.js";

export function declareTypes() {
  run("npx", "tsc", "--project", "www");
  const generated = readFileSync(join(root, "www", "wasm", "compactify.d.ts"), "utf8");
  // These mention WebAssembly and Symbol.dispose, which a user's own settings need not know.
  const reference = '/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n';
  writeFileSync(join(root, "dist", "types", "wasm", "compactify.d.ts"), reference + generated);
}
