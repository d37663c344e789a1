// Recording on PGlite.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Story } from "compactify";
import { record } from "compactify/record";
import { root } from "../../scripts/shell.js";
import {
  ACCOUNTS,
  assertModelAgrees,
  contentsOf,
  RANDOM_TABLE,
  randomFrom,
  randomWrite,
  SEEN,
  testRecording,
  tuplesOf,
} from "../stories.js";

const told = async (sql) => Story.from(await record(sql));

testRecording({});

test("the gallery's stories are what their scripts give today", async () => {
  const gallery = join(root, "gallery");
  const scripts = readdirSync(gallery).filter((file) => file.endsWith(".sql"));
  assert.equal(scripts.length, 6);
  for (const file of scripts) {
    const kept = Story.from(readFileSync(join(gallery, file.replace(/sql$/, "story"))));
    const fresh = await told(readFileSync(join(gallery, file), "utf8"));
    assert.deepEqual(contentsOf(fresh), contentsOf(kept), `${file} has changed: npm run gallery`);
    assert.deepEqual(
      fresh.steps().filter(({ error }) => error),
      [],
    );
  }
});

test("in a random history the model sees what the server saw, and replays every prune", async () => {
  const random = randomFrom(2024);
  const write = () => randomWrite(random, random(3));
  const round = () =>
    [
      [write()],
      [write(), SEEN],
      ["BEGIN", write(), SEEN, write(), ["COMMIT", "ROLLBACK"][random(2)]],
      ["VACUUM t"],
    ][random(4)];
  const sql = Array.from({ length: 60 }, round).flat().join(";\n");
  const { reads, prunes } = assertModelAgrees(await told(RANDOM_TABLE + sql));
  assert.ok(reads > 10 && prunes > 10, `${reads} reads and ${prunes} prunes`);
});

test("ten statements on one full page take under 5 kB", async () => {
  const text = await record(`
    CREATE TABLE t (id int PRIMARY KEY, name text, balance int);
    INSERT INTO t SELECT n, 'row ' || n, n * 37 FROM generate_series(1, 185) n;
    DELETE FROM t WHERE id % 3 = 0;
    VACUUM t;
    UPDATE t SET balance = 0 WHERE id % 4 = 0;
    VACUUM t;
    DELETE FROM t WHERE id % 5 = 0;
    SELECT count(*) FROM t;
    UPDATE t SET balance = 1 WHERE id % 7 = 0;
    VACUUM (FREEZE) t;`);
  assert.equal(Story.from(text).steps().at(-1).blocks, 1);
  assert.ok(text.length < 5000, `${text.length} bytes`);
  assert.match(text, /^pgstory1\.[\w-]+\n$/);
});

const STATEMENTS = [
  `CREATE TABLE t ("semi;colon" int, a$b$ text);`,
  `INSERT INTO t VALUES (1, 'it''s; -- no comment'), (2, E'\\';\\\\'), (3, '\\');`,
  "DO $outer$ BEGIN PERFORM $$;$$; END $outer$;",
  "SELECT /* nested /* ; */ ; */ 1 -- ;\n  AS one;",
  "SELECT E'first'\n  '\\';';",
  "CREATE RULE r AS ON DELETE TO t DO (NOTIFY a; NOTIFY b);",
  "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; SELECT 2; END;",
  "SELECT f()",
];

test("statements end where psql ends them, however the file was saved", async () => {
  const story = await told(
    `\uFEFF${STATEMENTS.join(" ;\n")} \n-- the end`.replaceAll("\n", "\r\n"),
  );
  assert.deepEqual(
    story.steps().map(({ sql, error }) => [sql, error]),
    STATEMENTS.map((sql) => [sql, null]),
  );
  assert.deepEqual(
    tuplesOf(story, 1).map(({ values }) => values[1]),
    ["it's; -- no comment", "';\\", "\\"],
  );
});

test("comments give captions, sessions and directions", async () => {
  const story = await told(`
    -- A title, set apart.

    -- ----------
    -- Two lines
    -- of caption.
    CREATE TABLE first (id int);
    -- START
    -- table: Second
    /*
     * Note: a block
     * comment.
     */
    CREATE TABLE second (id int); -- Passed over.
    -- Above
    --Session : Night shift
    -- and below.
    INSERT INTO second VALUES (1);
    SELECT 1; -- Beside.
    -- hide
    SELECT 2;`);
  assert.deepEqual(
    story
      .steps()
      .map(({ caption, session, hidden }, at) => [caption, session, hidden, story.table(at).name]),
    [
      ["Two lines of caption.", "main", true, "first"],
      ["Note: a block comment.", "main", false, "second"],
      ["Above and below.", "Night shift", false, "second"],
      ["Beside.", "Night shift", false, "second"],
      ["The query returns 1 row. No tuple changes.", "Night shift", true, "second"],
    ],
  );
});

test("a script that cannot be recorded is refused before any database starts", async () => {
  for (const [sql, message] of [
    [" -- nothing\n;", /no statements/],
    ["SELECT 1;\n\\d accounts", /Line 2 has \\d, which is a command of psql/],
    ["SELECT 1 \\gset", /\\gset/],
    ["SELECT 1;\nSELECT 'open", /quoted text that starts on line 2 never ends/],
    ["DO $a$ $b$;", /quoted text that starts on line 1/],
    ["/* /* */ SELECT 1;", /comment that starts on line 1/],
    ["COPY t (id) FROM stdin;\n1\n\\.", /Write an INSERT/],
    ["S\0E\0", /UTF-16/],
    ["-- session:\nSELECT 1;", /needs a name/],
    ["SELECT 1;\n-- start", /Every statement is hidden/],
    ["SELECT 1;".repeat(1_000_000), /more than 1,000 statements/],
    [Buffer.from("SELECT 1"), /as a string/],
  ]) {
    await assert.rejects(record(sql, { onProgress: assert.fail }), message);
  }
});

test("a script without its table is refused, with the error that may be why", async () => {
  await assert.rejects(
    record("CREATE TABLE t (id intt);"),
    /no table.* type "intt" does not exist/,
  );
});

test("what one connection cannot tell truly is refused, with a pointer to --connect", async () => {
  const reader = "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1 FROM accounts;";
  for (const [turns, message] of [
    [[`a\n${reader}`, "b\nSELECT 1;", "a\nSELECT 2;"], /SELECT 2\) goes on with the session "a"/],
    [["a\nBEGIN; DECLARE c CURSOR FOR TABLE accounts;", "b\nSELECT 1;"], /has a cursor open/],
    [["a\nBEGIN; TABLE accounts;", "b\nVACUUM FULL accounts;"], /needs a lock/],
    [
      ["a\nBEGIN; DELETE FROM accounts;", `b\n${reader}`, "a\nCOMMIT; VACUUM accounts;"],
      /older snapshot of "b"/,
    ],
  ]) {
    const sql = ACCOUNTS + turns.map((turn) => `-- session: ${turn}\n`).join("");
    await assert.rejects(record(sql), new RegExp(`${message.source}.* --connect`));
  }
});
