// The numbers in the text of index.html are what the library computes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HeapPage, init, renderSvg, vacuumTable } from "compactify";

await init();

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
    "tuple-bytes": page.items()[0].lp_len,
    dead: page.items().length - sort.copies.length,
    "hole-bytes": sort.bytesFreed,
    "buffer-bytes": buffer.bytesCopied,
    "sort-bytes": sort.bytesCopied,
    comparisons: sort.comparisons,
    rows,
    megabytes,
    "passes-16": passes(16),
    "passes-18": passes(18),
  };

  const essay = readFileSync(new URL("../../index.html", import.meta.url), "utf8");
  const written = [...essay.matchAll(/<data value="(.+?)">(.+?)<\/data>/g)].map(
    ([, name, text]) => [name, Number(text.replaceAll(",", ""))],
  );
  assert.deepEqual(Object.fromEntries(written), computed);
});
