// A hacker's own algorithm in the heap page, and ours against the clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertCaption, assertText, counter, figureOf, finish, press, site } from "./support.js";

/** Slides each tuple to the end, by falling offset or in pointer order. */
const give = (figure, sorts) =>
  figure.evaluate((element, sorts) => {
    element.algorithm = (tuples) => {
      let upper = 8192;
      return (sorts ? tuples.toSorted((a, b) => b.offset - a.offset) : tuples).map(
        ({ offset, length }) => {
          upper -= length;
          return { from: "page", fromOffset: offset, to: "page", toOffset: upper, length };
        },
      );
    };
  }, sorts);

test("a function is played and counted, runs again after an edit, and travels as copies", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  await give(figure, true);
  await finish(figure);
  assert.equal(await counter(figure, "bytes moved"), 5096);
  await press(figure, "the tail");
  await finish(figure);
  const copies = await counter(figure, "copy calls");
  assert.ok(copies < 93);

  const url = await figure.evaluate((element) => element.link());
  assert.doesNotMatch(decodeURIComponent(url), /=>/);
  const other = (await site.visit({ body: "<pg-heap-page></pg-heap-page>", url })).locator(
    "pg-heap-page",
  );
  await assertText(other.locator(".counters"), new RegExp(`copy calls${copies}`));
  assert.equal(await other.getByLabel("Algorithm").inputValue(), "own");
});

test("a faulty one plays up to the damage", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  await give(figure, false);
  await finish(figure);
  await assertCaption(figure, /Copy \d+ overwrites tuple/);
});

test("a race by the clock is measured here, and its table has a time for each algorithm", async () => {
  const figure = await figureOf(
    `<pg-heap-page algorithm="sort" compare="copy-buffer"></pg-heap-page>`,
  );
  await figure.getByLabel("By the clock").check();
  await finish(figure);
  await assertText(figure.locator(".comparison"), /measured in this browser/);
  await assertCaption(figure, /Done/);
  assert.match(await figure.evaluate((element) => element.embedCode()), /times=/);
});
