// The docs' JavaScript must also pass as strict TypeScript.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as api from "../../dist/index.js";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../package.js";

/** What the sentences around a snippet give it. */
const GIVEN = `
  declare const input: Uint8Array, pgClass: Uint8Array, file: File;
  declare const text: string, sql: string, outputBeforeVacuum: string, outputAfterVacuum: string;
  declare const page: import("compactify").HeapPage, store: import("compactify").TidStore;
  declare const figure: HTMLElementTagNameMap["pg-heap-page"];
  declare module "remark";
  declare module "vitepress/theme";`;

function snippetsOf(page) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(/^```(?:js|ts)\n(.*?)^```$/gms);
  return [...blocks].map(([, code], index) => {
    const imports = code.includes('from "compactify"')
      ? ""
      : `import { ${Object.keys(api)} } from "compactify";`;
    const name = `${page.replace(/\W/g, "-")}-${index + 1}.mts`;
    return [name, `import "compactify/elements"; ${imports} ${code}`];
  });
}

test("every snippet of the docs passes strict TypeScript", () => {
  const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const snippets = ["README.md", ...docs.map((name) => `docs/${name}`)].flatMap(snippetsOf);
  assert.ok(snippets.length > 15);
  const compilerOptions = {
    module: "nodenext",
    noEmit: true,
    strict: true,
    target: "es2022",
    typeRoots: [join(root, "node_modules", "@types")],
    types: ["node"],
  };
  const project = folderWith({
    ...Object.fromEntries(snippets),
    "given.d.ts": GIVEN,
    "blob.mts": "new Blob([page.bytes()]);",
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules", "compactify"), "junction");
  const { stdout, status } = spawnSync("npx", ["tsc", "--project", project], {
    cwd: root,
    encoding: "utf8",
  });
  assert.deepEqual({ stdout, status }, { stdout: "", status: 0 });
});
