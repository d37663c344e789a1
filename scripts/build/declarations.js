// What the Rust declares of the figures and the versions, for everything else that needs to know.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../shell.js";
import { FULL_SCRIPT, LIGHT_SCRIPTS } from "./scripts.js";

/**
 * @typedef {Record<"name" | "about" | "default", string> & Record<Role, boolean>} Attribute
 * @typedef {"isFlag" | "isSource" | "isLayout" | "appliesToSource" | "isShared" | "needsFullScript"} Role
 * @typedef {object} Declarations
 * @property {number[]} versions
 * @property {number} defaultVersion
 * @property {Attribute[]} commonAttributes
 * @property {[tag: string, Attribute[]][]} figures
 */

const folder = join(root, FULL_SCRIPT.folder);

const kept = join(folder, "declarations.json");

/** @returns {Declarations} */
export function readDeclarations() {
  return JSON.parse(readFileSync(kept, "utf8"));
}

/** Asks the unshrunk module. declarations.ts gets the names alone, since every script holds it. */
export async function writeDeclarations() {
  const glue = await import(pathToFileURL(join(folder, "compactify.js")).href);
  glue.initSync({ module: readFileSync(join(folder, "compactify_bg.wasm")) });
  writeFileSync(kept, JSON.stringify(glue.declarations()));

  const { versions, defaultVersion, commonAttributes, figures } = readDeclarations();
  const roles = figures.map(([tag, own]) => [tag, namesByRole([...own, ...commonAttributes])]);
  const light = LIGHT_SCRIPTS.map(({ figure, file }) => [`pg-${figure}`, file]);
  /** @param {unknown[][]} entries */
  const object = (entries) => JSON.stringify(Object.fromEntries(entries), null, 2);
  const source = `export const VERSIONS: readonly number[] = ${JSON.stringify(versions)};
export const DEFAULT_VERSION: number = ${defaultVersion};
export const LIGHT_SCRIPTS: Record<string, string> = ${object(light)};
export const FIGURES = ${object(roles)} as const;
`;
  writeFileSync(join(folder, "declarations.ts"), source);
}

/** @param {Attribute[]} attributes */
function namesByRole(attributes) {
  /** @param {Role} role */
  const names = (role, has = true) =>
    attributes.filter((attribute) => attribute[role] === has).map(({ name }) => name);
  return {
    values: names("isFlag", false),
    flags: names("isFlag"),
    sources: names("isSource"),
    layout: names("isLayout"),
    appliedToSource: names("appliesToSource"),
    shared: names("isShared"),
    needFullScript: names("needsFullScript"),
  };
}
