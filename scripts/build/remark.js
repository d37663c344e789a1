// Checks the types of www/remark/ against the package's own, and bundles it into dist/remark.js.

import { root, run } from "../shell.js";

export async function bundleRemark() {
  run("npx", "tsc", "--project", "www/remark");
  const esbuild = await import("esbuild");
  await esbuild.build({
    absWorkingDir: root,
    bundle: true,
    entryPoints: ["www/remark/index.ts"],
    format: "esm",
    logLevel: "warning",
    outfile: "dist/remark.js",
    packages: "external",
    platform: "node",
    target: "node20",
  });
}
