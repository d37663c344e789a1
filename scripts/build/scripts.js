// The classic scripts that dist/ holds, each with a WebAssembly module of its own.

/**
 * The figures that get a light script, by their feature in `crate/web`. One that times code in
 * the reader's browser needs the engine built for speed.
 * @type {{ figure: string, isTimed: boolean }[]}
 */
const LIGHT = [
  { figure: "heap-page", isTimed: false },
  { figure: "story", isTimed: false },
];

/**
 * @typedef {object} Script
 * @property {string} file its name in dist/
 * @property {string} features of `crate/web`
 * @property {string} folder where its glue and its inlined wasm go
 * @property {boolean} isTimed
 * @property {string} [figure] the one that a light script holds
 */

/** @type {Script} */
export const FULL_SCRIPT = {
  file: "compactify.js",
  features: "full",
  folder: "www/wasm",
  isTimed: true,
};

/** @type {Script[]} */
export const LIGHT_SCRIPTS = LIGHT.map(({ figure, isTimed }) => ({
  file: `compactify-${figure}.js`,
  features: figure,
  folder: `www/wasm/${figure}`,
  isTimed,
  figure,
}));

export const SCRIPTS = [FULL_SCRIPT, ...LIGHT_SCRIPTS];
export const ENCODERS_FILE = "compactify-encoders.js";
export const SCRIPT_FILES = [...SCRIPTS.map(({ file }) => file), ENCODERS_FILE];
