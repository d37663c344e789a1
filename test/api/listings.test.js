// Listings of items that leave out the layout, or some of the rows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HeapPage, init, keySteps, renderSvg } from "compactify";
import { runCommand } from "../command.js";
import { recording } from "../recordings.js";

await init();

const VIEW = recording("listings/helper-view.txt");
const LIMITED = recording("listings/limit-with-header.txt");

function printed(args, input) {
  const { stdout, stderr } = runCommand(args, { input });
  assert.equal(stderr, "");
  return stdout;
}

test("a listing without offsets is pruned, and has no count of bytes", () => {
  const page = HeapPage.from(VIEW);
  const { lp_off, lp_len, t_xmin } = page.items()[0];
  assert.deepEqual([lp_off, lp_len, t_xmin, page.header().upper], [null, null, "726", null]);
  const { copies, ...counts } = page.prune();
  assert.deepEqual([copies, new Set(Object.values(counts))], [[], new Set([null])]);
  assert.deepEqual([page.items()[1].lp_flags, page.items()[1].lp_off], [2, 8]);
  assert.throws(() => page.insert(), /layout is unknown/);
});

test("a header shows how many rows are missing", () => {
  const page = HeapPage.from(LIMITED);
  assert.match(page.source().notes.join(" "), /6 of 30 pointers/);
  assert.deepEqual([page.header().lower, page.header().upper, page.items().length], [144, 6032, 6]);
  assert.equal(page.prune().bytesFreed, null);
  assert.deepEqual([page.header().upper, page.items()[4].lp_off], [null, null]);
});

test("the command and the stills show no number of bytes", () => {
  assert.match(printed([], VIEW), /removes 4 of 8 tuples\.\nHow many bytes .* is unknown/);
  const { bytesFreed, algorithms } = JSON.parse(printed(["--json"], VIEW));
  assert.deepEqual([bytesFreed, algorithms[0].copyCalls], [null, null]);
  for (const input of [VIEW, LIMITED]) {
    for (const step of keySteps({ input })) {
      const svg = renderSvg({ input, attributes: { step: `${step}` } });
      assert.match(svg, /layout and free space unknown/);
      assert.doesNotMatch(svg, /\d bytes|offset/);
    }
  }
});

test("a text's only block opens by its own number", () => {
  const text = "ctid | state | xmin\n(7,1) | normal | 726";
  assert.equal(HeapPage.from(text, { block: 7 }).source().blockNumber, 7);
  assert.match(printed(["--block", "7"], text), /Block 7/);
  assert.throws(() => HeapPage.from(text, { block: 8 }), /no block 8/);
});
