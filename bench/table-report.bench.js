// The time and memory that `compactify --table` takes for a gigabyte, on tables of a real server.

import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { startPostgres } from "../test/postgres.js";
import { printTable } from "./table.js";

const GIGABYTE = 2 ** 30;
const BLOCK = 8192;
const NARROW = "SELECT i AS id, i AS n FROM generate_series(1, 400000) i";
const MIXED = "SELECT i AS id, i AS n, repeat('x', 30 + i % 128) FROM generate_series(1, 100000) i";
/** Nothing reads a table after its history, so the last writer has left no hints. */
const TABLES = {
  "mixed sizes, a fifth deleted": [MIXED, 100, "DELETE FROM t WHERE id % 5 = 0"],
  "226 rows a page, half deleted": [NARROW, 100, "DELETE FROM t WHERE id % 2 = 0"],
  "226 versions a page, all HOT-updated": [NARROW, 50, "UPDATE t SET n = 0"],
};
/** Runs in the command's process. */
const METER = `process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const server = startPostgres();
const data = join(server.folder, "data");
const folder = mkdtempSync(join(tmpdir(), "compactify-"));
const path = join(folder, "16384");

/** Repeats a small table up to a gigabyte of pages, each as `spell` has it. */
function writeGigabyte(table, spell) {
  const blocks = Array.from({ length: table.length / BLOCK }, (_, n) =>
    spell(table.subarray(n * BLOCK, (n + 1) * BLOCK)),
  );
  const file = openSync(path, "w");
  for (let n = 0; n < GIGABYTE / BLOCK; n++) writeSync(file, blocks[n % blocks.length]);
  closeSync(file);
}

function measure(name, args, stdin = "ignore") {
  const meter = `--import=data:text/javascript,${encodeURIComponent(METER)}`;
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    [meter, join(root, "dist", "cli.js"), "--table", "--json", ...args],
    { stdio: [stdin, "pipe", "pipe"] },
  );
  if (status !== 0) throw new Error(`${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  const seconds = [(performance.now() - start) / 1e3, (userCPUTime + systemCPUTime) / 1e6];
  return [name, ...seconds.map((n) => n.toFixed(1)), ((maxRSS * 1024) / 1e6).toFixed(0)];
}

const rows = [["table", "seconds", "CPU seconds", "peak MB"]];
try {
  let table;
  for (const [name, [select, fillfactor, history]] of Object.entries(TABLES)) {
    await server.query(`DROP TABLE IF EXISTS t;
      CREATE TABLE t WITH (fillfactor = ${fillfactor}, autovacuum_enabled = off) AS ${select}`);
    await server.query(history);
    await server.query("CHECKPOINT");
    const [{ file }] = await server.query("SELECT pg_relation_filepath('t') AS file");
    table = readFileSync(join(data, file));
    writeGigabyte(table, (page) => page);
    rows.push(measure(`${name}, with pg_xact`, [path, "--xact", data]));
    rows.push(measure(`${name}, in doubt`, [path]));
  }
  writeGigabyte(table, (page) => Buffer.from(`\\x${page.toString("hex")}\n`));
  rows.push(measure("the last, as hex on standard input", ["--xact", data], openSync(path)));
} finally {
  rmSync(folder, { recursive: true });
}
printTable("A gigabyte of pages", rows);
