// What the tests of both kinds of server have in common.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { init, Story } from "compactify";
import { record } from "compactify/record";

await init();

export const ACCOUNTS = `
  CREATE TABLE accounts (id int PRIMARY KEY, name text, balance int);
  INSERT INTO accounts VALUES (1, 'alice', 100), (2, 'bob', 250);
`;

export const tuplesOf = (story, step) => story.table(step).blocks.flatMap(({ tuples }) => tuples);
export const contentsOf = (story) => story.steps().map((step, at) => [step, story.table(at)]);
export const statesOf = (story, step) =>
  tuplesOf(story, step).map(({ values, state }) => `${values[1]} ${state}`);

/** Park and Miller's generator. It gives a whole number below its argument. */
export function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state % below;
  };
}

/** A statement that touches only the rows whose id leaves `residue` when divided by three. */
export function randomWrite(random, residue) {
  const some = `id % 3 = ${residue} AND id % ${2 + random(4)} = ${random(2)}`;
  const padding = `repeat('x', ${random(600)})`;
  return [
    `INSERT INTO t SELECT 3 * nextval('ids') + ${residue}, 0, ${padding} FROM generate_series(0, ${random(8)})`,
    `UPDATE t SET padding = ${padding} WHERE ${some}`,
    `UPDATE t SET padding = ${padding} WHERE ${some}`,
    `UPDATE t SET indexed = indexed + 1 WHERE ${some}`,
    `DELETE FROM t WHERE ${some} AND id % 7 < 3`,
    `SELECT FROM t WHERE ${some} FOR SHARE`,
  ][random(6)];
}

export const RANDOM_TABLE = `
  CREATE SEQUENCE ids START 20;
  CREATE TABLE t (id int PRIMARY KEY, indexed int, padding text) WITH (fillfactor = 80);
  CREATE INDEX ON t (indexed);
  INSERT INTO t SELECT n, 0, repeat('x', 300) FROM generate_series(1, 45) n;
`;
export const SEEN = "SELECT md5(string_agg(ctid::text, ' ' ORDER BY ctid)) AS seen FROM t";
const md5 = (data) => createHash("md5").update(data).digest("hex");

/** Holds the model to the server at every step of a story about `RANDOM_TABLE`. */
export function assertModelAgrees(story) {
  const counted = { reads: 0, prunes: 0 };
  const rowOfId = new Map();
  let before = [];
  for (const [step, { sql, session, result, compactions, openSessions }] of story
    .steps()
    .entries()) {
    if (!story.table(step)) continue;
    const [tuples, where] = [tuplesOf(story, step), `step ${step}: ${sql}`];
    if (result?.columns[0] === "seen") {
      const isOpen = openSessions.some(({ name }) => name === session);
      const seen = tuples.filter(({ seenBy, state }) =>
        isOpen ? seenBy.includes(session) : state === "live",
      );
      if (isOpen || openSessions.length === 0) {
        assert.equal(md5(seen.map(({ tid }) => tid).join(" ")), result.rows[0][0], where);
        counted.reads += 1;
      }
    }
    for (const { values, row } of tuples) {
      assert.equal(row, rowOfId.get(values[0]) ?? row, where);
      rowOfId.set(values[0], row);
    }
    const now = new Set(tuples.map(({ tid, values }) => `${tid} ${values}`));
    const gone = before.filter(({ tid, values }) => !now.has(`${tid} ${values}`));
    const replayed = compactions.map(({ block }) => block);
    for (const { tid, state } of gone) {
      assert.match(state, /dead|rolled back/, where);
      assert.ok(replayed.includes(Number(tid.match(/\d+/))), `${tid} at ${where}`);
    }
    counted.prunes += compactions.length;
    before = tuples;
  }
  assert.equal(new Set(rowOfId.values()).size, rowOfId.size);
  return counted;
}

