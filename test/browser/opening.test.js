// Pages that people bring to <pg-heap-page>, and take away again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { recording } from "../recordings.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  figureOf,
  finish,
  press,
  saved,
  unfold,
} from "./support.js";

async function opened(name, buffer) {
  const figure = await figureOf(`<pg-heap-page columns="a int, b text"></pg-heap-page>`);
  await unfold(figure, "Open your own page");
  await figure
    .getByLabel("Open a file")
    .setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  return figure;
}

test("a gzipped dump opens, and downloads as the same page", async () => {
  const figure = await opened("page.txt.gz", gzipSync(recording("forms/whole/xxd.txt")));
  await assertText(figure.locator(".origin"), /Read as a dump.*Checksum: .*calculated/s);
  await unfold(figure, "Download");
  assert.deepEqual(await saved(figure, "The page"), recording("forms/page.bin"));
  assert.match(`${await saved(figure, "Items as CSV")}`, /^lp,lp_off,.*,a,b\r\n/);
  assert.ok(JSON.parse(await saved(figure, "Trace as JSON")).bytesFreed > 0);
});

test("a gzip file of two members opens whole", async () => {
  const page = recording("forms/page.bin");
  const members = [page.subarray(0, 3000), page.subarray(3000)].map((part) => gzipSync(part));
  const figure = await opened("page.gz", Buffer.concat(members));
  await unfold(figure, "Download");
  assert.deepEqual(await saved(figure, "The page"), page);
});

test("a damaged gzip file is refused", async () => {
  const figure = await opened("page.gz", recording("forms/whole/page.bin.gz").subarray(0, 500));
  await assertAlert(figure, /gzip, but damaged or cut short/);
});

test("a table's file gets a strip, and a click or a number opens another block", async () => {
  const figure = await opened(
    "16384",
    Buffer.concat([recording("forms/table.bin"), Buffer.alloc(100)]),
  );
  await assertText(figure.locator(".totals"), /In 3 blocks.*cut short, at 100 of/);
  await figure.locator(".origin canvas").click({ position: { x: 140, y: 50 } });
  await assertCaption(figure, /Opened block 2/);
  await assertText(figure.locator(".origin"), /stored (\d+), calculated \1\./);

  const enter = async (label, text) => {
    await figure.getByLabel(label).fill(text);
    await figure.getByLabel(label).press("Enter");
  };
  await press(figure, "the tail");
  await enter("Its number in the table", "7");
  await assertText(figure.locator(".origin"), /Checksum mismatch/);
  await assertCaption(figure, /Deleted \d+ tuples/);
  for (let edit = 0; edit < 2; edit++) await press(figure, "Undo");
  assert.equal(await figure.getByLabel("Block of the file").inputValue(), "0");
  await enter("Block of the file", "3");
  await assertAlert(figure, /Block 3 is cut short/);
  await assertText(figure.locator(".origin tbody"), /radix/);
});

test("what a list of items leaves out is shown as unknown", async () => {
  const figure = await opened("items.txt", recording("forms/partial/items-four-columns.txt"));
  await assertText(figure.locator(".origin"), /rebuilt from these items/);
  await figure.getByRole("application").press("End");
  await assertText(figure.locator(".inspector"), /t_xmin\s*unknown/);
  await unfold(figure, "Download");
  await press(figure, "The page");
  await assertAlert(figure, /bytes are not all known/);
});

test("the inspector shows values, and deleted data stays in the free space", async () => {
  const figure = await figureOf(
    `<pg-heap-page delete="110" columns="id int, note text"></pg-heap-page>`,
  );
  await unfold(figure, "Columns and bytes");
  await figure.getByRole("application").press("End");
  await assertText(figure.locator(".inspector"), /id = 1\s*note = b{27}/);
  await assertText(figure.locator(".hex .marked"), /tuple 1$/);
  await finish(figure);
  await press(figure, "Free space");
  await assertText(figure.locator(".hex li"), /gggggggg\s*free/);
});
