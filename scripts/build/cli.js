// Checks the types of www/cli/ against the package's own, and bundles it into dist/cli.js.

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
}
