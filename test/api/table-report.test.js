// A table's report, against pgstattuple and real VACUUMs on a live server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { init, TableSurvey, tableQuery } from "compactify";
import pg from "pg";
import { setUpPostgres } from "../../scripts/setup/postgres.js";
import { runCommand } from "../command.js";
import { folderWith } from "../package.js";
import { startPostgres } from "../postgres.js";
import { recording } from "../recordings.js";

await init();
const server = startPostgres();
const data = join(server.folder, "data");
const [main, other] = [new pg.Client(server.url), new pg.Client(server.url)];
await Promise.all([main.connect(), other.connect()]);
after(() => Promise.all([main.end(), other.end()]));

const row = async (sql) => (await main.query(sql)).rows[0];
const number = async (sql) => Number(Object.values(await row(sql))[0]);
/** A statement that starts with "other:" runs in the second session. */
async function run(...statements) {
  for (const sql of statements) {
    await (sql.startsWith("other:") ? other.query(sql.slice("other:".length)) : main.query(sql));
  }
}
// An ANALYZE of the catalogs would hold the horizon back.
await run("ALTER SYSTEM SET autovacuum = off", "SELECT pg_reload_conf()");
await run(
  "CREATE EXTENSION pgstattuple; CREATE EXTENSION pageinspect; SET synchronous_commit = on",
);
const postgres = Math.floor((await number("SHOW server_version_num")) / 10_000);

const psqlPath = join(setUpPostgres(), "psql");
const psql = (input, ...args) =>
  execFileSync(psqlPath, ["-X", "-v", "ON_ERROR_STOP=1", ...args, server.url], {
    input,
    maxBuffer: Infinity,
  });

const compactify = (args, input) => runCommand(args, { input });

function commanded(args, input) {
  const { status, stdout, stderr } = compactify([...args, "--table", "--json"], input);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return JSON.parse(stdout);
}

function surveyed(bytes, options) {
  const survey = new TableSurvey(options);
  survey.add(bytes);
  return survey.finish();
}

const readFile = (path) =>
  existsSync(join(data, path)) ? readFileSync(join(data, path)) : undefined;
const numbersOf = ({ summary, notes, ...numbers }) => numbers;
const blocks = () => number("SELECT pg_relation_size('t') / 8192");

async function create(fillfactor, statements) {
  await run(`DROP TABLE IF EXISTS t; CREATE TABLE t (id int PRIMARY KEY, n int, a text, b int8, c text,
    d int2, e text, f int, g int) WITH (fillfactor = ${fillfactor})`);
  await run(...statements, "CHECKPOINT");
  return join(data, (await row("SELECT pg_relation_filepath('t') AS path")).path);
}

const NARROW = "INSERT INTO t (id, n) SELECT i, i FROM generate_series(1, 20000) i";
const MIXED = `INSERT INTO t SELECT i, i, repeat('x', i * 7919 % 300), nullif(i % 3, 0),
  CASE WHEN i % 50 = 0 THEN repeat('y', 1500) WHEN i % 7 > 0 THEN 'z' END, 1, 'e', 2, nullif(i % 2, 0)
  FROM generate_series(1, 6000) i`;
const bump = (which) => `UPDATE t SET n = n + 1 WHERE ${which}`;
const rolledBack = (sql) => `BEGIN; ${sql}; ROLLBACK`;

