// Checks the types of www/cli/ against the package's own, and bundles it into dist/cli.js.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { root, run } from "../shell.js";

export async function bundleCli() {
  run("npx", "tsc", "--project", "www/cli");
  const esbuild = await import("esbuild");
  await esbuild.build({
    absWorkingDir: root,
    bundle: true,
    entryPoints: ["www/cli/main.ts"],
    // The command imports the package by name, and so holds no second copy of the wasm.
    external: ["compactify", "compactify/record"],
    format: "esm",
    logLevel: "warning",
    outfile: "dist/cli.js",
    platform: "node",
    target: "node20",
  });
  writePrunes();
}

/** For `--algorithm my.js`. It reads only pointers, so the rows are blanked, and pack to nothing. */
function writePrunes() {
  const [BLCKSZ, PD_LOWER] = [8192, 12];
  const [from, to] = [join(root, "recordings", "prunes"), join(root, "dist", "prunes")];
  mkdirSync(to);
  for (const file of readdirSync(from)) {
    const pages = gunzipSync(readFileSync(join(from, file)));
    for (let start = 0; start < pages.length; start += BLCKSZ) {
      pages.fill(0, start + pages.readUInt16LE(start + PD_LOWER), start + BLCKSZ);
    }
    writeFileSync(join(to, file), gzipSync(pages, { level: 9 }));
  }
}
