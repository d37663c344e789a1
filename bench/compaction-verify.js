// Makes compacted pages the file of a real table, and checks what the server finds in it.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { HeapPage, init } from "compactify";
import { postgresTool } from "../scripts/postgres.js";
import { fail } from "../scripts/shell.js";
import { anyShape, buildPage, SHAPES, seeded } from "./compaction-pages.js";

const ALGORITHMS = ["fastest", "fewest-bytes"];

await init();
const random = seeded(0);
const shapes = [
  ...SHAPES.flatMap((shape) => Array(32).fill(shape)),
  ...Array.from({ length: 288 }, () => anyShape(random)),
];
const pages = shapes.map((shape, block) => buildPage(shape, random, block));

function compacted(algorithm) {
  const blocks = pages.map(({ bytes }, block) => {
    const page = HeapPage.from(bytes);
    page.prune({ algorithm });
    // Half keep their dead pointers, and half have them made unused.
    if (block % 2) page.vacuum({ algorithm });
    return page.bytes();
  });
  return Buffer.concat(blocks);
}

function expectedRows(keep) {
  const md5 = (value) => (value ? createHash("md5").update(value).digest("hex") : "");
  return pages.flatMap(({ rows }, block) =>
    rows.filter(keep).map(({ lp, value }) => `(${block},${lp})${md5(value)}`),
  );
}

function askServer(tables) {
  const folder = mkdtempSync(join(tmpdir(), "compactify-"));
  const files = tables.map((_, i) => join(folder, `table-${i}`));
  for (const [i, file] of files.entries()) writeFileSync(file, tables[i]);
  const options = { encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "inherit"] };
  const { status, stdout } = spawnSync(...postgresTool("verify_pages.py", ...files), options);
  rmSync(folder, { recursive: true });
  return status === 0 ? JSON.parse(stdout) : fail("The server could not check the pages.");
}

// A control shows that the check can fail: its first pointer leads off the page.
const control = compacted("fastest");
control.writeUInt32LE(8184 | (1 << 15) | (32 << 17), 24);

const { version, tables } = askServer([...ALGORITHMS.map(compacted), control]);
const [rows, oddRows] = [expectedRows(() => true), expectedRows(({ lp }) => lp % 2)];
for (const [i, algorithm] of ALGORITHMS.entries()) {
  const table = tables[i];
  if (table.damage.length > 0) fail(`${algorithm} damaged ${table.damage[0]}.`);
  if (!isDeepStrictEqual(table.rows, rows)) fail(`${algorithm} changed the rows.`);
  if (!isDeepStrictEqual(table.oddRows, oddRows)) fail(`A VACUUM after ${algorithm} changed rows.`);
  console.log(
    `✓ ${algorithm}: PostgreSQL ${version} finds no damage in ${pages.length} pages, and reads ` +
      `back all ${rows.length.toLocaleString("en")} rows`,
  );
}
const [found] = tables.at(-1).damage;
if (!found) fail("verify_heapam missed the damage in the control.");
console.log(`✓ The damaged control is caught: ${found}`);