/** Each has a fillfactor, its history, and what ends the transactions that it leaves open. */
const TABLES = {
  "an empty table": [100, []],
  "a delete that rolled back": [100, [NARROW, rolledBack("DELETE FROM t")]],
  "a delete of everything": [100, [NARROW, "DELETE FROM t"]],
  "an end that is long enough to cut off": [
    100,
    [MIXED, "DELETE FROM t WHERE id > 5000 OR id % 3 = 0"],
  ],
  "an end that is too short": [90, [MIXED, "DELETE FROM t WHERE id > 5850 OR id % 5 = 0"]],
  "an end after all-visible blocks": [
    100,
    [NARROW, "VACUUM t", "DELETE FROM t WHERE ctid >= '(105,0)'"],
  ],
  "too few dead pointers to scan the index for": [
    50,
    [NARROW, "VACUUM t", "DELETE FROM t WHERE ctid >= '(218,0)'"],
  ],
  "HOT chains": [
    60,
    [
      MIXED,
      ...[2, 3, 4].map((n) => bump(`id % ${n} = 0`)),
      rolledBack(bump("id % 5 = 0")),
      bump("id % 10 = 0"),
      "DELETE FROM t WHERE id % 6 = 0",
    ],
  ],
  "dead pointers left over": [
    100,
    [MIXED, "DELETE FROM t WHERE id % 2 = 0", "VACUUM (INDEX_CLEANUP off) t", bump("id % 9 = 1")],
  ],
  "subtransactions, and inserts that rolled back": [
    10,
    [
      "INSERT INTO t (id, a) SELECT i, repeat('x', i % 900) FROM generate_series(1, 600) i",
      `BEGIN; SAVEPOINT a; DELETE FROM t WHERE id % 4 = 0; RELEASE a;
       SAVEPOINT b; DELETE FROM t WHERE id % 4 = 1; ROLLBACK TO b; ${bump("id % 4 = 2")}; COMMIT`,
      rolledBack("SAVEPOINT a; INSERT INTO t (id) SELECT generate_series(1000, 3000); RELEASE a"),
    ],
  ],
  "locks and multixacts": [
    95,
    [
      MIXED,
      "SELECT FROM t WHERE id % 11 = 0 FOR UPDATE",
      "other: BEGIN; SELECT FROM t WHERE id % 2 = 0 FOR KEY SHARE",
      "SELECT FROM t WHERE id % 6 = 0 FOR SHARE",
      bump("id % 8 = 0"),
      rolledBack(bump("id % 8 = 2")),
      "other: COMMIT",
      "BEGIN; SELECT FROM t WHERE id > 5500 FOR SHARE; SAVEPOINT a; DELETE FROM t WHERE id > 5500; COMMIT",
    ],
  ],
  "a transaction that is still open": [
    100,
    [
      NARROW,
      "DELETE FROM t WHERE id % 10 = 0",
      "other: BEGIN; DELETE FROM t WHERE id % 10 = 1; INSERT INTO t (id) VALUES (0)",
      "DELETE FROM t WHERE id % 10 = 2",
    ],
    "other: ROLLBACK",
  ],
};

for (const [name, [fillfactor, history, ending]] of Object.entries(TABLES)) {
  test(`the report is the server's on ${name}`, async () => {
    const file = readFileSync(await create(fillfactor, history));
    const report = surveyed(file, { postgres, fillfactor, readFile });
    assert.deepEqual([report.doubtful, report.range, report.blocks], [0, null, await blocks()]);
    assert.deepEqual(numbersOf(surveyed(psql(tableQuery("t")))), numbersOf(report));

    const open = surveyed(file, { postgres, fillfactor });
    assert.equal(open.live + open.dead + open.doubtful, report.live + report.dead);
    assert.ok(open.live <= report.live && open.dead <= report.dead);
    if (open.range) {
      for (const [field, [least, most]] of Object.entries(ending ? {} : open.range)) {
        assert.ok(least <= report[field] && report[field] <= most, field);
      }
      const outcomes = `${psql(open.outcomesQuery)}`;
      assert.deepEqual(numbersOf(surveyed(file, { fillfactor, outcomes })), numbersOf(report));
    }

    const counted = await row(
      "SELECT tuple_count::int, dead_tuple_count::int FROM pgstattuple('t')",
    );
    assert.deepEqual([report.live, report.dead], Object.values(counted));
    await run("VACUUM t");
    assert.equal(report.blocksAfterVacuum, await blocks());
    const free =
      await number(`SELECT sum(upper - lower) FROM generate_series(0, ${await blocks()} - 1) n,
      page_header(get_raw_page('t', n))`);
    assert.equal(report.bytesReusable, free);
    if (ending) return await run(ending);
    await run("VACUUM FULL t");
    assert.equal(report.blocksAfterVacuumFull, await blocks());
  });
}

