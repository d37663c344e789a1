// Recording with `connect`, on a real server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { Story } from "compactify";
import { record } from "compactify/record";
import { root } from "../../scripts/shell.js";
import { PASSWORD, startPostgres, USER } from "../postgres.js";
import {
  ACCOUNTS,
  assertModelAgrees,
  RANDOM_TABLE,
  randomFrom,
  randomWrite,
  SEEN,
  statesOf,
  testRecording,
} from "../stories.js";

delete process.env.PGPASSWORD;
const server = startPostgres();
const connect = server.url;

afterEach(async () => {
  const databases = await server.query("SELECT datname FROM pg_database ORDER BY 1");
  assert.deepEqual(
    databases.map(({ datname }) => datname),
    ["postgres", "template0", "template1"],
  );
});

testRecording({ connect });

/** Three sessions take turns. Each keeps to its own rows, but for a lock that conflicts with none. */
function interleaved(random, statements) {
  const isOpen = [false, false, false];
  const next = (session) => {
    if (!isOpen[session] && random(3) === 0) return ["VACUUM (TRUNCATE false) t", SEEN][random(2)];
    if (!isOpen[session] || random(5) === 0) {
      isOpen[session] = !isOpen[session];
      const begin = `BEGIN ISOLATION LEVEL ${["READ COMMITTED", "REPEATABLE READ"][random(2)]}; SAVEPOINT s`;
      return isOpen[session] ? begin : ["COMMIT", "COMMIT", "ROLLBACK"][random(3)];
    }
    const others = [SEEN, SEEN, "ROLLBACK TO s", "SELECT FROM t WHERE id < 12 FOR KEY SHARE"];
    return (
      others[random(9)] ?? randomWrite(random, session).replace(/^DELETE .*/, "$& AND id >= 12")
    );
  };
  return Array.from({ length: statements }, () => {
    const session = random(3);
    return `-- session: s${session}\n${next(session)};\n`;
  }).join("");
}

test("in random histories the model sees what each session saw, and replays every prune", async () => {
  for (let seed = 1; seed <= 2; seed++) {
    const sql = RANDOM_TABLE + interleaved(randomFrom(seed * 7919), 150);
    const { reads, prunes } = assertModelAgrees(Story.from(await record(sql, { connect })));
    assert.ok(reads > 10 && prunes > 10, `${reads} reads and ${prunes} prunes`);
  }
});

test("a story says that it is from a server, and nothing of how to reach it", async () => {
  const file = await record(`${ACCOUNTS} VACUUM VERBOSE accounts;`, { connect });
  const [{ major }] = await server.query(
    "SELECT current_setting('server_version_num')::int / 10000 AS major",
  );
  assert.deepEqual(Story.from(file).source(), { postgres: major, ownServer: true });
  const body = inflateSync(Buffer.from(file.split(".")[1], "base64url")).toString("latin1");
  assert.match(body, /alice/);
  for (const secret of [PASSWORD, USER, server.folder]) assert.ok(!body.includes(secret), secret);
});

test("autovacuum leaves the table alone", async () => {
  const story = Story.from(
    await record(
      `${ACCOUNTS}
    SELECT reloptions FROM pg_class WHERE relname = 'accounts';`,
      { connect },
    ),
  );
  assert.deepEqual(story.steps()[2].result.rows, [["{autovacuum_enabled=false}"]]);
});

test("a prepared transaction holds VACUUM back, and is not left behind", async () => {
  const story = Story.from(
    await record(
      `${ACCOUNTS}
    BEGIN;
    INSERT INTO accounts VALUES (3, 'carol', 0);
    PREPARE TRANSACTION 'forgotten';
    DELETE FROM accounts WHERE id = 1;
    VACUUM accounts;`,
      { connect },
    ),
  );
  assert.deepEqual(statesOf(story, 6), ["alice recently dead", "bob live", "carol inserting"]);
  assert.equal(story.steps()[6].caption, "While “forgotten” is open, 1 dead tuple must stay.");
});

test("a statement that runs on, a broken connection and a signal each end the recording", async () => {
  const sleeps = `${ACCOUNTS} SELECT pg_sleep(600);`;
  await assert.rejects(
    record(sleeps, { connect, timeout: 1 }),
    /pg_sleep\(600\)\) was ended after 1 s/,
  );

  const quits = `${ACCOUNTS} SELECT pg_terminate_backend(pg_backend_pid());`;
  await assert.rejects(
    record(quits, { connect }),
    /pg_terminate_backend.* did not finish. The connection to the server broke/,
  );

  const stop = new AbortController();
  const onProgress = (done) => done === 2 && stop.abort(new Error("Enough."));
  await assert.rejects(record(sleeps, { connect, signal: stop.signal, onProgress }), /Enough/);
});

test("the command drops its database when it is interrupted", async () => {
  const cli = join(root, "dist", "cli.js");
  const command = spawn(process.execPath, [cli, "--sql", "-", "--connect", connect]);
  const ended = once(command, "exit");
  command.stdin.end(`${ACCOUNTS} SELECT pg_sleep(600);`);
  const sleepers = "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
  while (command.exitCode === null && (await server.query(sleepers)).length === 0) await pause(50);
  command.kill("SIGINT");
  assert.match(await text(command.stderr), /interrupted/);
  assert.deepEqual(await ended, [1, null]);
});

test("a connection that will not do is refused, without its password", async () => {
  await server.query("CREATE ROLE plain LOGIN CREATEDB PASSWORD 'sesame'");
  for (const [url, message] of [
    [server.urlFor("plain", "sesame"), /Only a superuser/],
    [server.urlFor(USER, "sesame"), /Cannot connect .* password authentication failed/],
    [server.urlFor(USER, ""), /asks for a password/],
    [`host=${server.folder} password=sesame`, /no URL/],
  ]) {
    await assert.rejects(
      record(ACCOUNTS, { connect: url }),
      (error) => message.test(error.message) && !error.message.includes("sesame"),
    );
  }
});
