// What the server knows, from JavaScript and from the command. The model's own tests go deeper.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HeapPage, init, pageQuery } from "compactify";
import { runCommand } from "../command.js";
import { folderWith } from "../package.js";
import { queryCase, recordedCases, recording } from "../recordings.js";

await init();

const AFTER_CHECKSUM = 10;

function assertEndsAs(page, options, after, name) {
  page.prune(options);
  page.vacuum();
  const ours = Buffer.from(page.bytes()).subarray(AFTER_CHECKSUM);
  assert.ok(ours.equals(Buffer.from(after, "hex").subarray(AFTER_CHECKSUM)), name);
}

for (const postgres of [13, 14, 15, 16, 17, 18, 19]) {
  test(`every history of ${postgres} ends with the server's bytes`, () => {
    for (const history of recordedCases(`histories-pg${postgres}`)) {
      const { transactions, multixacts, options, before, after, seed } = history;
      for (const [block, hex] of before.entries()) {
        const page = HeapPage.from(hex, { postgres, transactions, multixacts });
        assertEndsAs(page, options, after[block], `block ${block} of seed ${seed}`);
      }
    }
  });
}

test("the query's output needs no option, and yields to any", () => {
  const { outputs, after } = queryCase(13, "reader");
  assertEndsAs(HeapPage.from(outputs[0]), {}, after[0]);

  const page = HeapPage.from(outputs[0]);
  const { postgres, indexes, oldestXmin } = page.source().server;
  assert.deepEqual([postgres, indexes, page.decode(3).fields[0].text], [13, 1, "3"]);
  assert.ok(page.prune({ oldestXmin: oldestXmin + 9 }).comparisons > 0);
  const as18 = HeapPage.from(outputs[0], { postgres: 18 });
  assert.equal(as18.prune({ oldestXmin: oldestXmin + 9 }).comparisons, 0);
});

test("facts of the wrong shape are refused by name", () => {
  const open = (options) => () => HeapPage.from(recording("forms/page.bin"), options);
  assert.throws(open({ transactions: { 7: "done" } }), /no outcome "done"/);
  assert.throws(open({ transactions: { seven: "aborted" } }), /An ID in transactions/);
  assert.throws(open({ transactions: new Map([[7, "aborted"]]) }), /keys are IDs/);
  assert.throws(open({ multixacts: { 1: [{ xid: 7, mode: "share" }] } }), /mode "share"/);
  assert.throws(() => open({})().prune({ freeze: "no" }), /freeze must be true or false/);
  assert.throws(() => open({})().prune({ indexes: -1 }), /indexes -1 is out of range/);
});

test("a doubt can be settled as still running", () => {
  const page = HeapPage.from(recording("forms/page.bin"));
  for (const { lps } of page.doubts()) page.settle(lps[0], "running");
  assert.deepEqual([page.doubts(), page.prune().bytesFreed], [[], 0]);
});

test("a snapshot sees one version of a row", () => {
  const page = HeapPage.generate({ tuples: 1, deleted: 0 });
  page.update(page.update(1));
  const seen = page.transactions().map((xid) => page.snapshotBefore(xid).seen);
  assert.deepEqual(seen, [[], [1], [2]]);
});

test("a prediction is checked, and the page stays as it is", () => {
  const { outputs, after } = queryCase(18, "bypass");
  const page = HeapPage.from(outputs[0]);
  const bytes = page.bytes();
  const { matches, causes, differences } = page.checkPrediction(after[0]);
  assert.deepEqual([matches, page.bytes()], [false, bytes]);
  assert.match(causes[0], /INDEX_CLEANUP ON/);
  const first = { place: "Line pointer 5", offset: 40, predicted: "LP_UNUSED", found: "LP_DEAD" };
  assert.deepEqual(differences[0], first);
  assert.equal(page.checkPrediction(page).matches, false);
});

test("the command prints the query, reads its output, and checks the prediction", () => {
  const [reader, bypass] = ["reader", "bypass"].map((name) => queryCase(18, name));
  const cwd = folderWith({ "reader.txt": reader.outputs[0], "bypass.txt": bypass.outputs[0] });
  const run = (args, input) =>
    runCommand(args, {
      cwd,
      input,
    });

  assert.equal(run(["--query", "t", "--block", "3"]).stdout, `${pageQuery("t", 3)}\n`);
  assert.match(run([], reader.outputs[0]).stdout, /PostgreSQL 18, with the horizon at \d+/);

  const match = run(["reader.txt", "--check", "-"], reader.after[0]);
  assert.deepEqual([match.status, /prediction matches/.test(match.stdout)], [0, true]);
  const skipped = run(["bypass.txt", "--check", "-"], bypass.after[0]);
  assert.deepEqual([skipped.status, /skipped the indexes/.test(skipped.stdout)], [3, true]);
  assert.equal(run(["--check", "-"], "").status, 2);
  assert.match(run(["reader.txt", "--check", "-"], "").stderr, /the block may be gone/);
});