test("VACUUM makes one index pass with the reported memory, and two with 1 kB less", async () => {
  const history = [
    "INSERT INTO t (id) SELECT generate_series(1, 220000)",
    "DELETE FROM t WHERE id % 10 > 0 AND id < 219000",
  ];
  for (const [less, passes] of [
    [0, 1],
    [1, 2],
  ]) {
    const report = surveyed(readFileSync(await create(100, history)), { postgres, readFile });
    const notices = [];
    main.on("notice", ({ message }) => notices.push(message));
    await run(
      `SET maintenance_work_mem = ${report.memoryForOnePass / 1024 - less}`,
      "VACUUM VERBOSE t",
    );
    main.removeAllListeners("notice");
    const scans = /index scans: (\d+)/.exec(notices.join())?.[1];
    assert.equal(
      Number(scans ?? notices.filter((text) => /^scanned index "t_pkey/.test(text)).length),
      passes,
    );
  }
});

test("the command takes segments, pg_xact, a query's output and psql's stream", async () => {
  const path = await create(100, [NARROW, rolledBack("DELETE FROM t")]);
  const expected = commanded([path, "--xact", join(data, "pg_xact"), "--fillfactor", "50"]);
  assert.deepEqual([expected.live, expected.dead, expected.postgres], [20_000, 0, postgres]);

  const file = readFileSync(path);
  const folder = folderWith({});
  const inFolder = (name, bytes) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const first = inFolder("16384", file.subarray(0, 8192 * 60));
  const second = inFolder("16384.1", file.subarray(8192 * 60));
  cpSync(join(data, "pg_xact"), join(folder, "copy"), { recursive: true });
  const outcomes = inFolder("outcomes.csv", psql(commanded([first]).outcomesQuery, "--csv"));
  const pages = `SELECT n, get_raw_page('t', n) FROM generate_series(0, ${expected.blocks} - 1) n`;
  for (const [args, input] of [
    [[first, "--xact", join(folder, "copy")]],
    [[second, "--xact", outcomes]],
    [[inFolder("t.gz", gzipSync(file)), "--xact", data]],
    [["--xact", data], psql(pages)],
    [[], psql(compactify(["--query", "t", "--table"]).stdout)],
  ]) {
    const same = ["--fillfactor", "50", "--postgres", `${postgres}`];
    assert.deepEqual(commanded([...args, ...same], input), expected, args.join(" "));
  }

  const { stdout } = compactify([path, "--table"]);
  assert.match(stdout, /0 to 20,000 live and 0 to 20,000 dead rows/);
  assert.ok(stdout.includes(`--xact "${join(data, "pg_xact")}"`));
  assert.match(compactify([first]).stdout, /only one block of 60: block 0\. Add --table/);

  inFolder("16384.3", "");
  for (const [code, pattern, args, input] of [
    [1, /16384\.2 is missing/, [first, "--table"]],
    [1, /no pg_xact folder/, [path, "--table", "--xact", folder]],
    [1, /names no outcome/, [path, "--table", "--xact", second]],
    [1, /input is empty/, ["--table"], ""],
    [1, /a B-tree index/, ["--table"], psql("SELECT get_raw_page('t_pkey', 1)")],
    [2, /from 10 to 100, not 5/, [path, "--table", "--fillfactor", "5"]],
    [2, /Add --table/, [path, "--xact", data]],
    [2, /--table or --block/, [path, "--table", "--block", "1"]],
  ]) {
    const { status, stderr } = compactify(args, input);
    assert.match(stderr, pattern);
    assert.equal(status, code, stderr);
  }
});

test("a survey takes outcomes as a page does, and refuses what it cannot use", async () => {
  const file = readFileSync(await create(100, [NARROW, rolledBack("DELETE FROM t")]));
  const xmax = await number("SELECT xmax::text FROM t LIMIT 1");
  assert.equal(surveyed(file, { transactions: { [xmax]: "aborted" } }).live, 20_000);
  const held = surveyed(file, { transactions: { [xmax]: "committed" }, oldestXmin: xmax });
  assert.deepEqual([held.dead, held.notYetRemovable, held.deadTids], [20_000, 20_000, 0]);

  const failing = (path) => (path.startsWith("pg_xact") ? assert.fail("no disk") : undefined);
  assert.throws(() => surveyed(file, { readFile: failing }), /no disk/);
  assert.throws(() => new TableSurvey({ fillFactor: 90 }), /no option "fillFactor"/);
  assert.throws(() => surveyed(recording("forms/table.bin").buffer), /Uint8Array/);
});
