// Writes dist/NOTICES.txt: the licences of everything that is bundled or compiled into dist/.

import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TARGET } from "../setup/rust.js";
import { fail, output, root } from "../shell.js";
import { SCRIPT_FILES } from "./scripts.js";

const BUNDLED_PACKAGES = [
  "lit",
  "lit-html",
  "fastest-levenshtein",
  "fflate",
  "pako",
  "gifenc",
  "mediabunny",
  "xz-decompress",
];
/** These are under the MIT licence, but ship no file that says so. */
const MIT_CREDITS = new Map([
  [
    "xz-decompress",
    `By Tim Perry. Based on xzwasm, (c) Steve Sanderson. Contains walloc, (c) 2020 Igalia, S.L.,
and XZ Embedded by Lasse Collin and Igor Pavlov, which is in the public domain.`,
  ],
]);
const RULE = "=".repeat(80);

/** @typedef {{ name: string, version: string, license: string, folder: string, source: string }} Library */

export function writeNotices() {
  const sections = [
    `compactify\n\n${licencesIn(root)}`,
    ...[...BUNDLED_PACKAGES.map(npmPackage), ...compiledCrates()].map(notice),
  ];
  writeFileSync(join(root, "dist", "NOTICES.txt"), `${sections.join(`\n\n${RULE}\n`)}\n`);

  // These are copied about one by one, so each has to point to its notices.
  for (const script of SCRIPT_FILES) {
    const pointer = "/*! The licences of compactify and its libraries are in its NOTICES.txt. */\n";
    appendFileSync(join(root, "dist", script), pointer);
  }
}

/** @param {string} name */
export const npmNotice = (name) => `${notice(npmPackage(name))}\n`;

/** @param {Library} library */
function notice({ name, version, license, folder, source }) {
  const credit = MIT_CREDITS.get(name);
  const terms = readFileSync(new URL("mit-terms.txt", import.meta.url), "utf8").trim();
  const text = credit ? `${credit}\n\n${terms}` : licencesIn(folder);
  // The MPL asks that whoever gets the bundle be told where the source is.
  return `${name} ${version} (${license}), unmodified\nSource: ${source}\n\n${text}`;
}

/** @param {string} folder */
function licencesIn(folder) {
  const all = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (all.length === 0) fail(`There is no licence file in ${folder}.`);
  // Where a crate offers these beside the MIT licence, we take that.
  const taken = all.filter((file) => !/apache|zlib/i.test(file));
  const files = taken.length > 0 ? taken : all;
  return files.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n");
}

/**
 * @param {string} name
 * @returns {Library}
 */
function npmPackage(name) {
  const folder = join(root, "node_modules", name);
  const { version, license, repository } = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  // npm takes a bare `owner/name` to be on GitHub.
  const address = (repository.url ?? repository).replace(/^[\w-]+\//, "https://github.com/$&");
  const source = address.replace(/^git[^:]*/, "https");
  return { name, version, license, folder, source };
}

/** @returns {Library[]} */
function compiledCrates() {
  const edges = "--edges=normal,no-proc-macro";
  const tree = output(
    "cargo",
    "tree",
    "--locked",
    "--package=compactify-wasm",
    edges,
    `--target=${TARGET}`,
    "--prefix=none",
  );
  const platform = `--filter-platform=${TARGET}`;
  const metadata = output("cargo", "metadata", "--locked", "--format-version=1", platform);
  if (!tree || !metadata) fail("Cargo could not list the crates.", "cargo fetch --locked");

  const compiled = new Set(tree.split("\n"));
  /** @type {(Library & { manifest_path: string, repository: string })[]} */
  const crates = JSON.parse(metadata).packages;
  return crates
    .filter(({ name, version }) => compiled.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path), source: crate.repository }));
}
