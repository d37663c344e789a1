// Figures as guests in someone else's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { recording } from "../recordings.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  figureOf,
  pixels,
  press,
  site,
  unfold,
} from "./support.js";

test("twenty figures share one instance, start in view, and free their memory", async () => {
  const spy = `<script>
    const { instantiate } = WebAssembly;
    window.instances = [];
    WebAssembly.instantiate = async (...args) => {
      const made = await instantiate(...args);
      // The unpacker is WebAssembly too.
      if (made.exports?.read_link) instances.push(made);
      return made;
    };
  </script>`;
  const page = await site.visit({
    body: spy + "<pg-heap-page></pg-heap-page>".repeat(20),
    lazy: true,
  });
  await page.locator("canvas").first().waitFor();
  await page.locator("pg-heap-page").last().scrollIntoViewIfNeeded();
  await page.locator("pg-heap-page").last().locator("canvas").waitFor();
  assert.ok((await page.locator("canvas").count()) <= 5);

  const sizes = await page.evaluate(async () => {
    const [figures, sizes] = [[...document.querySelectorAll("pg-heap-page")], []];
    for (let round = 0; round < 4; round++) {
      document.body.append(...figures);
      await Promise.all(figures.map((figure) => figure.whenReady()));
      document.body.replaceChildren();
      await new Promise((resolve) => setTimeout(resolve));
      sizes.push(window.instances[0].exports.memory.buffer.byteLength);
    }
    return sizes;
  });
  assert.equal(sizes[3], sizes[1]);
  assert.equal(await page.evaluate(() => window.instances.length), 1);
});

test("a script drives a figure through properties, methods and events", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>", { reducedMotion: "reduce" });
  const seen = await figure.evaluate(async (element) => {
    const [steps, refusals] = [[], []];
    document.addEventListener("stepchange", ({ detail }) => steps.push(detail.step));
    document.addEventListener("refusal", ({ detail }) => refusals.push(detail.message));
    Object.assign(element, { page: "fresh", delete: "1-3", oldTransaction: false, step: 2 });
    const moves = [element.next(), element.previous(), element.previous()];
    element.step = "end";
    moves.push(element.next());
    element.play();
    const playing = [element.playing, element.pause(), element.playing];
    element.step = 9999;
    await null;
    return {
      steps,
      refusals,
      moves,
      playing,
      last: element.steps,
      delete: element.getAttribute("delete"),
    };
  });
  assert.deepEqual(seen.steps, [2, 3, 0, seen.last, 0]);
  assert.deepEqual(seen.moves, [true, true, false, false]);
  assert.deepEqual(seen.playing, [true, undefined, false]);
  assert.match(`${seen.refusals}`, /^The value of "step" is wrong/);
  assert.equal(seen.delete, "1-3");
});

test("a property that is set before the script has run counts", async () => {
  const figure = await figureOf(
    `<pg-heap-page id="f"></pg-heap-page><script>f.page = "wide-rows"</script>`,
  );
  await assertCaption(figure, /1 tuple is dead/);
});

test("src brings a page, and the deletes and the step apply to it", async () => {
  const page = await site.visit({ body: "<p>" });
  await page.route("**/16384", (route) => route.fulfill({ body: recording("forms/table.bin") }));
  await page.evaluate(() => {
    document.body.innerHTML = `<pg-heap-page src="16384" block="2" delete="100%" step="end"></pg-heap-page>`;
  });
  const figure = page.locator("pg-heap-page");
  await assertCaption(figure, /dead pointers must wait/);
  await unfold(figure, "Line pointers");
  await assertText(figure.locator(".items"), /LP_DEAD/);
  assert.doesNotMatch(await figure.locator(".items").textContent(), /LP_NORMAL/);
  assert.equal(await figure.getByLabel("Block of the file").inputValue(), "2");
  await figure.evaluate((element) => element.setAttribute("src", "data:,hello"));
  await assertAlert(figure, /Block 2|no page/);
});

test("controls picks the parts that show", async () => {
  const figure = await figureOf(`<pg-heap-page controls="caption player"></pg-heap-page>`);
  const names = await figure.getByRole("button").evaluateAll((all) => all.map((b) => b.ariaLabel));
  assert.deepEqual(names, ["Previous stage", "Step back", "Play", "Step forward", "Next stage"]);
  assert.ok(await figure.locator(".caption").isVisible());
  assert.ok(await figure.locator(".counters").isHidden());
});

test("custom properties reach the canvas, and the host's other styles reach nothing", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  const [page, before] = [figure.page(), await figure.screenshot()];
  await page.addStyleTag({
    content: `body { font: italic 40px/3 serif; color: red; text-indent: 3em; word-spacing: 1em;
      text-shadow: 1px 1px red; white-space: pre } button, canvas, p { display: none !important }`,
  });
  assert.ok(before.equals(await figure.screenshot()));

  await page.addStyleTag({ content: ":root { --pg-panel: oklch(62.8% 0.2577 29.23) }" });
  await page.waitForFunction(
    (canvas) => `${canvas.getContext("2d").getImageData(60, 100, 1, 1).data}` === "255,0,0,255",
    await figure.locator("canvas").elementHandle(),
  );
});