/** Declares the tests that must pass alike on PGlite and on a server. */
export function testRecording(options) {
  const told = async (sql) => Story.from(await record(sql, options));

  test("an open snapshot sees a deleted row, and holds VACUUM back until it ends", async () => {
    const story = await told(`${ACCOUNTS}
      -- session: idle
      BEGIN;
      SELECT count(*) FROM accounts;
      -- session: report
      BEGIN;
      SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
      SELECT sum(balance) FROM accounts;
      -- session: main
      DELETE FROM accounts WHERE id = 2;
      VACUUM accounts;
      -- session: report
      COMMIT;
      -- session: main
      VACUUM accounts;`);
    const steps = story.steps();
    assert.deepEqual(
      steps.filter(({ error }) => error),
      [],
    );
    assert.deepEqual(steps[6].result, { columns: ["sum"], rows: [["350"]], rowCount: 1 });
    assert.deepEqual(
      tuplesOf(story, 8).map(({ state, seenBy }) => [state, seenBy]),
      [
        ["live", ["idle", "report"]],
        ["recently dead", ["report"]],
      ],
    );
    assert.deepEqual(
      steps[8].openSessions.map(({ name, xid, holdsVacuumBack }) => [name, xid, holdsVacuumBack]),
      [
        ["idle", null, false],
        ["report", null, true],
      ],
    );
    assert.equal(steps[8].caption, "While “report” is open, 1 dead tuple must stay.");
    // A session under READ COMMITTED that has only read holds nothing back.
    assert.deepEqual(statesOf(story, 10), ["alice live"]);
    assert.deepEqual(steps.map(({ compactions }) => compactions.length).join(""), "00000000001");
  });

  test("watching sets no hint bit, and prunes nothing", async () => {
    const story = await told(`
      CREATE TABLE t (id int, padding text);
      INSERT INTO t SELECT n, repeat('x', 970) FROM generate_series(1, 8) n;
      SELECT 'looked at';
      DELETE FROM t WHERE id < 3;
      SELECT 'looked at';
      SELECT count(*) FROM t;`);
    const HEAP_XMIN_COMMITTED = 0x100;
    assert.ok(
      story
        .page(2, 0)
        .items()
        .every((item) => !(item.t_infomask & HEAP_XMIN_COMMITTED)),
    );
    assert.equal(tuplesOf(story, 4).length, 8);
    assert.equal(tuplesOf(story, 5).length, 6);
    assert.equal(story.steps()[5].compactions[0].trace.bytesMoved, 6 * 1008);
  });

  test("pages, entries and maps are those that the server's own extensions show", async () => {
    const story = await told(`
      CREATE EXTENSION pageinspect; CREATE EXTENSION pg_visibility; CREATE EXTENSION pg_freespacemap;
      CREATE TABLE t (id int, kind text);
      CREATE INDEX by_kind ON t (kind, id); CREATE INDEX repeating ON t (kind);
      INSERT INTO t SELECT n, (ARRAY['b', 'a', NULL])[n % 3 + 1] FROM generate_series(1, 1200) n;
      VACUUM (FREEZE) t;
      DELETE FROM t WHERE id % 2 = 0 AND id BETWEEN 300 AND 700;
      VACUUM t;
      UPDATE t SET kind = 'c' WHERE id = 1;
      SELECT pg_freespace('t', blkno), all_visible, all_frozen, md5(get_raw_page('t', blkno::int))
        FROM pg_visibility_map('t');
      SELECT md5(string_agg(concat(coalesce(kind, 'NULL'), ', ', id, ctid), '' ORDER BY kind, id)),
          md5(string_agg(concat(coalesce(kind, 'NULL'), ctid), '' ORDER BY kind, ctid))
        FROM (SELECT ctid, * FROM t UNION ALL SELECT '(0,1)', 1, 'a') with_the_dead_one;`);
    const letter = (flag) => (flag ? "t" : "f");
    const { blocks, indexes } = story.table(11);
    const [maps, entries] = story
      .steps()
      .slice(11)
      .map(({ result }) => result.rows);
    assert.deepEqual(
      blocks.map(({ freeSpace, allVisible, allFrozen }, block) => [
        `${freeSpace}`,
        letter(allVisible),
        letter(allFrozen),
        md5(story.page(11, block).bytes()),
      ]),
      maps,
    );
    const listed = ({ entries }) => md5(entries.map(({ key, tid }) => key + tid).join(""));
    assert.deepEqual([indexes.map(listed)], entries);
  });

  test("a failed statement is a step, with what it had written", async () => {
    const story = await told(`${ACCOUNTS}
      BEGIN;
      INSERT INTO accounts VALUES (3, 'carol', 0);
      SAVEPOINT Careful;
      INSERT INTO accounts VALUES (1, 'twin', 0);
      SELECT 1;
      ROLLBACK TO careful;
      COMMIT AND CHAIN;
      DELETE FROM accounts WHERE id = 1;
      SELEKT;
      COMMIT;`);
    const errors = story.steps().map(({ error }) => error?.split(" ", 2).join(" ") ?? "");
    assert.deepEqual(errors.slice(5), [
      "duplicate key",
      "current transaction",
      "",
      "",
      "",
      "syntax error",
      "",
    ]);
    assert.deepEqual(statesOf(story, 6).slice(2), ["carol inserting", "twin rolled back"]);
    assert.deepEqual(statesOf(story, 8).slice(2), ["carol live", "twin rolled back"]);
    assert.deepEqual(
      [9, 11].map((step) => statesOf(story, step)[0]),
      ["alice deleting", "alice live"],
    );
  });

  test("a table is followed through an open CREATE, new columns, a rewrite and a drop", async () => {
    const story = await told(`
      CREATE TYPE mood AS ENUM ('glad', 'sad');
      CREATE DOMAIN age AS smallint;
      BEGIN;
      CREATE TABLE "Odd ""name" (gone macaddr8, mood mood, span int4range, age age);
      INSERT INTO "Odd ""name" VALUES ('08:00:2b:01:02:03:04:05', 'sad', NULL, 7), (NULL, 'glad', NULL, 8);
      COMMIT;
      ALTER TABLE "Odd ""name" DROP gone, ADD "née" text DEFAULT 'né';
      ALTER TABLE "Odd ""name" ALTER age TYPE bigint;
      BEGIN;
      TRUNCATE "Odd ""name";
      -- session: other
      SELECT 'is not kept waiting';
      -- session: main
      COMMIT;
      DROP TABLE "Odd ""name";`);
    assert.equal(story.table(2), null);
    assert.equal(tuplesOf(story, 4)[0].state, "inserting");
    assert.deepEqual(story.table(6).columns, ["mood", "span", "age", "née"]);
    for (const step of [6, 7]) {
      assert.deepEqual(
        tuplesOf(story, step).map(({ row, values }) => [row, ...values]),
        [
          [0, "sad", null, "7", "né"],
          [1, "glad", null, "8", "né"],
        ],
      );
    }
    assert.deepEqual(
      story
        .steps()
        .slice(8)
        .map(({ blocks }) => blocks),
      [1, 0, 0, 0, 0],
    );
    assert.equal(story.table(12), null);
  });

  test("values read as the server prints them", async () => {
    const story = await told(`
      CREATE TABLE t (flag bool, long text, tags text[], gap int, doc jsonb, span int4range, host inet);
      INSERT INTO t VALUES
        (true, repeat('x', 200), '{a,"b c"}', NULL, '{"k": [1, null]}', '[1,5)', '10.0.0.1'),
        (NULL, repeat('x', 9000), '{}', 7, to_jsonb(repeat('y', 150)), 'empty', NULL);
      SELECT tags, gap, doc, span, host FROM t;`);
    const values = tuplesOf(story, 2).map(({ values }) => values.slice(2));
    assert.deepEqual(values, story.steps()[2].result.rows);
  });

  test("each session has its own settings, and notices are kept", async () => {
    const story = await told(`${ACCOUNTS}
      SET work_mem = '7MB';
      -- session: other
      SHOW work_mem;
      -- session: main
      SHOW work_mem;
      VACUUM VERBOSE accounts;`);
    const steps = story.steps();
    assert.deepEqual(
      [3, 4].map((step) => steps[step].result.rows[0][0]),
      ["4MB", "7MB"],
    );
    assert.match(steps[5].notices[0], /^INFO: vacuuming ".*accounts"/);
  });

  test("a statement that waits for another session is ended, and named", async () => {
    const sql = `${ACCOUNTS}
      -- session: first
      BEGIN;
      UPDATE accounts SET balance = 1;
      -- session: second
      UPDATE accounts SET balance = 2;`;
    await assert.rejects(
      record(sql, { ...options, timeout: 2 }),
      /line 9 \(UPDATE accounts SET balance = 2\) was ended after 2 s.* lock of the session "first"/,
    );
  });

  test("a table past the limit is refused, by the statement that grew it", async () => {
    const sql = "CREATE TABLE t (id int);\nINSERT INTO t SELECT generate_series(1, 60000);";
    await assert.rejects(record(sql, options), /line 2 .* t with 266 pages, .* limit is 256/);
  });
}
