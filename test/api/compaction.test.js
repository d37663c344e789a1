// The Rust tests run the plain fallback of the SIMD code. These run the real wasm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HeapPage, init, timeCompaction } from "compactify";
import {
  anyShape,
  BLCKSZ,
  buildPage,
  buildPool,
  maxalign,
  SHAPES,
  seeded,
} from "../../bench/compaction-pages.js";

await init();

const OUR_OWN = ["fastest", "fewest-bytes"];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** Reads a page's pointers from its bytes, which is much quicker than `items()`. */
function pointers(bytes) {
  return Array.from({ length: (bytes.readUInt16LE(12) - 24) / 4 }, (_, i) => {
    const id = bytes.readUInt32LE(24 + 4 * i);
    return { offset: id & 0x7fff, flags: (id >>> 15) & 3, length: id >>> 17 };
  });
}

function prune(before, algorithm) {
  const page = HeapPage.from(before);
  const trace = page.prune({ algorithm });
  assert.deepEqual(page.problems(), []);
  const after = Buffer.from(page.bytes());
  page.free();
  return { trace, after };
}

/** All that a server can see of a page: everything but where the tuples lie. */
function meaning(bytes) {
  const items = pointers(bytes).map(({ offset, flags, length }) =>
    length ? `${flags} ${bytes.toString("hex", offset, offset + length)}` : `${flags} ${offset}`,
  );
  return [bytes.toString("hex", 0, 24), ...items].join("\n");
}

function replay(before, copies) {
  const areas = { page: Buffer.from(before), scratch: Buffer.alloc(BLCKSZ) };
  for (const { from, fromOffset, to, toOffset, length } of copies) {
    assert.equal((fromOffset | toOffset | length) % 8, 0);
    assert.equal(areas[from].copy(areas[to], toOffset, fromOffset, fromOffset + length), length);
  }
  return areas.page;
}

function checkAgainstSort(before) {
  const sort = prune(before, "sort");
  const [was, upper] = [pointers(before), sort.after.readUInt16LE(14)];
  const tooLow = pointers(sort.after).filter(({ length }, i) => length && was[i].offset < upper);
  const lower = before.readUInt16LE(12);
  for (const algorithm of [...OUR_OWN, "pg14"]) {
    const { trace, after } = prune(before, algorithm);
    assert.equal(meaning(after), meaning(sort.after), algorithm);
    assert.ok(
      replay(before, trace.copies).subarray(lower).equals(after.subarray(lower)),
      algorithm,
    );
    assert.equal(trace.lowerBound, sum(tooLow.map(({ length }) => maxalign(length))));
    if (algorithm === "fewest-bytes") assert.ok(trace.bytesMoved <= sort.trace.bytesMoved);
  }
}

test("our algorithms agree with the sort on the seven shapes", () => {
  for (const [seed, shape] of SHAPES.entries()) {
    for (const { bytes } of buildPool(shape, seed, 10)) checkAgainstSort(bytes);
  }
});

test("they agree with it on pages of any shape", () => {
  const random = seeded(1);
  for (let i = 0; i < 400; i++) checkAgainstSort(buildPage(anyShape(random), random).bytes);
});

test("they agree with it among redirects, unused pointers and holes of other sizes", () => {
  const random = seeded(2);
  const page = HeapPage.from(buildPage({ ...SHAPES[1], tuples: 60, dead: 0 }, random).bytes);
  const flagsSeen = new Set();
  for (let round = 0; round < 120; round++) {
    for (let change = random(1, 8); change > 0; change--) {
      const live = page.items().filter((item) => item.lp_flags === 1 && item.t_xmax === "0");
      const { lp } = live[random(0, live.length - 1)];
      if (random(0, 3) > 0) page.update(lp);
      else page.delete(lp);
      // A row of another size that dies at once leaves an odd hole.
      if (random(0, 9) === 0) page.delete(page.insert(["x".repeat(random(0, 60))]));
      if (live.length < 60) page.insert([round]);
    }
    const before = Buffer.from(page.bytes());
    for (const { flags } of pointers(before)) flagsSeen.add(flags);
    checkAgainstSort(before);
    page.prune({ algorithm: OUR_OWN[round % 2] });
    if (round % 3 === 0) page.vacuum();
  }
  assert.equal(flagsSeen.size, 4);
});

test("fewest-bytes moves the lower bound on equal sizes, and under twice it on mixed ones", () => {
  for (const [seed, shape] of SHAPES.entries()) {
    const traces = buildPool(shape, seed, 64).map(
      ({ bytes }) => prune(bytes, "fewest-bytes").trace,
    );
    const ratio = sum(traces.map((t) => t.bytesMoved)) / sum(traces.map((t) => t.lowerBound));
    const mixed = [5, 7].includes(seed + 1);
    assert.ok(mixed ? ratio < 2 : ratio === 1, `shape ${seed + 1}: ${ratio}`);
    assert.ok(traces.every((trace) => trace.scratchBytes === 0));
  }
});

test("timeCompaction takes every shape, and refuses a damaged pool", () => {
  const pool = Buffer.concat(SHAPES.map((shape) => buildPage(shape, seeded(3)).pruned));
  for (const algorithm of OUR_OWN) assert.ok(Number.isFinite(timeCompaction(pool, algorithm, 70)));
  pool.writeUInt16LE(9000, BLCKSZ + 14);
  assert.throws(() => timeCompaction(pool, "fastest", 70), /Page 1 of the pool is damaged/);
});
