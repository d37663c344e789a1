// Bundles www/ into dist/.

import { root } from "../shell.js";
import { minifiedStyles } from "./styles.js";

export async function bundle() {
  // Imported late: set-up may only just have installed it.
  const esbuild = await import("esbuild");
  /** @type {import("esbuild").BuildOptions} */
  const common = {
    absWorkingDir: root,
    bundle: true,
    minify: true,
    target: "es2022",
    // wasm-bindgen's glue mentions a URL that we never use; bundlers must not chase it.
    define: { "import.meta.url": "undefined" },
    plugins: [minifiedStyles],
    logLevel: "warning",
  };
  const worker = await esbuild.build({
    ...common,
    entryPoints: ["www/worker/main.ts"],
    write: false,
  });
  common.define = { ...common.define, WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) };
  await esbuild.build({
    ...common,
    entryPoints: ["www/index.ts", "www/elements.ts"],
    format: "esm",
    // Whoever bundles these will minify them, and until then a stack trace should be readable.
    minify: false,
    splitting: true,
    outdir: "dist",
  });
  await esbuild.build({
    ...common,
    entryPoints: ["www/script.ts"],
    format: "iife",
    globalName: "compactify",
    outfile: "dist/compactify.js",
  });
}
