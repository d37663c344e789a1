// Elements import their style sheets as text, which esbuild would otherwise leave as it is.

import { readFile } from "node:fs/promises";
import { BROWSER_TARGETS } from "./browsers.js";

/** @type {import("esbuild").Plugin} */
export const minifiedStyles = {
  name: "minified-styles",
  setup({ esbuild, onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(await readFile(path), {
        loader: "css",
        minify: true,
        target: BROWSER_TARGETS,
      });
      return { contents: code, loader: "text" };
    });
  },
};
