// Bundles www/ into dist/.

import { readFileSync } from "node:fs";
import { join } from "node:path";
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
  /** @param {string} entry @param {string} name @param {import("esbuild").BuildOptions} more */
  const classic = (entry, name, more) =>
    esbuild.build({
      ...common,
      entryPoints: [entry],
      outfile: `dist/${name}`,
      format: "iife",
      ...more,
    });
  await classic("www/script.ts", "compactify.js", {
    globalName: "compactify",
    // A function can tell its own text, which a figure needs to save itself as one file.
    banner: { js: "var compactify=(function compactifyScript(){" },
    footer: { js: "return compactify})();" },
  });
  await classic("www/share/encoders/index.ts", "compactify-encoders.js", {
    globalName: "compactifyEncoders",
  });

  const script = readFileSync(join(root, "dist", "compactify.js"), "utf8");
  await esbuild.build({
    ...common,
    entryPoints: ["www/index.ts", "www/elements.ts"],
    define: { ...common.define, SCRIPT_SOURCE: JSON.stringify(script) },
    format: "esm",
    // Whoever bundles these will minify them, and until then a stack trace should be readable.
    minify: false,
    splitting: true,
    outdir: "dist",
  });
}
