import assert from "node:assert/strict";
import { test } from "node:test";
import { frozenHorizon, init } from "compactify";
import { recordedCases, recording } from "../recordings.js";

await init();

const cases = recordedCases("catalogs");
const fileOf = (recorded) => Buffer.from(recorded.file, "hex");
const [first] = cases;
const next = { nextXid: first.nextXid, nextMultiXid: first.nextMultiXid };

for (const recorded of cases) {
  test(`both paths give what PostgreSQL ${recorded.postgres} gave`, () => {
    const { datfrozenxid, datminmxid, rows, heldBy, nextXid, nextMultiXid } = recorded;
    const postgres = Number.parseInt(recorded.postgres, 10);
    for (const path of ["layered", "direct"]) {
      const result = frozenHorizon(fileOf(recorded), { postgres, nextXid, nextMultiXid, path });
      assert.deepEqual(result, {
        datfrozenxid,
        datminmxid,
        rows,
        heldBy,
        bogus: null,
        unhinted: 0,
      });
    }
  });
}

test("the next transaction ID may carry its epoch", () => {
  const result = frozenHorizon(fileOf(first), { ...next, nextXid: 3 * 2 ** 32 + first.nextXid });
  assert.equal(result.datfrozenxid, first.datfrozenxid);
});

test("a value from the future leaves the current values", () => {
  const current = { datfrozenxid: 500, datminmxid: 1 };
  const result = frozenHorizon(fileOf(first), { ...next, nextXid: 600, current });
  assert.deepEqual([result.datfrozenxid, result.datminmxid, result.heldBy], [500, 1, []]);
  assert.equal(typeof result.bogus, "string");
});

test("a refusal names its cause", () => {
  for (const [file, options, cause] of [
    [fileOf(first), { ...next, postgres: 18 }, /another version/],
    [fileOf(first), { ...next, postgres: 12 }, /12 is not modelled/],
    [fileOf(first), { ...next, path: "short" }, /layered, direct/],
    [fileOf(first), { ...next, nextXid: 2 }, /cannot be 2/],
    [fileOf(first), { ...next, nextMultiXid: -1 }, /nextMultiXid -1/],
    [fileOf(first), { ...next, current: { datfrozenxid: 5 } }, /current.datminmxid/],
    [fileOf(first), undefined, /nextXid must be/],
    [recording("forms/table.bin"), next, /another table/],
  ]) {
    assert.throws(() => frozenHorizon(file, options), cause);
  }
});
