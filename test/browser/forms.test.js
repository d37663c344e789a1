// A form does what it shows, and answers where the reader is looking.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAlert,
  assertCaption,
  assertInView,
  assertText,
  figureOf,
  finish,
  press,
  unfold,
} from "./support.js";

test("the TID in the box is the one that is looked up, in any store", async () => {
  const store = await figureOf("<pg-tid-store></pg-tid-store>");
  const box = store.getByLabel("TID", { exact: true });
  await box.fill("(4,33)");
  await store.getByRole("radio", { name: "Look up" }).check();
  await store.getByRole("radio", { name: "radix" }).check();
  await finish(store);
  await assertCaption(store, /offset 33 /);
  assert.equal(await box.inputValue(), "(4,33)");
});

test("a refusal stands by its field, in its words, and a preset then fills the form", async () => {
  const race = await figureOf("<pg-store-race></pg-store-race>");
  await unfold(race, "Change the table");
  const field = race.getByLabel("Dead in each");
  await field.fill("many");
  await field.press("Enter");
  await assertAlert(race, /“Dead in each”/);
  const [above, below] = [await field.boundingBox(), await race.locator(".refusal").boundingBox()];
  assert.ok(below.y > above.y && below.y < above.y + 120);
  await race.getByLabel("Table", { exact: true }).selectOption("W2");
  assert.equal(await field.inputValue(), "10");
});

test("columns apply while they are typed", async () => {
  const figure = await figureOf(`<pg-heap-page unfold="bytes"></pg-heap-page>`);
  await figure.locator("canvas").press("End");
  await figure.getByLabel("Columns", { exact: true }).pressSequentially("id int");
  await assertText(figure.locator(".inspector .value"), /id/);
});

test("a double click on Freeze freezes one table", async () => {
  const figure = await figureOf("<pg-catalog-scan></pg-catalog-scan>");
  const names = () => figure.locator(".oldest .name").allTextContents();
  const [, second] = await names();
  await figure.locator(".oldest button").first().dblclick();
  assert.equal((await names())[0], second);
});

test("a thumb that scrolls at a slant deletes nothing", async () => {
  const viewport = { width: 375, height: 667 };
  const figure = await figureOf(`<pg-heap-page page="fresh"></pg-heap-page>`, {
    viewport,
    hasTouch: true,
  });
  const devtools = await figure.page().context().newCDPSession(figure.page());
  const stroke = async (down) => {
    const { x, y, height } = await figure.locator("canvas").boundingBox();
    const at = (step) => [{ x: x + 100 + step * 12, y: y + height / 2 + step * down }];
    const touch = (type, touchPoints) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", at(0));
    for (let step = 1; step < 6; step++) await touch("touchMove", at(step));
    await touch("touchEnd", []);
  };
  await stroke(9);
  await assertCaption(figure, /No tuple is dead/);
  await stroke(0);
  await assertCaption(figure, /^Deleted \d+ tuples/);
});

for (const viewport of [
  { width: 375, height: 667 },
  { width: 1366, height: 657 },
]) {
  for (const attributes of ["", 'compare="sort"']) {
    test(`picture, caption and player fit together at ${viewport.width} px ${attributes}`, async () => {
      const figure = await figureOf(`<pg-heap-page ${attributes}></pg-heap-page>`, { viewport });
      await figure.evaluate((element) => element.setAttribute("step", "20"));
      await figure
        .locator("canvas")
        .first()
        .evaluate((canvas) => canvas.scrollIntoView());
      await assertInView(figure, ["canvas", ".caption", ".player"]);
    });
  }
}

test("Cancel just after an edit starts no new run", async () => {
  const race = await figureOf("<pg-store-race></pg-store-race>");
  await unfold(race, "Change the table");
  await press(race, "Race");
  await race.getByLabel("Blocks", { exact: true }).fill("900000");
  await press(race, "Cancel");
  await race.getByRole("button", { name: "Race", exact: true }).waitFor();
});

test("a page that opens from the map comes into view, and gives the focus back", async () => {
  const viewport = { width: 1366, height: 657 };
  const map = await figureOf("<pg-compaction-map></pg-compaction-map>", { viewport });
  await press(map, "A: pgbench");
  await map.locator(".opened button:focus").waitFor();
  await assertInView(map, ["pg-heap-page canvas"]);
  await press(map, "Close");
  await assertText(map.locator("button:focus"), /A: pgbench/);
});

test("both lanes of a VACUUM are in view on a phone", async () => {
  const figure = await figureOf("<pg-vacuum></pg-vacuum>", {
    viewport: { width: 375, height: 667 },
  });
  await figure
    .locator("canvas")
    .first()
    .evaluate((canvas) => canvas.scrollIntoView());
  await assertInView(figure, ["canvas", ".caption", ".player"]);
});
