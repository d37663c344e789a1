import assert from "node:assert/strict";
import { test } from "node:test";
import { recordedCase, recording, recordingPath } from "../recordings.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  counter,
  figureOf,
  finish,
  pixels,
  press,
  unfold,
} from "./support.js";

const FRESH = `<pg-heap-page page="fresh"></pg-heap-page>`;

/** A point in the last row of the page, where a fresh page has tuples 5 to 1. */
async function lastRow(figure, share) {
  const box = await figure.locator("canvas").boundingBox();
  const stacked = box.width < 480;
  return [box.x + 40 + (stacked ? 270 : 500) * share, box.y + (stacked ? 368 : box.height - 9)];
}

async function paste(figure, text) {
  await figure.getByLabel("Pasted page").fill(text);
  await press(figure, "Open pasted page");
}

test("a click deletes, a second one rolls back, and a drag deletes many", async () => {
  const figure = await figureOf(FRESH);
  const { mouse } = figure.page();
  await mouse.click(...(await lastRow(figure, 0.95)));
  await assertCaption(figure, /Deleted tuple 1:.*1 tuple is dead/);
  await assertText(figure.locator(".inspector"), /HEAP_XMAX_COMMITTED/);
  await mouse.click(...(await lastRow(figure, 0.95)));
  await assertCaption(figure, /tuple 1 is rolled back/);
  await mouse.down();
  await mouse.move(...(await lastRow(figure, 0.02)));
  await mouse.up();
  await assertCaption(figure, /5 tuples are dead/);
  await press(figure, "Undo");
  await assertCaption(figure, /No tuple is dead/);
});

test("a tap deletes, and a finger that scrolls does not", async () => {
  const figure = await figureOf(FRESH, { viewport: { width: 360, height: 900 }, hasTouch: true });
  const [x, y] = await lastRow(figure, 0.95);
  await figure.page().touchscreen.tap(x, y);
  await assertCaption(figure, /1 tuple is dead/);

  const device = await figure.page().context().newCDPSession(figure.page());
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y: y - 50 });
  for (const up of [70, 100, 150]) await touch("touchMove", { x, y: y - up });
  await touch("touchEnd");
  await assertCaption(figure, /1 tuple is dead/);
});

test("the keyboard alone deletes, steps both ways and frees the pointers", async () => {
  const figure = await figureOf(FRESH);
  for (const key of ["End", "ArrowLeft", "Delete"]) await figure.locator("canvas").press(key);
  await assertCaption(figure, /Deleted tuple 2/);
  const timeline = figure.getByRole("slider");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await timeline.press(key);
  await assertCaption(figure, /108 tuples \(6,048 bytes\) moves from offset 2,032 to 2,088/);
  await assertText(figure.locator("[aria-current=step]"), /fix its pointers/);
  await timeline.press("ArrowLeft");
  await assertCaption(figure, /lie in pointer order/);
  await timeline.press("End");
  await figure.getByRole("button", { name: "Second pass: free 1 pointer" }).press("Enter");
  await assertCaption(figure, /Inserts can reuse 1 pointer/);
});

test("play runs to the end, and then the figure asks for no more frames", async () => {
  const figure = await figureOf(FRESH);
  await press(figure, "every third");
  await figure.getByLabel("Speed").selectOption("4");
  await press(figure, "Play");
  await figure.getByRole("button", { name: "Second pass: free 36 pointers" }).waitFor();
  assert.equal(await counter(figure, "bytes freed"), 36 * 56);
  const requests = await figure.evaluate(async () => {
    const request = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (callback) => request(callback, count++);
    for (let frame = 0; frame < 10; frame++) await new Promise(request);
    return count;
  });
  assert.equal(requests, 0);
});

test("a pasted page compacts with the server's own counts", async () => {
  const recorded = recordedCase(13, "churn-1");
  const figure = await figureOf(`<pg-heap-page postgres="13"></pg-heap-page>`);
  await unfold(figure, "Open your own page");
  await paste(figure, ` get_raw_page\n--------------\n \\x${recorded.before}\n(1 row)\n`);
  await assertCaption(figure, /Opened block 0/);
  await finish(figure);
  assert.equal(await counter(figure, "comparisons"), recorded.pruneComparisons);
  assert.equal(await counter(figure, "copy calls"), recorded.pruneCopies.length);
});

test("a file opens, and the user settles a delete that has no hint", async () => {
  const figure = await figureOf(FRESH);
  await unfold(figure, "Open your own page");
  await figure.getByLabel("Open a file").setInputFiles(recordingPath("forms/page.bin"));
  await assertText(figure.locator(".report"), /taken to have committed/);
  await assertCaption(figure, /tuples are dead/);
  await press(figure, "It rolled back");
  await assertCaption(figure, /No tuple is dead/);
});

test("anything else is refused and leaves the page; a damaged page opens but does not compact", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  const before = await pixels(figure);
  await unfold(figure, "Open your own page");
  await paste(figure, "hello");
  await assertAlert(figure, /get_raw_page/);
  assert.equal(await pixels(figure), before);

  const damaged = recording("forms/page.bin");
  damaged.writeUInt16LE(8000, 12);
  await paste(figure, `\\x${damaged.toString("hex")}`);
  await assertText(figure.locator(".report"), /pd_lower \(8000\) is above pd_upper/);
  assert.equal(await figure.getByRole("button", { name: "Play" }).isDisabled(), true);
});

test("updates fill the page, and an old transaction keeps the dead", async () => {
  const figure = await figureOf(`<pg-heap-page tuple-size="2600" delete="0%"></pg-heap-page>`);
  await unfold(figure, "Updates, snapshots and versions");
  await press(figure, "Insert a row");
  await assertAlert(figure, /The page is full/);
  await figure.getByLabel("Page", { exact: true }).selectOption("fresh");
  await figure.getByRole("radio", { name: "HOT update", exact: true }).check();
  for (const key of ["End", "Enter"]) await figure.locator("canvas").press(key);
  await assertCaption(figure, /Tuple 1 is replaced by tuple 111/);
  await figure.getByLabel("An old transaction is open").check();
  await assertCaption(figure, /1 tuple is dead but not yet removable/);
});

test("the generator follows its form", async () => {
  const figure = await figureOf(FRESH);
  await unfold(figure, "Generate a page");
  await figure.getByLabel("Deleted %").fill("50");
  await press(figure, "Generate");
  await assertCaption(figure, /113 tuples are dead/);
});

test("a comparison ends with a table of all algorithms and a verdict", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  await figure.getByLabel("Compare").check();
  assert.equal(await figure.locator("canvas").count(), 2);
  await finish(figure);
  await assertText(
    figure.locator(".verdict"),
    /avoids a sort.*while Sort \+ memmove pays [\d,]+ comparisons/,
  );
  const algorithms = await figure
    .getByLabel("Algorithm", { exact: true })
    .locator("option")
    .allTextContents();
  assert.deepEqual(await figure.locator("tbody th").allTextContents(), algorithms);
});
