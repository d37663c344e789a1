// Builds playground/dist/: the page's script, and PGlite with its worker. Only the site has them.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root, run } from "../shell.js";
import { npmNotice } from "./notices.js";

const PGLITE = "@electric-sql/pglite";
const PACKED = ["pglite.wasm", "initdb.wasm", "pglite.data"];
const EXTENSIONS = ["pageinspect", "pg_freespacemap", "pg_visibility"];
/** In the order in which they are best read. */
const GALLERY = [
  "delete",
  "hot-chain",
  "fillfactor",
  "forgotten-transaction",
  "shrinking",
  "freezing",
];

export const PLAYGROUND_FILES = [
  "page.js",
  "workbench.js",
  "worker.js",
  "NOTICES.txt",
  ...PACKED.map((file) => `${file}.packed`),
  ...EXTENSIONS.map((name) => `${name}.tar.gz`),
].map((file) => `playground/dist/${file}`);

export async function bundlePlayground() {
  run("npx", "tsc", "--project", "www/playground");
  const [source, outdir] = [
    join(root, "node_modules", PGLITE, "dist"),
    join(root, "playground", "dist"),
  ];
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir);
  const sizes = PACKED.map((file) => {
    const packed = gzipSync(readFileSync(join(source, file)));
    writeFileSync(join(outdir, `${file}.packed`), packed);
    return [file, packed.length];
  });
  for (const name of EXTENSIONS) {
    copyFileSync(join(source, `${name}.tar.gz`), join(outdir, `${name}.tar.gz`));
  }
  writeFileSync(join(outdir, "NOTICES.txt"), npmNotice(PGLITE));

  const { build } = await import("esbuild");
  const define = {
    EXTENSIONS: JSON.stringify(EXTENSIONS),
    GALLERY: JSON.stringify(GALLERY.map(example)),
    PGLITE_FILES: JSON.stringify(Object.fromEntries(sizes)),
  };
  /** @type {import("esbuild").BuildOptions} */
  const common = {
    absWorkingDir: root,
    bundle: true,
    define,
    logLevel: "error",
    minify: true,
    outdir,
    target: "es2022",
  };
  await build({
    ...common,
    entryPoints: ["www/playground/page.ts", "www/playground/workbench.ts"],
    format: "iife",
  });
  // PGlite imports these only under Node.
  const external = ["node:*"];
  await build({ ...common, entryPoints: ["www/playground/worker.ts"], external, format: "esm" });
}

/**
 * A script's first line is its title.
 * @param {string} name
 */
function example(name) {
  const [sql = "", story] = ["sql", "story"].map((kind) =>
    readFileSync(join(root, "gallery", `${name}.${kind}`), "utf8"),
  );
  return { title: sql.match(/^-- (.*)/)?.[1], sql, story };
}
