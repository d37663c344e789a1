// Checks the types of www/record/, and bundles it into dist/record.js and its worker.

import { root, run } from "../shell.js";

export async function bundleRecorder() {
  run("npx", "tsc", "--project", "www/record");
  const esbuild = await import("esbuild");
  await esbuild.build({
    absWorkingDir: root,
    bundle: true,
    chunkNames: "record-[hash]",
    entryPoints: {
      record: "www/record/node/index.ts",
      "record-worker": "www/record/node/worker.ts",
    },
    format: "esm",
    logLevel: "warning",
    outdir: "dist",
    // PGlite and the driver are installed beside the package, and load only when they are used.
    packages: "external",
    platform: "node",
    splitting: true,
    target: "node20",
  });
}
