// A hacker's own algorithm, and the timing of their own pages: in the API and in the command.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  algorithms,
  checkAlgorithm,
  HeapPage,
  init,
  timeAlgorithms,
  timeCompaction,
} from "compactify";
import { root } from "../../scripts/shell.js";
import { runCommand } from "../command.js";
import { folderWith } from "../package.js";

await init();

function inGivenOrder(tuples) {
  let upper = 8192;
  return tuples.map(({ offset, length }) => {
    upper -= length;
    return { from: "page", fromOffset: offset, to: "page", toOffset: upper, length };
  });
}
const sorted = (tuples) => inGivenOrder(tuples.toSorted((a, b) => b.offset - a.offset));
const churned = () => HeapPage.preset("churned");

const cwd = folderWith({
  "right.mjs": `${inGivenOrder}; export default ${sorted};`,
  "wrong.mjs": `export default ${inGivenOrder};`,
});
const compactify = (...args) => runCommand(args, { cwd });

test("a function that copies as the sort does leaves the sort's page", () => {
  const [own, theirs] = [churned(), churned()];
  assert.deepEqual(
    own.prune({ algorithm: sorted }).copies,
    theirs.prune({ algorithm: "sort" }).copies,
  );
  assert.deepEqual(own.bytes(), theirs.bytes());
});

test("a faulty result is refused by its cause, and changes nothing", () => {
  const page = churned();
  const stray = { from: "page", fromOffset: 0, to: "page", toOffset: 8190, length: 8 };
  for (const [algorithm, message] of [
    [inGivenOrder, /^Copy \d+ overwrites tuple/],
    [() => [], /Copy 1 is missing/],
    [() => [stray], /Copy 1 strays off the page/],
    [() => [{ ...stray, length: "some" }], /Copy 1 has .*some.* for "length"/],
    [() => undefined, /copies/],
    [() => Array(5000).fill(stray), /limit/],
    [() => assert.fail("my own bug"), /my own bug/],
  ]) {
    assert.throws(() => page.prune({ algorithm }), { message });
    assert.deepEqual(page.bytes(), churned().bytes());
  }
});

test("the check finds a small page on which a wrong one fails, and none for a right one", () => {
  assert.equal(checkAlgorithm(sorted).failures, 0);
  const { pages, failures, smallest } = checkAlgorithm(inGivenOrder);
  assert.ok(failures > 0 && failures < pages);
  assert.equal(smallest.tuples.length, 2);
});

test("the command checks a module over the real prunes, and counts it on one page", () => {
  const right = compactify("--algorithm", join(root, "examples", "algorithm.js"));
  assert.match(right.stdout, /^pgbench: it is right on all 256 pages.*right on every page/s);
  const wrong = compactify("--algorithm", "wrong.mjs");
  assert.match(wrong.stdout, /The smallest page on which it fails has 2 tuples/);
  assert.deepEqual([right.status, wrong.status], [0, 1]);
  assert.match(compactify("--algorithm", "right.mjs", "--page", "churned").stdout, /yours +5,096/);
  assert.match(compactify("--algorithm", "none.js").stderr, /Cannot read none\.js/);
});

test("pages are timed as they are, and each time is the sum of its stages", () => {
  const page = churned();
  const { pages, timings } = timeAlgorithms(page, { algorithms: ["sort", "pg14"] });
  assert.deepEqual([pages, timings.map(({ algorithm }) => algorithm)], [1, ["sort", "pg14"]]);
  for (const { nanoseconds, stages } of timings) {
    const sum = stages.reduce((sum, stage) => sum + stage.nanoseconds, 0);
    assert.ok(nanoseconds > 0 && Math.abs(sum - nanoseconds) < 1e-6);
  }
  assert.deepEqual(page.bytes(), churned().bytes());
  const { times } = JSON.parse(compactify("--page", "narrow", "--time", "--json").stdout);
  assert.deepEqual(
    times.timings.map(({ algorithm }) => algorithm),
    algorithms(),
  );
});

test("the bare loop never reports 0, and warns of pages that are not pruned", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  assert.ok(timeCompaction(churned().bytes(), "fastest", 1) > 0);
  assert.match(warn.mock.calls[0].arguments[0], /pruned/);
});