test("theme=inherit follows the page's colour scheme as it changes", async () => {
  const figure = await figureOf(`<pg-heap-page theme="inherit"></pg-heap-page>`);
  const dark = await pixels(await figureOf(`<pg-heap-page theme="dark"></pg-heap-page>`));
  assert.notEqual(await pixels(figure), dark);
  await figure.page().addStyleTag({ content: ":root { color-scheme: dark }" });
  const canvas = await figure.locator("canvas").elementHandle();
  await figure.page().waitForFunction(([c, dark]) => c.toDataURL() === dark, [canvas, dark]);
});

test("a figure leaves the host its keys, and keeps what is typed into it", async () => {
  const figure = await figureOf(`<pg-tid-store></pg-tid-store>
    <script>keys = []; addEventListener("keydown", ({ key }) => keys.push(key))</script>`);
  const page = figure.page();
  await page.keyboard.press("ArrowRight");
  await figure.getByLabel("TID", { exact: true }).pressSequentially("f ");
  assert.deepEqual(await page.evaluate(() => window.keys), ["ArrowRight"]);
  assert.equal(await figure.evaluate((element) => element.step), 0);
});

test("a presented figure fills the screen, and a clicker steps through its key moments", async () => {
  const figure = await figureOf(`<pg-heap-page algorithm="sort"></pg-heap-page>`, {
    reducedMotion: "reduce",
    viewport: { width: 1920, height: 1080 },
  });
  await press(figure, "Present");
  await figure.locator(".presenting").waitFor();
  for (const [key, caption] of [
    ["PageDown", /Pruning is done/],
    ["ArrowRight", /The sort is done/],
    ["ArrowDown", /All are in place/],
    ["PageUp", /The sort is done/],
  ]) {
    await figure.page().keyboard.press(key);
    await assertCaption(figure, caption);
  }
  const box = await figure.locator(".frame").boundingBox();
  assert.ok(box.x >= 0 && box.y >= 0 && box.height <= 1080 && box.width > 1600);
  const sharpness = await figure
    .locator("canvas")
    .evaluate((c) => c.width / c.getBoundingClientRect().width);
  assert.ok(Math.abs(sharpness - 1) < 0.02);
  await press(figure, "Leave (Esc)");
  await figure.getByRole("button", { name: "Undo" }).waitFor();
});

for (const [feature, removal] of [
  ["WebAssembly", "delete window.WebAssembly"],
  [
    "adopted style sheets",
    "delete Document.prototype.adoptedStyleSheets; delete ShadowRoot.prototype.adoptedStyleSheets",
  ],
  ["SIMD", `WebAssembly.compile = () => Promise.reject(new Error("invalid opcode"))`],
]) {
  test(`a browser without ${feature} gets a message`, async () => {
    const body = `<pg-vacuum></pg-vacuum><script>${removal}</script>`;
    await assertAlert(await figureOf(body, { lazy: true }), new RegExp(`needs .*${feature}`));
  });
}

test("a page that has not arrived is never taken for granted", async () => {
  const page = await site.visit({ body: "<p>" });
  await page.route("**/16384", (route) => route.fulfill({ body: recording("forms/page.bin") }));
  const figure = page.locator("pg-heap-page");
  await page.evaluate(() => {
    document.body.innerHTML = `<pg-heap-page src="data:,hello" algorithm="quick"></pg-heap-page>`;
  });
  await assertAlert(figure, /"algorithm"/);
  for (const change of [{ algorithm: "sort" }, { theme: "dark" }]) {
    await figure.evaluate((element, change) => void Object.assign(element, change), change);
    await assertAlert(figure, /holds no page/);
  }
  await figure.evaluate((element) => element.setAttribute("src", "16384"));
  await assertText(figure.locator(".origin"), /Read as binary/);
  assert.equal(await figure.locator("p.notice").count(), 0);
});

test("a figure finds the one that it names when that comes later", async () => {
  const figure = await figureOf(`<pg-heap-page for="late"></pg-heap-page>`);
  await assertAlert(figure, /has the id "late"/);
  await figure.evaluate((element) => {
    element.insertAdjacentHTML(
      "afterend",
      `<pg-heap-page id="late" page="wide-rows"></pg-heap-page>`,
    );
    return element.nextElementSibling.whenReady();
  });
  await assertCaption(figure, /1 tuple is dead/);
  assert.equal(await figure.locator("p.notice").count(), 0);
});

test("a slide leaves the host's own menus their keys", async () => {
  const figure = await figureOf(
    `<pg-heap-page presenter></pg-heap-page><select><option>a<option>b</select>`,
  );
  const menu = figure.page().locator("body > select");
  await menu.press("ArrowDown");
  assert.equal(await menu.inputValue(), "b");
  assert.equal(await figure.evaluate((element) => element.playing), false);
});

test("a figure that has trapped starts again", async () => {
  const figure = await figureOf("<pg-heap-page></pg-heap-page>");
  await figure.evaluate((element) => {
    element.lifecycle.figure.apply = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await press(figure, "the tail");
  await assertCaption(figure, /17 tuples are dead/);
  await press(figure, "every third");
  await assertCaption(figure, /48 tuples are dead/);
});
