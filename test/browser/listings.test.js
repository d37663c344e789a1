// Listings of items in <pg-heap-page>.

import assert from "node:assert/strict";
import { test } from "node:test";
import { recording } from "../recordings.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  copied,
  figureOf,
  finish,
  permissions,
  pixels,
  press,
  saved,
  unfold,
} from "./support.js";

const OPENER = `<pg-heap-page unfold="opener"></pg-heap-page>`;

function open(figure, buffer) {
  const file = { name: "items.txt", buffer, mimeType: "text/plain" };
  return figure.getByLabel("Open a file").setInputFiles(file);
}

test("a listing without offsets plays close up, with its bytes unknown", async () => {
  const figure = await figureOf(OPENER);
  await open(figure, recording("listings/helper-view.txt"));
  await assertCaption(figure, /4 tuples are dead/);
  await figure.getByRole("application").press("End");
  await assertText(figure.locator(".inspector"), /lp_off\s*unknown\s*lp_len\s*unknown/);
  await finish(figure);
  await assertCaption(figure, /How many bytes it moves and frees is unknown/);
  const counters = await figure.locator(".counters dd").allTextContents();
  assert.deepEqual(new Set(counters), new Set(["unknown"]));
  await unfold(figure, "Download");
  assert.equal(JSON.parse(await saved(figure, "Items as JSON"))[0].lp_off, null);
  await press(figure, "Trace as CSV");
  await assertAlert(figure, /depends on the layout/);
});

test("a large text is read by a worker, which also gives its refusal", async () => {
  const figure = await figureOf(OPENER);
  const prose = Buffer.from("Nothing to see here.\n".repeat(30_000));
  const started = figure.page().waitForEvent("worker");
  await open(figure, Buffer.concat([prose, recording("listings/limit-with-header.txt")]));
  await started;
  await assertText(figure.locator(".origin"), /6 of 30 pointers/);
  await open(figure, prose);
  await assertAlert(figure, /holds no page/);
});

test("a link keeps what is unknown, and which pointers were not listed", async () => {
  const figure = await figureOf(OPENER, { permissions });
  await open(figure, recording("listings/limit-with-header.txt"));
  await assertText(figure.locator(".origin"), /6 of 30 pointers/);
  const linked = await figureOf(OPENER, { url: await copied(figure, "Copy link") });
  await assertText(linked.locator(".origin"), /other items/);
  assert.equal(await pixels(linked), await pixels(figure));
});
