// The numbers and the stories in index.html are what the library computes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HeapPage, init, renderSvg, Story, vacuumTable } from "compactify";
import { record } from "compactify/record";
import { contentsOf } from "../stories.js";

await init();

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const essay = read("index.html");

test("every computed number in the essay is right", () => {
  const page = HeapPage.preset("churned");
  const [sort, buffer] = ["sort", "copy-buffer"].map((algorithm) =>
    HeapPage.preset("churned").prune({ algorithm }),
  );
  const [, rows, megabytes] = renderSvg({ figure: "pg-vacuum" })
    .match(/has ([\d,]+) rows.*?may take (\d+)MB/)
    .map((digits) => Number(digits.replaceAll(",", "")));
  const passes = (postgres) =>
    vacuumTable({ rows, deleteEvery: 2, maintenanceWorkMem: megabytes << 20, postgres }).indexScans;
  const computed = {
    "page-bytes": page.bytes().length,
    tuples: page.items().length,
    "buffer-bytes": buffer.bytesCopied,
    "sort-bytes": sort.bytesCopied,
    comparisons: sort.comparisons,
    rows,
    megabytes,
    "passes-16": passes(16),
    "passes-18": passes(18),
  };

  const written = [...essay.matchAll(/<data value="(.+?)">(.+?)<\/data>/g)].map(
    ([, name, text]) => [name, Number(text.replaceAll(",", ""))],
  );
  assert.deepEqual(Object.fromEntries(written), computed);
});

test("each story in the essay is what its script gives today", async () => {
  const stories = [...essay.matchAll(/data-sql="(.+?)">([^<]*)/g)];
  assert.equal(stories.length, 5);
  for (const [, path, kept] of stories) {
    const fresh = Story.from(await record(read(path)));
    assert.deepEqual(contentsOf(fresh), contentsOf(Story.from(kept)), `${path}: npm run essay`);
  }
});
