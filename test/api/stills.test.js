// Figures without a browser, and the links that every later release must open.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { algorithms, HeapPage, init, keySteps, renderSvg } from "compactify";
import { recordedCases, recording } from "../recordings.js";

await init();
const captionOf = (options) => renderSvg(options).match(/<title>(.*)<\/title>/)[1];

// Never change these links. A caption may be reworded, but its numbers tell the state.
test("links of format 1 open on the state that they were copied from", () => {
  const pinned = JSON.parse(readFileSync(new URL("links-1.json", import.meta.url)));
  assert.equal(new Set(pinned.map(({ link }) => link.match(/figure=([^&]+)/)[1])).size, 6);
  for (const { link, numbers } of pinned) {
    assert.deepEqual(captionOf({ link }).match(/\d+([,.]\d+)*/g), numbers, link);
  }
});

test("each algorithm's key steps lead to the totals of its trace", () => {
  const input = recording("forms/whole/psql-aligned.txt").toString();
  for (const algorithm of algorithms()) {
    const { bytesCopied } = HeapPage.from(input).prune({ algorithm });
    const steps = keySteps({ input, attributes: { algorithm } });
    const captions = steps.map((step) => captionOf({ input, attributes: { algorithm, step } }));
    assert.ok(steps.length <= 5);
    assert.match(captions.join(), new RegExp(`${bytesCopied.toLocaleString("en")} bytes copied`));
  }
});

test("a still can be of a whole VACUUM, or of one's own catalog", () => {
  const attributes = { rows: "20000", step: "end" };
  assert.match(
    captionOf({ figure: "pg-vacuum", attributes }),
    /Done, after 1 scan of each index and 40,000 lookups/,
  );
  const { file, heldBy } = recordedCases("catalogs").find(({ heldBy }) => heldBy.length === 1);
  const caption = captionOf({ figure: "pg-catalog-scan", input: Buffer.from(file, "hex") });
  assert.ok(caption.includes(heldBy[0]), caption);
});

test("wrong options are refused by name", () => {
  for (const [options, cause] of [
    [{ figure: "pg-nothing" }, /no figure "pg-nothing"/],
    [{ attributes: { algoritm: "sort" } }, /takes no "algoritm"/],
    [{ attributes: { algorithm: "quick" } }, /sort, sort-inlined/],
    [{ width: 10 }, /width/],
    [{ link: "https://example.com/" }, /no link to a figure/],
    [{ input: "hello" }, /no page/],
    [{ figure: "pg-store-race", input: "hello" }, /does not open files/],
  ]) {
    assert.throws(() => renderSvg(options), cause);
  }
});
