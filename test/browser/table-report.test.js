// A table's report in <pg-heap-page>, and its dead TIDs in <pg-tid-store>.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HeapPage, init } from "compactify";
import { assertAlert, assertCaption, assertText, figureOf, press, unfold } from "./support.js";

await init();

const DELETER = 990;
const HEAP_XMIN_COMMITTED = 0x0100;

/** A block of 110 rows, all deleted by a transaction that has left no hint. */
function deletedBlock(block) {
  const page = HeapPage.preset("fresh");
  const bytes = Buffer.from(page.bytes());
  for (const { lp_off } of page.items()) {
    bytes.writeUInt32LE(DELETER, lp_off + 4);
    bytes.writeUInt32LE(block << 16, lp_off + 12);
    bytes.writeUInt16LE(HEAP_XMIN_COMMITTED, lp_off + 20);
  }
  return bytes;
}

const file = (name, buffer) => ({ name, buffer, mimeType: "application/octet-stream" });
const segment = (name, ...blocks) => file(name, Buffer.concat(blocks.map(deletedBlock)));
const SEGMENTS = [
  segment("16384.1", 3, 4),
  segment("16384", 0, 1, 2),
  file("16384_vm", Buffer.alloc(8)),
];
/** In which every transaction has rolled back. */
const XACT = file("0000", Buffer.alloc(8192, 0b10101010));

const pick = (figure, files) => figure.getByLabel("Open a file").setInputFiles(files);
const assertTotals = (figure, pattern) => assertText(figure.locator(".totals"), pattern);

async function opened(files, id = "page") {
  const first = await figureOf(`<pg-heap-page id="page"></pg-heap-page>
    <pg-tid-store for="page"></pg-tid-store><pg-heap-page id="follower" for="page"></pg-heap-page>`);
  const [figure, store] = [`#${id}`, "pg-tid-store"].map((name) => first.page().locator(name));
  for (const element of [store, figure]) await element.evaluate((self) => self.whenReady());
  await unfold(figure, "Open your own page");
  await pick(figure, files);
  return [figure, store];
}

test("the user's word closes the range for the whole table, until it is undone", async () => {
  const [figure, store] = await opened(SEGMENTS);
  await assertTotals(figure, /In 5 blocks .* 0 to 550 live and 0 to 550 dead/);
  await assertTotals(figure, /transaction 990.*550 rows in doubt/);
  await assertCaption(store, /and 550 in 5 blocks of your table/);

  await press(figure, "It rolled back");
  await assertTotals(figure, /are 550 live and 0 dead/);
  await assertCaption(store, /and 0 in 5 blocks of your table/);
  await figure.getByLabel("Fillfactor").fill("50");
  await figure.getByLabel("Fillfactor").press("Enter");
  await assertTotals(figure, /VACUUM FULL leaves 72 kB at fillfactor 50/);

  await press(figure, "Undo");
  await assertTotals(figure, /0 to 550 live/);
  await unfold(figure, "Close the range");
  await press(figure, "Use these outcomes");
  await assertAlert(figure, /names no outcome/);
  await figure.getByLabel("Pasted outcomes").fill(" facts\n-----\n 990 committed\n(1 row)");
  await press(figure, "Use these outcomes");
  await assertTotals(figure, /gives 40 kB back to the operating system/);
});

test("pg_xact settles the report and each block that is opened", async () => {
  const [figure, store] = await opened(SEGMENTS, "follower");
  await assertCaption(store, /and 550 in 5 blocks of your table/);
  await pick(figure, XACT);
  await assertTotals(figure, /are 550 live and 0 dead/);
  await assertCaption(store, /and 0 in 5 blocks of your table/);
  await figure.getByLabel("Block of the file").fill("4");
  await figure.getByLabel("Block of the file").press("Enter");
  await assertText(figure.locator(".origin"), /16384 in 2 segments, with pg_xact.*block 4 of its/s);
  await figure.locator(".doubts").waitFor({ state: "detached" });
  assert.equal(await figure.getByText("Close the range").isVisible(), false);
});

test("files that are no one table are refused", async () => {
  const [figure] = await opened([segment("16384", 0), segment("16384.2", 1)]);
  await assertAlert(figure, /segment 16384\.1 is missing/);
  await pick(figure, [segment("16384", 0), segment("16390", 0)]);
  await assertAlert(figure, /16384 and 16390 are not segments of one table/);
});
