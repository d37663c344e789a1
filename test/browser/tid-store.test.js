import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAlert, assertCaption, counter, figureOf, finish, press, site } from "./support.js";

async function search(store, tid) {
  await store.getByLabel("TID", { exact: true }).fill(tid);
  await press(store, "Search");
}

test("the page's dead TIDs go into the store, and the scan frees their pointers", async () => {
  const page = await site.visit();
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
