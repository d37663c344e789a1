import assert from "node:assert/strict";
import { test } from "node:test";
import { FileSurvey, HeapPage, init, TidStore, traceCsv } from "compactify";
import { recording } from "../recordings.js";

await init();

const file = recording("forms/table.bin");

test("says what it learned about a page", () => {
  const page = HeapPage.from(file, { block: 1 });
  const stored = page.header().checksum & 0xffff;
  assert.deepEqual(page.source(), {
    form: "binary",
    blocks: 3,
    blockNumber: 1,
    blockNumberFrom: "ctid",
    checksum: { stored, calculated: stored },
    unknown: [],
    notes: [],
  });
  assert.equal(HeapPage.from(file, { fileName: "16384.2" }).source().blockNumber, 262144);
  assert.equal(HeapPage.from(file, { blockNumber: 7 }).source().blockNumber, 7);
  assert.equal(HeapPage.preset("fresh").source(), null);
});

test("a rebuilt page shows null for what was not pasted", () => {
  const page = HeapPage.from(recording("forms/partial/items-four-columns.txt").toString());
  const whole = HeapPage.from(recording("forms/page.bin")).header();
  const unknown = { lsn: null, checksum: null, flags: null, prune_xid: null };
  assert.deepEqual(page.header(), { ...whole, ...unknown });
  assert.deepEqual([page.items()[0].lp_len, page.items()[0].t_xmin], [65, null]);
});

test("surveys a file in slices, and hands its dead TIDs to a store", () => {
  const [survey, store] = [new FileSurvey(), new TidStore("array")];
  for (const slice of [file.subarray(0, 10000), file.subarray(10000)]) {
    for (const block of survey.add(slice)) store.addBlock(block.blockNumber, block.deadOffsets);
  }
  assert.deepEqual([store.has(0, 5), store.has(0, 6)], [true, false]);
  const freed = [0, 1, 2].map((block) => HeapPage.from(file, { block }).prune().bytesFreed);
  assert.equal(survey.totals().bytesFreed, freed[0] + freed[1] + freed[2]);
});

test("decodes columns, and writes items and traces as CSV", () => {
  const page = HeapPage.from(file);
  const columns = "create table t (a int primary key, b text, c int[])";
  assert.equal(page.decode(1, columns).fields[1].text, "x".repeat(11));
  assert.match(page.itemsCsv(columns), /^lp,lp_off,.*,t_data,a,b,c\r\n1,8120,1,65,/);
  const trace = page.prune();
  const rows = trace.copies.map((copy) => Object.values(copy).join());
  assert.deepEqual(traceCsv(trace).trim().split("\r\n").slice(1), rows);
});

test("refuses what it cannot use", () => {
  for (const [call, cause] of [
    [() => HeapPage.from(file, { block: 2 ** 32 - 1 }), /no block 4294967295/],
    [() => HeapPage.from("0".repeat(2 ** 26 + 1)), /limit of 64 MB/],
    [() => HeapPage.from(file, { fileName: 16384 }), /must be a string/],
    [() => HeapPage.from(file).decode(9, "int"), /redirects/],
    [() => new FileSurvey().add("text"), /Uint8Array/],
    [() => traceCsv(), /Give a trace/],
  ]) {
    assert.throws(call, cause);
  }
});
