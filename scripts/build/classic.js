// Bundles the classic scripts, which run even from file://.

import { bundleWith, importing, workerOf } from "./esbuild.js";
import { ENCODERS_FILE, FULL_SCRIPT, SCRIPTS } from "./scripts.js";

/** It comes first, since gzip packs the code better if no base64 splits it. */
const INLINED = "wasm/inlined.js";

export async function bundleClassicScripts() {
  for (const script of SCRIPTS) await bundleClassicScript(script);
  await bundleWith(FULL_SCRIPT, {
    entryPoints: ["www/share/encoders/index.ts"],
    outfile: `dist/${ENCODERS_FILE}`,
    format: "iife",
    minify: true,
    globalName: "compactifyEncoders",
  });
}

/**
 * @param {import("./scripts.js").Script} script
 * @param {import("esbuild").BuildOptions} more
 */
export async function bundleClassicScript(script, more = {}) {
  const { file, figure } = script;
  return bundleWith(script, {
    ...(figure
      ? importing(INLINED, "entries/light-script.js", `elements/${figure}/element.js`)
      : importing(INLINED, "entries/full-script.js")),
    outfile: `dist/${file}`,
    format: "iife",
    minify: true,
    // NOTICES.txt has them, and each script points there.
    legalComments: "none",
    define: { SCRIPT_FILE: JSON.stringify(file), ...(await workerOf(script)) },
    // A function can tell its own text, which a figure needs to save itself as one file.
    banner: { js: "(function compactifyScript(){" },
    footer: { js: "})();" },
    ...more,
  });
}
