// Writes dist/custom-elements.json from the elements' classes, and the attributes that Rust declares.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** The one module through which users get the elements. */
const MODULE = "dist/elements.js";

/** @typedef {{ name: string, description?: string, privacy?: string, type?: { text: string } }} Entry */

/** @param {import("./declarations.js").Declarations} declared */
export async function writeManifest({ figures, commonAttributes }) {
  const attributesOf = new Map(figures.map(([tag, own]) => [tag, [...own, ...commonAttributes]]));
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
    .map((element) => publicFace(element, attributesOf.get(`${element.tagName}`) ?? []));
  const exports = declarations.map(({ name, tagName }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name, module: MODULE },
  }));
  const manifest = {
    schemaVersion: analysed.schemaVersion,
    modules: [{ kind: "javascript-module", path: MODULE, declarations, exports }],
  };
  // `inheritedFrom` would name source files, which are not shipped.
  const json = JSON.stringify(
    manifest,
    (key, value) => (key === "inheritedFrom" ? undefined : value),
    2,
  );
  writeFileSync(join(root, "dist", "custom-elements.json"), json);
}

/**
 * An element as its users see it.
 * @param {any} element
 * @param {import("./declarations.js").Attribute[]} own
 */
function publicFace(element, own) {
  /** @type {Record<"members" | "events", Entry[]>} */
  const { members, events } = element;
  const attributes = own.map(({ name, about, default: usual, isFlag }) => ({
    name,
    type: { text: isFlag ? "boolean" : "string" },
    description: `${about}. Default: ${usual}.`,
  }));
  const declared = members.filter(({ name, privacy }) => !privacy && !name.startsWith("#"));
  const reflected = attributes.filter(({ name }) => !declared.some((own) => own.name === name));
  return {
    ...element,
    superclass: { name: "HTMLElement", package: "global:" },
    attributes: attributes.map((entry) => ({ ...entry, fieldName: camelCase(entry.name) })),
    members: [...declared, ...reflected.map(propertyFor)],
    // The analyzer also finds the events by which figures talk to each other.
    events: events.filter(({ description }) => description),
  };
}

/**
 * These are defined at run time, where the analyzer cannot see them.
 * @param {Entry} attribute
 */
function propertyFor({ name, description, type }) {
  const text = type?.text === "boolean" ? "boolean" : "string | null";
  return {
    kind: "field",
    name: camelCase(name),
    description,
    type: { text },
    attribute: name,
    reflects: true,
  };
}

/** @param {string} name */
function camelCase(name) {
  return name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}
