// Writes dist/custom-elements.json from the elements' classes and their JSDoc.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** The one module through which users get the elements. */
const MODULE = "dist/elements.js";

export async function writeManifest() {
  // Its own types leave these two exports out.
  const { create, ts } = /** @type {any} */ (await import("@custom-elements-manifest/analyzer"));
  const folder = join(root, "www", "elements");
  const modules = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .sort()
    .map((file) => {
      const text = readFileSync(join(folder, file), "utf8");
      return ts.createSourceFile(file, text, ts.ScriptTarget.ES2022, true);
    });
  /** @type {{ schemaVersion: string, modules: { declarations?: object[] }[] }} */
  const analysed = create({ modules });

  const declarations = analysed.modules
    .flatMap((module) => module.declarations ?? [])
    .filter((declaration) => "tagName" in declaration)
    .map(publicFace);
  const exports = declarations.map(({ name, tagName }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name, module: MODULE },
  }));
  const manifest = {
    schemaVersion: analysed.schemaVersion,
    modules: [{ kind: "javascript-module", path: MODULE, declarations, exports }],
  };
  writeFileSync(join(root, "dist", "custom-elements.json"), JSON.stringify(manifest, null, 2));
}

/**
 * An element without its private members, and without references to files that are not shipped.
 * @param {any} element
 */
function publicFace(element) {
  /** @type {{ name: string, privacy?: string }[]} */
  const members = element.members ?? [];
  const face = {
    ...element,
    superclass: { name: "HTMLElement", package: "global:" },
    members: members.filter(({ name, privacy }) => !privacy && !name.startsWith("#")),
  };
  return JSON.parse(
    JSON.stringify(face, (key, value) => (key === "inheritedFrom" ? undefined : value)),
  );
}
