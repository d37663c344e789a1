// Reload, Back and Undo lose nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { recordingPath } from "../recordings.js";
import { assertCaption, assertText, figureOf, press, unfold, visitWorkbench } from "./support.js";

const LINK = "#compactify=1&figure=pg-heap-page&page=fresh&delete=1-3";
const follow = (page, hash) => page.evaluate((hash) => location.assign(hash), hash);

test("a reload keeps the edits, the step and the undo history, and the address stays clean", async () => {
  const page = await visitWorkbench({ lazy: true });
  const figure = page.locator("#page");
  await press(figure, "every third");
  await figure.evaluate((element) => {
    element.step = 5;
  });
  const caption = await figure.locator(".caption").textContent();
  await page.reload();
  await figure.locator(".caption", { hasText: caption }).waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await press(figure, "Undo");
  await assertCaption(figure, /17 tuples are dead/);
});

test("an embedded figure keeps nothing unless it is asked to", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  await press(figure, "every third");
  await figure.page().reload();
  await assertCaption(figure, /17 tuples are dead/);
  assert.equal(await figure.evaluate(() => sessionStorage.length), 0);
});

test("Back and Reload return to a link without undoing the work since", async () => {
  const page = await visitWorkbench({ lazy: true });
  const figure = page.locator("#page");
  await follow(page, LINK);
  await assertCaption(figure, /3 tuples are dead/);
  await press(figure, "the tail");
  const edited = /30 tuples are dead/;
  await assertCaption(figure, edited);
  await page.getByRole("link", { name: "Catalog" }).click();
  await page.goBack();
  await page.reload();
  await assertCaption(figure, edited);
});

test("a link that replaces work can be taken back", async () => {
  const page = await visitWorkbench();
  const [heap, store] = [page.locator("#page"), page.locator("pg-tid-store")];
  await press(heap, "every third");
  await follow(page, LINK);
  await assertCaption(heap, /3 tuples are dead/);
  await press(heap, "Undo");
  await assertCaption(heap, /48 tuples are dead/);

  await store.getByRole("radio", { name: "radix" }).check();
  await follow(page, "#compactify=1&figure=pg-tid-store&kind=tbm");
  await press(page, "Bring it back");
  await store.getByRole("radio", { name: "radix", checked: true }).waitFor();
});

test("an edit in a figure that shares the page leaves the other's file open", async () => {
  const first = await figureOf(
    `<pg-heap-page id="a"></pg-heap-page><pg-heap-page for="a"></pg-heap-page>`,
  );
  await unfold(first, "Open your own page");
  await first.locator("input[type=file]").first().setInputFiles(recordingPath("forms/table.bin"));
  await assertText(first.locator(".origin"), /table\.bin/);
  const before = await first.locator(".origin :is(input, canvas)").count();
  await press(first.page().locator("[for=a]"), "the tail");
  await first.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  assert.ok(before > 0);
  assert.equal(await first.locator(".origin :is(input, canvas)").count(), before);
});

test("Reset in the catalog keeps the reader's own pg_class", async () => {
  const figure = await figureOf("<pg-catalog-scan></pg-catalog-scan>");
  await unfold(figure, "Open your own pg_class");
  await figure.locator("textarea").fill("relname,relfrozenxid,age\nledger,741,3\nkiln,744,1");
  await figure.locator("textarea ~ * button, textarea ~ button").first().click();
  await press(figure, "Freeze ledger");
  await press(figure, "Reset");
  await figure.getByRole("button", { name: "Freeze ledger" }).waitFor();
});
