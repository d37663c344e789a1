import assert from "node:assert/strict";
import { test } from "node:test";
import { HeapPage, init, timeCompaction } from "compactify";
import { recordedCase, recordedCases, recording } from "../recordings.js";

assert.throws(() => HeapPage.preset("fresh"), /await init\(\)/);
await init();

const bytesOf = (hex) => Buffer.from(hex, "hex");
const pointers = (page) => page.items().map((item) => [item.lp_off, item.lp_flags, item.lp_len]);

for (const postgres of [13, 14, 15, 16, 17, 18]) {
  test(`agrees with every recorded VACUUM of PostgreSQL ${postgres}`, () => {
    for (const recorded of recordedCases(`pages-pg${postgres}`)) {
      const page = HeapPage.from(bytesOf(recorded.before), { postgres });
      assert.deepEqual(page.header(), recorded.header);
      assert.deepEqual(page.items(), recorded.items);

      const trace = page.prune();
      assert.deepEqual(
        trace.copies,
        recorded.pruneCopies.filter((copy) => copy.length > 0),
      );
      assert.equal(trace.comparisons, recorded.pruneComparisons ?? 0);
      assert.deepEqual(page.vacuum().copies, recorded.vacuumCopies);
      assert.deepEqual(pointers(page), pointers(HeapPage.from(bytesOf(recorded.vacuumed))));
    }
  });
}

test("opens pasted text and a block of a file", () => {
  const pasted = HeapPage.from(recording("forms/whole/psql-aligned.txt").toString());
  assert.deepEqual(Buffer.from(pasted.bytes()), recording("forms/page.bin"));
  const second = HeapPage.from(recording("forms/table.bin"), { block: 1 });
  assert.deepEqual(Buffer.from(second.bytes()), recording("forms/table.bin").subarray(8192, 16384));
});

test("inserts, updates, deletes and undeletes", () => {
  const page = HeapPage.from(new Uint8Array(8192));
  assert.equal(page.insert([7, null, "hi", 1n, true]), 1);
  assert.equal(page.items()[0].t_data, "\\x0700000007686900010000000000000001");
  assert.equal(page.items()[0].t_bits, "10111000");
  assert.equal(page.insert(), 2);
  assert.equal(page.update(1), 3);
  assert.equal(page.update(2, { hot: false, values: [8] }), 4);
  page.delete(4);
  page.undelete(4);
  page.prune();
  assert.deepEqual(
    page.items().map((item) => item.lp_flags),
    [2, 3, 1, 1],
  );
});

test("an open snapshot keeps a deleted tuple", () => {
  const page = HeapPage.preset("fresh");
  page.delete(5);
  const xmax = page.items()[4].t_xmax;
  assert.equal(page.prune({ oldestXmin: xmax }).bytesFreed, 0);
  assert.equal(page.prune({ oldestXmin: Number(xmax) + 1 }).bytesFreed, 56);
});

test("the user settles what the page leaves in doubt", () => {
  const page = HeapPage.from(bytesOf(recordedCase(18, "multixact").before));
  const doubted = page.doubts().flatMap((doubt) => doubt.lps);
  assert.deepEqual(doubted, [4, 8, 12, 16, 20, 24, 28]);
  for (const { lps } of page.doubts()) page.settle(lps[0], "aborted");
  page.prune();
  for (const lp of doubted) assert.equal(page.items()[lp - 1].lp_flags, 1);
  assert.equal(page.items()[31].lp_flags, 3);
});

test("generates the same page from the same seed, in every release", () => {
  const page = HeapPage.generate({ tupleSize: 1000, maxTupleSize: 2000, disorder: 1, seed: 7 });
  assert.deepEqual(pointers(page), [
    [1784, 1, 1315],
    [3104, 1, 1863],
    [6680, 1, 1510],
    [4968, 1, 1707],
  ]);
});

test("a refusal names its cause and changes nothing", () => {
  const page = HeapPage.preset("fresh");
  const before = page.bytes();
  for (const [call, cause] of [
    [() => page.delete(1.5), /whole number, not 1\.5/],
    [() => page.delete(65537), /65537 is out of range/],
    [() => page.delete(), /not undefined/],
    [() => page.prune({ algorithm: "bubble" }), /"bubble".*sort, sort-inlined/],
    [() => page.prune({ oldestXmin: -1 }), /oldestXmin/],
    [() => page.insert([0.5]), /Cannot store 0\.5/],
    [() => page.insert(["x".repeat(4000)]), /page is full/],
    [() => HeapPage.from(before, { postgres: 12 }), /13 to 19/],
    [() => HeapPage.from(42), /Uint8Array or a string/],
    [() => HeapPage.preset("stale"), /fresh, churned/],
    [() => HeapPage.generate({ deleted: 20 }), /between 0 and 1/],
    [() => timeCompaction(before, "sort", 0), /one round/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && cause.test(error.message), `${call}`);
  }
  assert.deepEqual(page.bytes(), before);
});

test("a freed page says so", () => {
  const page = HeapPage.preset("fresh");
  page.free();
  page.free();
  assert.throws(() => page.items(), /page has been freed/);
});

test("the elements can be imported where there is no DOM", async () => {
  await assert.doesNotReject(import("compactify/elements"));
});

test("deleteMany deletes what is named, by its seed, or else nothing", () => {
  const dead = (which, options) => {
    const page = HeapPage.preset("fresh");
    const count = page.deleteMany(which, options);
    page.prune();
    const lps = page.items().flatMap(({ lp, lp_flags }) => (lp_flags === 3 ? [lp] : []));
    assert.equal(lps.length, count);
    return lps;
  };
  assert.deepEqual(dead("1, 5-7; 9"), [1, 5, 6, 7, 9]);
  assert.deepEqual(dead("20%"), dead("20%", { seed: 1 }));
  assert.notDeepEqual(dead("20%"), dead("20%", { seed: 2 }));

  const page = HeapPage.preset("fresh");
  const before = page.bytes();
  assert.throws(() => page.deleteMany("1; 291"), /291/);
  assert.throws(() => page.deleteMany(3), /What to delete/);
  assert.deepEqual(page.bytes(), before);
});
