// The remark plugin on trees of its own. examples/astro runs it inside remark and a site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Story } from "compactify";
import remarkStories from "compactify/remark";
import { folderWith } from "../package.js";

const SQL = "CREATE TABLE t (id int);\n-- start\n-- One <row>.\nINSERT INTO t VALUES (1);\nSELEKT;";
const block = (meta, value = SQL) => ({
  type: "code",
  lang: "sql",
  meta,
  value,
  position: { start: { line: 40 } },
});

async function transformed(children, options) {
  const file = {
    dirname: folderWith(),
    messages: [],
    message: (reason) => file.messages.push(reason),
    fail: (reason) => assert.fail(new Error(reason)),
  };
  const quote = { type: "blockquote", children };
  await remarkStories(options)({ type: "root", children: [quote] }, file);
  return { nodes: quote.children, file };
}

test("a block of `sql story` becomes the element around its still, and other blocks stay", async () => {
  const others = () => [block(null), block("storybook")];
  const fence = block(`story columns="id"  theme=dark step='1'`);
  const { nodes, file } = await transformed([fence, ...others()], {
    attributes: { theme: "light", algorithm: "sort" },
  });
  const [{ data, children }, ...rest] = nodes;
  assert.deepEqual(rest, others());
  const { data: story, ...attributes } = data.hProperties;
  assert.deepEqual(
    [data.hName, attributes],
    ["pg-story", { theme: "dark", algorithm: "sort", columns: "id", step: "1" }],
  );
  assert.equal(Story.from(story).steps().length, 3);
  assert.equal(children[0].alt, "INSERT INTO t VALUES (1); One <row>.");
  assert.match(await (await fetch(children[0].url)).text(), /One &lt;row/);
  assert.match(file.messages.join(), /SELEKT; syntax error/);
});

test("stills can be files, one for each step", async () => {
  const { nodes, file } = await transformed([block("story still=all")], { stills: "pictures" });
  const svgs = nodes[0].children.map(({ url }) => readFileSync(join(file.dirname, url), "utf8"));
  assert.deepEqual(
    svgs.map((svg) => svg.includes("syntax error")),
    [false, true],
  );
});

test("a fault stops the build, and is counted in the Markdown file's lines", async () => {
  for (const [fence, message] of [
    [block("story", "SELECT 1;\n\\d"), /Line 42 has \\d/],
    [block(`story columns="id`), /Cannot read columns="id/],
    [block("story colour=red"), /takes no "colour"/],
  ]) {
    await assert.rejects(transformed([fence]), message);
  }
});
