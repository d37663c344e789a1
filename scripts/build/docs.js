// The docs' tables of attributes, from what the Rust declares.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** A table stands below a comment that names its element, or `all`. */
const TABLE = /^<!-- attributes of (\S+) -->\n+(\|.*\n)*/gm;

/**
 * The path of each page of the docs, with its text as it is and as it should be.
 * @param {import("./declarations.js").Declarations} declarations
 */
export function docsWithTables({ figures, commonAttributes }) {
  const attributes = new Map([...figures, ["all", commonAttributes]]);
  /** @type {Set<string>} */
  const documented = new Set();
  /** @type {(match: string, tag: string) => string} */
  const table = (_, tag) => {
    const rows = attributes
      .get(tag)
      ?.map((it) => `| \`${it.name}\` | ${it.about} | ${it.default} |\n`);
    if (!rows) throw new Error(`The docs have a table for "${tag}", which is no element.`);
    documented.add(tag);
    const head = "| Attribute | Meaning | Default |\n| --- | --- | --- |\n";
    return `<!-- attributes of ${tag} -->\n\n${head}${rows.join("")}`;
  };
  const pages = readdirSync(join(root, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => {
      const path = join(root, "docs", file);
      const text = readFileSync(path, "utf8");
      return { path, text, expected: text.replace(TABLE, table) };
    });
  const missing = [...attributes].find(([tag, own]) => own.length > 0 && !documented.has(tag))?.[0];
  if (missing) throw new Error(`No page of the docs has <!-- attributes of ${missing} -->.`);
  return pages;
}
