import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { recordedCases, recordingPath } from "../recordings.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  counter,
  figureOf,
  finish,
  press,
  unfold,
} from "./support.js";

const scan = (attributes = "", options = {}) =>
  figureOf(`<pg-catalog-scan ${attributes}></pg-catalog-scan>`, options);

test("the keyboard freezes one table after another", async () => {
  const figure = await scan();
  await figure.getByRole("button", { name: "Freeze audit_log" }).press("Enter");
  await assertCaption(figure, /advances by 410,000,000. invoices holds it back/);
  await figure.page().keyboard.press("Enter");
  await assertCaption(figure, /sales_by_month holds it back/);
  await press(figure, "Reset");
  await assertCaption(figure, /audit_log holds it back/);
});

test("a server's file opens, its names stay text, and another table changes nothing", async () => {
  const recorded = recordedCases("catalogs").at(-1);
  const file = Buffer.from(recorded.file, "hex").toString("latin1");
  const buffer = Buffer.from(file.replace("t7\0\0\0\0\0", "<img>\0\0"), "latin1");
  const figure = await scan();
  await unfold(figure, "Open your own");
  const picker = figure.getByLabel("Open a pg_class file");
  await picker.setInputFiles({ name: "1259", mimeType: "application/octet-stream", buffer });
  await assertCaption(figure, /<img> holds it back/);
  assert.equal(await figure.locator("img").count(), 0);

  await picker.setInputFiles(recordingPath("forms/table.bin"));
  await assertAlert(figure, /another table/);
  assert.equal(await counter(figure, "datfrozenxid"), recorded.datfrozenxid);

  await figure.getByLabel("Next transaction").fill(`${recorded.datfrozenxid + 5000}`);
  await figure.page().keyboard.press("Enter");
  await assertCaption(figure, /age of 5,000/);
});

test("the lanes count their calls and pins", async () => {
  const figure = await scan(`question="calls"`);
  await finish(figure);
  await assertCaption(figure, /100 rows took 816 calls and 6 pins/);
  await assertCaption(figure, /100 rows took 208 calls and 3 pins/);
});

test("a worker times both paths, and the profile is put in its place", async () => {
  const figure = await scan(`question="time"`);
  await assertText(figure.locator(".hint"), /unoptimised build.*not adopted/s);
  await press(figure, "Measure");
  await assertCaption(figure, /ns through the layers/);
});

for (const question of ["calls", "time"]) {
  test(`the question "${question}" is accessible and fits a phone`, async () => {
    const figure = await scan(`question="${question}"`, { viewport: { width: 360, height: 800 } });
    const page = figure.page();
    await page.evaluate(axe.source);
    const { violations } = await figure.evaluate((element) => window.axe.run(element));
    assert.deepEqual(violations, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}
