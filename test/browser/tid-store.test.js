import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAlert,
  assertCaption,
  counter,
  figureOf,
  finish,
  pixels,
  press,
  unfold,
  visitWorkbench,
} from "./support.js";

async function search(store, tid) {
  await store.getByLabel("TID", { exact: true }).fill(tid);
  await press(store, "Search");
}

test("the page's dead TIDs go into the store, and the scan frees their pointers", async () => {
  const page = await visitWorkbench();
  const [heap, store] = [page.locator("#page"), page.locator("pg-tid-store").first()];
  await heap.getByLabel("Page", { exact: true }).selectOption("fresh");
  await press(heap, "every third");
  await assertCaption(store, /36 dead pointers on the page/);
  await finish(store);
  await press(store, "Next: Look up");

  for (const [tid, answer] of [
    ["(4,33)", /\(4,33\): found/],
    ["4, 34", /not in the store/],
  ]) {
    await search(store, tid);
    await finish(store);
    await assertCaption(store, answer);
  }

  await press(store, "Next: Scan the index");
  await finish(store);
  assert.equal(await counter(store, "entries removed"), await counter(store, "dead TIDs"));
  await assertCaption(heap, /Inserts can reuse 36 pointers/);
});

test("what is not a TID is refused", async () => {
  const store = await figureOf("<pg-tid-store></pg-tid-store>");
  await search(store, "(4,-1)");
  await assertAlert(store, /is not a TID/);
});

const choose = (store, name) => store.getByRole("radio", { name, exact: true }).check();

test("every store has a picture of its own, and finds the same TID", async () => {
  const store = await figureOf(`<pg-tid-store phase="lookup" blocks="200"></pg-tid-store>`);
  const kinds = ["array", "array-encoded", "tbm", "intset", "vtbm", "rtbm", "radix", "packed"];
  const pictures = new Set();
  for (const kind of kinds) {
    await choose(store, kind);
    await finish(store);
    await assertCaption(store, /found\.$/);
    assert.ok((await counter(store, "cache lines")) > 0, kind);
    pictures.add(await pixels(store));
  }
  assert.equal(pictures.size, kinds.length);

  await choose(store, "all");
  await finish(store);
  await assertCaption(store, /is in every store/);
  await unfold(store, "As a table");
  assert.deepEqual(await store.getByRole("rowheader").allTextContents(), kinds);
});

test("tuples are marked dead by mouse, by finger and by keyboard", async () => {
  const store = await figureOf("<pg-tid-store></pg-tid-store>", { hasTouch: true });
  const [canvas, { mouse }] = [store.locator("canvas"), store.page()];
  const dead = () => counter(store, "dead TIDs");
  const before = await dead();

  await canvas.tap({ position: { x: 300, y: 99 } });
  await assertCaption(store, /^\(6,\d+\) is dead/);
  await canvas.press("ArrowRight");
  await canvas.press("Enter");
  assert.equal(await dead(), before + 2);

  const { x, y } = await canvas.boundingBox();
  await mouse.move(x + 400, y + 43);
  await mouse.down();
  await mouse.move(x + 600, y + 57, { steps: 4 });
  await mouse.up();
  assert.ok((await dead()) > before + 20);
  await assertCaption(store, /^\(3,\d+\) is dead/);

  await press(store, "Reset");
  assert.equal(await dead(), before);
});

test("millions of TIDs arrive over many tasks, and can then be looked up", async () => {
  const store = await figureOf(`<pg-tid-store kind="intset"></pg-tid-store>`);
  await store.locator("canvas").waitFor();
  const caption = await store.evaluate((element) => {
    element.setAttribute("blocks", "300000");
    return element.shadowRoot.querySelector(".caption").textContent;
  });
  assert.match(caption, /^Reading the table/);
  await assertCaption(store, /Press play/);
  assert.ok((await counter(store, "dead TIDs")) > 2_000_000);
  await search(store, "(150000,200)");
  await finish(store);
  await assertCaption(store, /not in the store/);
});

test("a link to no page is named", async () => {
  await assertAlert(await figureOf(`<pg-tid-store for="nope"></pg-tid-store>`), /"for".*"nope"/);
});
