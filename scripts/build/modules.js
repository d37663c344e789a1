// Bundles the ES modules that package.json exports. They are not minified: whoever bundles them
// will do that, and until then a stack trace should be readable.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";
import { bundleWith, workerOf } from "./esbuild.js";
import { FULL_SCRIPT, LIGHT_SCRIPTS, SCRIPTS } from "./scripts.js";

/** What `module-loader.ts` imports on first use, by its name in dist/. All entries share these. */
const LAZY = {
  "elements.browser": "entries/elements.browser",
  encoders: "share/encoders/index",
  "script-texts": "entries/script-texts",
};

/** @param {string[]} figures each has a folder in www/elements, and gets an entry */
export async function bundleModules(figures) {
  /** @param {string} figure */
  const entryOf = (figure) => [`element-${figure}`, `element:${figure}`];
  const texts = SCRIPTS.map(({ file }) => [file, readFileSync(join(root, "dist", file), "utf8")]);
  const isLight = (/** @type {string} */ name) =>
    LIGHT_SCRIPTS.some(({ figure }) => figure === name);

  await bundleWith(FULL_SCRIPT, {
    entryPoints: {
      index: "www/index.ts",
      elements: "www/entries/elements.ts",
      "elements.server": "www/entries/elements.server.ts",
      ...Object.fromEntries(Object.entries(LAZY).map(([name, file]) => [name, `www/${file}.ts`])),
      ...Object.fromEntries(figures.filter((figure) => !isLight(figure)).map(entryOf)),
    },
    outdir: "dist",
    format: "esm",
    splitting: true,
    define: {
      // As a string: esbuild would make an object a module that every entry imports.
      SCRIPT_TEXTS: JSON.stringify(JSON.stringify(Object.fromEntries(texts))),
      ...(await workerOf(FULL_SCRIPT)),
    },
    plugins: [elementEntries],
  });
  for (const script of LIGHT_SCRIPTS) {
    await bundleWith(script, {
      entryPoints: Object.fromEntries([entryOf(`${script.figure}`)]),
      outdir: "dist",
      format: "esm",
      define: await workerOf(script),
      plugins: [elementEntries, sharedLazyModules],
    });
  }
}

/** @type {import("esbuild").Plugin} `element:NAME` defines that one element */
const elementEntries = {
  name: "element-entries",
  setup({ onResolve, onLoad }) {
    const namespace = "element";
    onResolve({ filter: /^element:/ }, ({ path }) => ({ path: path.split(":")[1], namespace }));
    onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `import "./scripts/module-loader.js"; import "./elements/${path}/element.js";`,
      resolveDir: join(root, "www"),
    }));
  },
};

/** @type {import("esbuild").Plugin} a light entry must not bundle them onto its own wasm */
const sharedLazyModules = {
  name: "shared-lazy-modules",
  setup({ onResolve }) {
    onResolve({ filter: /./ }, ({ kind, path }) => {
      if (kind !== "dynamic-import") return undefined;
      const [name] = Object.entries(LAZY).find(([, file]) => path === `../${file}.js`) ?? [];
      if (!name) throw new Error(`List ${path} among the modules that are loaded on first use.`);
      return { path: `./${name}.js`, external: true };
    });
  },
};
