// Turns the crate and www/ into dist/.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { setUpPackages } from "./setup/packages.js";
import { setUpRust } from "./setup/rust.js";
import { root, run, say } from "./shell.js";

export async function build() {
  setUpPackages();
  setUpRust();
  say("Compiling the Rust core to WebAssembly");
  buildWasm();
  say("Bundling dist/");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundle();
  declareTypes();
}

/**
 * Writes the crate's wasm and its JavaScript glue into a folder.
 * @param {string} folder
 * @param {string[]} cargoOptions
 */
export function compileWasm(folder, ...cargoOptions) {
  const options = ["--target", "web", "--mode", "no-install", "--no-pack", "--out-dir", folder];
  run("wasm-pack", "--quiet", "build", "crate", ...options, "--", "--locked", ...cargoOptions);
}

function buildWasm() {
  const folder = join(root, "www", "wasm");
  compileWasm(folder);
  // Inlined, the wasm is found from file://, from Node and through any bundler. It is
  // compressed first, because base64 would defeat a server's gzip.
  const wasm = gzipSync(readFileSync(join(folder, "compactify_bg.wasm")), { level: 9 });
  writeFileSync(
    join(folder, "inlined.ts"),
    `export const gzippedWasm: string = "${wasm.toString("base64")}";\n`,
  );
}

async function bundle() {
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
    loader: { ".css": "text" },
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

function declareTypes() {
  run("npx", "tsc", "--project", "www");
  const generated = readFileSync(join(root, "www", "wasm", "compactify.d.ts"), "utf8");
  // The generated classes have Symbol.dispose, which a user's own settings need not know.
  const reference = '/// <reference lib="esnext.disposable" />\n';
  writeFileSync(join(root, "dist", "types", "wasm", "compactify.d.ts"), reference + generated);
}
