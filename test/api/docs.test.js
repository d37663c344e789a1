import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { BROWSERS } from "../../scripts/build/browsers.js";
import { readDeclarations } from "../../scripts/build/declarations.js";
import { docsWithTables } from "../../scripts/build/docs.js";
import { root } from "../../scripts/shell.js";

const declarations = readDeclarations();
const docs = docsWithTables(declarations);
const read = (file) => ({ path: join(root, file), text: readFileSync(join(root, file), "utf8") });

test("the tables of attributes are those that the figures declare", () => {
  for (const { path, text, expected } of docs) {
    assert.equal(text, expected, `${path} is out of date. Run \`npm run accept\`.`);
  }
});

test("the pages that name the modelled versions name all of them", () => {
  const { versions } = declarations;
  for (const { path, text } of ["README.md", "docs/model.md"].map(read)) {
    assert.match(text, new RegExp(`${versions[0]}\\s+to\\s+${versions.at(-1)}`), path);
  }
});

test("the scripts are built for the browsers that the docs name", () => {
  for (const [name, version] of Object.entries(BROWSERS)) {
    assert.match(read("docs/elements.md").text, new RegExp(`${name}\\s+${version}\\b`));
  }
  assert.match(read("dist/compactify-heap-page.js").text, /-webkit-user-select/);
});

test("every link within the docs leads somewhere", () => {
  const anchorOf = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = [];
  for (const { path, text } of [...docs, read("README.md")]) {
    const prose = text.replace(/^(`{3,})[\s\S]*?^\1$/gm, "");
    for (const [link, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      const titles = () => readFileSync(target, "utf8").match(/(?<=^#+ ).*/gm);
      if (!existsSync(target) || (anchor && !titles().map(anchorOf).includes(anchor))) {
        broken.push(`${path}: ${link}`);
      }
    }
  }
  assert.deepEqual(broken, []);
});
