// The figures that work in a worker.

import assert from "node:assert/strict";
import { test } from "node:test";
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

test("the map fills in while it measures, stops when cancelled, and opens a cell", async () => {
  const map = await figureOf("<pg-compaction-map></pg-compaction-map>");
  const [worker] = await Promise.all([map.page().waitForEvent("worker"), press(map, "Measure")]);
  await assertCaption(map, /is faster in \d+ cell.*rounds are complete/);
  await Promise.all([worker.waitForEvent("close"), press(map, "Cancel")]);

  for (const key of ["End", "End", "Enter"]) await map.locator("canvas").press(key);
  await assertCaption(map.locator("pg-heap-page"), /3 tuples are dead/);
  assert.equal(await map.locator("pg-heap-page canvas").count(), 2);
});

test("removing a figure ends its worker", async () => {
  const map = await figureOf("<pg-compaction-map></pg-compaction-map>");
  const page = map.page();
  const [worker] = await Promise.all([page.waitForEvent("worker"), press(map, "Measure")]);
  await Promise.all([worker.waitForEvent("close"), map.evaluate((element) => element.remove())]);
  assert.deepEqual(page.workers(), []);
});

test("a race refuses what is too large, and its results download", async () => {
  const race = await figureOf("<pg-store-race full></pg-store-race>");
  await unfold(race, "Change the table");
  await race.getByLabel("Blocks", { exact: true }).fill("9000000");
  await press(race, "Race");
  await assertAlert(race, /dead TIDs are too many/);
  assert.deepEqual(race.page().workers(), []);

  await race.getByLabel("Blocks", { exact: true }).fill("1,000");
  await press(race, "Race");
  await assertCaption(race, /answers that the stores gave were right/);
  assert.match(`${await saved(race, "Download CSV")}`, /^array,false,60000,400000,20000,/m);
  assert.equal(JSON.parse(await saved(race, "Download JSON")).workload.blocks, 1000);
});

test("a VACUUM runs on two servers, and its parts open", async () => {
  const vacuum = await figureOf(`<pg-vacuum rows="200000" delete="every 1"></pg-vacuum>`);
  await press(vacuum, "Run VACUUM");
  await vacuum.getByRole("button", { name: "Pause" }).waitFor();
  await finish(vacuum);
  await assertText(vacuum.locator("pre").first(), /index scans: 2/);
  await assertText(vacuum.locator("pre").last(), /index scans: 1/);
  await vacuum
    .locator("canvas")
    .first()
    .click({ position: { x: 10, y: 30 } });
  await assertCaption(vacuum.locator("pg-heap-page"), /226 tuples are dead/);
  await vacuum.getByRole("button", { name: "the store" }).last().click();
  await assertText(vacuum.locator("pg-tid-store .counters"), /dead TIDs\s*200,000/);
});

test("the memory for one pass is worked out, and a setting that the version rejects is refused", async () => {
  const vacuum = await figureOf(`<pg-vacuum question="memory" rows="1000000"></pg-vacuum>`);
  await press(vacuum, "Work it out");
  await assertText(vacuum.getByRole("row"), /13 to 16\s*2931kB\s*3/);
  await vacuum.getByLabel("Memory", { exact: true }).fill("64mb");
  await press(vacuum, "Work it out");
  await assertAlert(vacuum, /"mb" is not a unit/);
});

test("parallel workers are offered for two indexes, and change the answer", async () => {
  const vacuum = await figureOf(`<pg-vacuum question="memory" memory="512kB"></pg-vacuum>`);
  const workers = vacuum.getByLabel("Parallel workers");
  await workers.check();
  await press(vacuum, "Work it out");
  await assertText(vacuum.getByRole("row"), /18 and 19\s*768kB\s*3/);
  await vacuum.getByLabel("Indexes", { exact: true }).fill("1");
  await press(vacuum, "Work it out");
  await assertText(vacuum.getByRole("row"), /18 and 19\s*336kB\s*1/);
  assert.equal(await workers.isVisible(), false);
});
