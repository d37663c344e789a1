// The front page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertAccessible,
  assertCaption,
  assertInView,
  assertText,
  counter,
  deleteByKeys,
  finish,
  press,
  site,
} from "./support.js";

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 768],
  ["dark", 360],
]) {
  test(`it is accessible and fits, ${colorScheme} at ${width} px`, async () => {
    const page = await site.visit({ colorScheme, viewport: { width, height: 800 } });
    await page.locator("#timed").evaluate((figure) => figure.setAttribute("step", "end"));
    await assertAccessible(page);
  });
}

for (const viewport of [
  { width: 1366, height: 657 },
  { width: 375, height: 629 },
]) {
  test(`the first screen does the main job, whole at ${viewport.width} px`, async () => {
    const page = await site.visit({ viewport, lazy: true });
    const figure = page.locator("#page");
    await figure.locator("canvas").waitFor();
    await assertInView(figure, ["canvas", ".caption", ".counters", ".player", ".lesser"]);
    const controls = figure.locator(":is(button, input, select, summary, a):visible");
    assert.ok((await controls.count()) <= 8);

    await deleteByKeys(figure);
    await assertCaption(figure, /18 tuples are dead/);
    await figure.getByRole("radio", { name: "Buffer" }).check();
    await finish(figure);
    assert.ok((await counter(figure, "bytes moved")) > 4000);
  });
}

test("figures start only when they come near, and nothing is timed unasked", async () => {
  const page = await site.visit({ lazy: true });
  await page.locator("#page canvas").waitFor();
  assert.equal(await page.locator("#store canvas").count(), 0);
  for (const link of (await page.locator("nav a[href^='#']").all()).reverse()) {
    await link.click();
    // A chapter's second figure may be drawn before its first.
    const figure = page.locator(`${await link.getAttribute("href")} [remember]`).first();
    const { y } = await figure.locator("canvas").first().boundingBox();
    assert.ok(y > 0 && y < 900, `${await link.textContent()}: ${y}`);
  }
  assert.equal(page.workers().length, 0);
});

test("the page that the reader changed follows them, in both directions", async () => {
  const page = await site.visit();
  const [first, whole] = [page.locator("#page"), page.locator("#whole")];
  await deleteByKeys(first);
  await assertCaption(whole, /18 tuples are dead/);
  await press(whole, "Undo");
  await assertCaption(first, /17 tuples are dead/);
});

test("a link opens in the chapter that it came from", async () => {
  const page = await site.visit();
  await deleteByKeys(page.locator("#whole"));
  const url = await page.locator("#whole").evaluate((element) => element.link());
  const other = await site.visit({ url, lazy: true });
  await assertCaption(other.locator("#whole"), /18 tuples are dead/);
  assert.ok(Math.abs((await other.locator("#whole").boundingBox()).y) < 200);
});

test("a prediction shows the answer to the reader's choice, and no other", async () => {
  const prediction = (await site.visit({ lazy: true })).locator("#delete .predict");
  assert.equal(await prediction.locator("p:visible").count(), 0);
  await prediction.getByLabel("Five").check();
  assert.match((await prediction.locator("p:visible").allTextContents()).join("|"), /^Right[^|]*$/);
});

test("the wrong order destroys a row, and with a buffer it does not", async () => {
  const figure = (await site.visit({ reducedMotion: "reduce" })).locator("pg-tuple-order");
  const move = async (count) => {
    const rows = figure.getByRole("group", { name: "Move next" }).getByRole("button");
    for (let nth = 0; nth < count; nth++) await rows.nth(nth).click();
  };
  await move(2);
  await assertCaption(figure, /destroyed/);
  await figure.getByLabel("With a buffer").check();
  await move(6);
  await assertCaption(figure, /No hole is left/);
});

test("the races and the map open on recorded times, which say where they are from", async () => {
  const page = await site.visit();
  for (const figure of ["#timed", "pg-compaction-map", "pg-store-race"]) {
    await assertText(page.locator(`${figure} .figure`), /recorded on Chrome/);
  }
});

test("each figure opens in the workbench in its present state", async () => {
  const page = await site.visit();
  const figures = await page.locator("[controls~=workbench]").all();
  const links = [];
  await deleteByKeys(page.locator("#page"));
  for (const figure of figures) {
    const link = figure.getByRole("link", { name: "Open in the workbench" });
    await link.dispatchEvent("pointerdown");
    const [tag, steps] = await figure.evaluate(({ localName, steps }) => [localName, steps]);
    links.push({ url: await link.getAttribute("href"), tag, steps });
  }
  for (const { url, tag, steps } of links) {
    await page.goto(url);
    await page.waitForFunction(
      ([tag, steps]) => {
        const figure = document.querySelector(tag);
        const { top } = figure.getBoundingClientRect();
        return top >= 0 && top < innerHeight && figure.steps === steps;
      },
      [tag, steps],
    );
    assert.equal(await page.locator(`${tag} .share`).first().isVisible(), true);
    assert.equal(await page.getByRole("alert").filter({ hasText: /./ }).count(), 0, url);
  }
});

test("links to the front page of format 1 open whole, with all their controls in reach", async () => {
  const pinned = readFileSync(new URL("../api/links-1.json", import.meta.url), "utf8");
  const page = await site.visit({ lazy: true });
  for (const [fragment] of pinned.matchAll(/#compactify=[^"]+/g)) {
    const given = new URLSearchParams(fragment.slice(1));
    await page.goto("about:blank");
    await page.goto(site.url + fragment);
    const written = [...given].filter(
      ([name]) => !["compactify", "sum", "figure", "nth"].includes(name),
    );
    await page.waitForFunction(
      ([tag, written]) =>
        [...document.querySelectorAll(tag)].some((figure) =>
          written.every(([name, value]) => figure.getAttribute(name) === value),
        ),
      [given.get("figure"), written],
    );
    assert.equal(await page.getByRole("alert").filter({ hasText: /./ }).count(), 0, fragment);
    await page.getByRole("button", { name: "Copy link" }).first().waitFor();
  }
});
