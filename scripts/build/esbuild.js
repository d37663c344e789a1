// The settings that all bundles share.

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "../shell.js";
import { BROWSER_TARGETS } from "./browsers.js";
import { FULL_SCRIPT } from "./scripts.js";
import { hashOf } from "./stamp.js";
import { minifiedStyles } from "./styles.js";

/**
 * @typedef {import("./scripts.js").Script} Script
 * @typedef {import("esbuild").BuildOptions} Options
 */

/**
 * Bundles on top of the WebAssembly module of `script`.
 * @param {Script} script
 * @param {Options} options
 */
export async function bundleWith(script, options) {
  // Imported late: set-up may only just have installed it.
  const esbuild = await import("esbuild");
  return esbuild.build({
    absWorkingDir: root,
    bundle: true,
    target: ["es2022", ...BROWSER_TARGETS],
    logLevel: "warning",
    ...options,
    define: {
      IS_LIGHT: `${!script.isTimed}`,
      BUILD_ID: JSON.stringify(hashOf([FULL_SCRIPT.folder]).slice(0, 12)),
      ...options.define,
    },
    plugins: [minifiedStyles, unusedPakoLeftOut, moduleOf(script), ...(options.plugins ?? [])],
  });
}

/**
 * pako does not declare that it has no side effects, so a light script would carry it for nothing.
 * @type {import("esbuild").Plugin}
 */
const unusedPakoLeftOut = {
  name: "unused-pako-left-out",
  setup({ onResolve }) {
    const path = fileURLToPath(import.meta.resolve("pako"));
    onResolve({ filter: /^pako$/ }, () => ({ path, sideEffects: false }));
  },
};

/**
 * The source imports the full script's module, which has all the types.
 * @param {Script} script
 * @returns {import("esbuild").Plugin}
 */
function moduleOf({ folder }) {
  return {
    name: "module-of-script",
    setup({ onResolve }) {
      onResolve({ filter: /\/wasm\/compactify\.js$/ }, () => ({
        path: resolve(root, folder, "compactify.js"),
      }));
      onResolve({ filter: /\/wasm\/inlined\.js$/ }, () => ({
        path: resolve(root, folder, "inlined.ts"),
      }));
    },
  };
}

/**
 * An entry point that only imports these files of www/.
 * @param {string[]} files
 * @returns {Options}
 */
export function importing(...files) {
  const contents = files.map((file) => `import "./${file}";`).join("\n");
  return { stdin: { contents, resolveDir: join(root, "www") } };
}

/**
 * The definition that puts in the text of the worker, whose URL would fail from file://.
 * @param {Script} script
 */
export async function workerOf(script) {
  const entryPoints = ["www/worker/main.ts"];
  // Only what is timed has jobs of its own.
  const built =
    script.isTimed && (await bundleWith(script, { entryPoints, minify: true, write: false }));
  return { WORKER_SOURCE: JSON.stringify(built ? built.outputFiles?.[0]?.text : "") };
}
