import assert from "node:assert/strict";
import { test } from "node:test";
import { init, vacuumTable } from "compactify";
import { recordedCases } from "../recordings.js";

await init();

test("real pages and stores agree with every recorded VACUUM", () => {
  for (const recorded of recordedCases("vacuums")) {
    const { rows, deleteEvery, maintenanceWorkMem } = recorded;
    const { indexScans, pages, removed } = vacuumTable({
      rows,
      deleteEvery,
      maintenanceWorkMem,
      postgres: Number.parseInt(recorded.postgres, 10),
    });
    assert.deepEqual(
      [indexScans, pages, removed],
      [recorded.indexScans, recorded.pages, recorded.removed],
    );
  }
});

test("parallel workers share a store that fills sooner", () => {
  const table = { rows: 750_000, deleteEvery: 2, indexes: 2, maintenanceWorkMem: "512kB" };
  const passes = (options) => vacuumTable({ ...table, ...options }).indexScans;
  assert.deepEqual(
    [{}, { parallel: true }, { parallel: true, postgres: 17 }, { parallel: true, indexes: 1 }].map(
      passes,
    ),
    [1, 3, 3, 1],
  );
});

test("19 reports its memory, and the default stays 18", () => {
  const verbose = (postgres) => vacuumTable({ rows: 1000, deleteEvery: 2, postgres }).verbose;
  assert.match(verbose(19), /\nmemory usage: .* across 1 reset \(limit 64.00 MB each\)$/);
  assert.equal(verbose(undefined), verbose(18));
  assert.doesNotMatch(verbose(18), /memory usage/);
});

test("a billion rows outgrow the array's 1 GB, and not the radix tree's", () => {
  const table = { rows: 1e9, deleteEvery: 2, maintenanceWorkMem: "4GB" };
  assert.deepEqual(
    [16, 18].map((postgres) => vacuumTable({ ...table, postgres }).indexScans),
    [3, 1],
  );
});

test("a refusal names its cause", () => {
  for (const [options, cause] of [
    [{ rows: 1e10 }, /The limit is 2,000,000,000 rows/],
    [{ rows: 1e8, storesOnly: false }, /Only the stores can run/],
    [{ rows: -1 }, /rows -1 is out of range/],
    [{ rowsPerPage: 292 }, /1 to 291/],
    [{ deleteEvery: 0 }, /1 or more/],
    [{ maintenanceWorkMem: 65536, postgres: 16 }, /16 rejects/],
  ]) {
    assert.throws(() => vacuumTable({ rows: 1000, deleteEvery: 2, ...options }), cause);
  }
  assert.throws(() => vacuumTable(), /deleteEvery/);
});
