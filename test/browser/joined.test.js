// Figures that are joined by `for` have one page.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertCaption,
  assertText,
  counter,
  finish,
  press,
  saved,
  site,
  unfold,
} from "./support.js";

const BODY = `<pg-heap-page id="a" page="fresh" delete="every 3"></pg-heap-page>
  <pg-heap-page id="b" for="a"></pg-heap-page>
  <pg-tid-store for="a" blocks="1"></pg-tid-store>`;

async function joined(options) {
  const page = await site.visit({ body: BODY, ...options });
  return ["#a", "#b", "pg-tid-store"].map((selector) => page.locator(selector));
}

test("pointers that the index scan has freed stay free after an edit elsewhere", async () => {
  const [, second, store] = await joined();
  await store.getByRole("radio", { name: "Scan the index" }).check();
  await finish(store);
  await assertCaption(second, /Inserts can reuse 36 pointers/);
  await press(second, "the tail");
  await assertCaption(second, /\. 19 tuples are dead/);
  await store.getByRole("radio", { name: /Collect/ }).check();
  await finish(store);
  assert.equal(await counter(store, "dead TIDs"), 19);
});

test("the version and an old transaction hold for all", async () => {
  const [first, second, store] = await joined();
  for (const figure of [first, second]) await unfold(figure, "Updates, snapshots");
  await second.getByLabel("PostgreSQL", { exact: true }).selectOption("13");
  await second.getByLabel("An old transaction is open").check();
  await first
    .getByRole("checkbox", { name: "An old transaction is open", checked: true })
    .waitFor();
  assert.equal(await first.getByLabel("PostgreSQL", { exact: true }).inputValue(), "13");
  assert.equal(await first.getByLabel("Algorithm").inputValue(), "sort");
  await store.evaluate((figure) => figure.setAttribute("step", "end"));
  await assertText(store.locator(".counters"), /dead TIDs0/);
});

test("a link from a lower figure gives all of them its page", async () => {
  const url = `${site.url}#compactify=1&figure=pg-heap-page&nth=1&page=fresh&delete=1-3`;
  const [first, second] = await joined({ url });
  await assertCaption(second, /3 tuples are dead/);
  await assertCaption(first, /3 tuples are dead/);
  await press(second, "the tail");
  await assertCaption(first, /30 tuples are dead/);
});

test("the second pass leaves alone what an old transaction keeps", async () => {
  const body = (flag) =>
    `<pg-heap-page page="fresh" delete="every 3" pass="second" ${flag}></pg-heap-page>`;
  const page = await site.visit({ body: body("") + body("old-transaction") });
  const [freeing, kept] = await page.$$eval("pg-heap-page", (all) => all.map(({ steps }) => steps));
  assert.deepEqual([freeing >= 36, kept], [true, 0]);
});

test("another version runs both passes again", async () => {
  const page = await site.visit({
    body: `<pg-heap-page unfold="snapshots download"></pg-heap-page>
    <pg-heap-page postgres="13" pass="second" step="end" unfold="download"></pg-heap-page>`,
  });
  const [figure, expected] = await page.locator("pg-heap-page").all();
  await finish(figure);
  await figure.getByRole("button", { name: /^Second pass/ }).click();
  await finish(figure);
  await figure.getByLabel("PostgreSQL", { exact: true }).selectOption("13");
  await finish(figure);
  assert.deepEqual(await saved(figure, "The page"), await saved(expected, "The page"));
});
