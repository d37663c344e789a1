// The front page.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { assertCaption, assertText, counter, press, site } from "./support.js";

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 768],
  ["light", 360],
]) {
  test(`it is accessible and fits, ${colorScheme} at ${width} px`, async () => {
    const page = await site.visit({ colorScheme, viewport: { width, height: 800 } });
    await page
      .locator("details")
      .evaluateAll((all) => all.map((one) => one.setAttribute("open", "")));
    await press(page.locator("#page"), "Export");
    await press(page.locator("#page"), "Copy embed code");
    await page.evaluate(() => {
      document.querySelector("[compare]").step = "end";
      scrollTo(0, 0);
    });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}

test("only the first figure starts by itself, and any other is one click away", async () => {
  const page = await site.visit({ lazy: true });
  await page.locator("#page canvas").waitFor();
  assert.equal(await page.locator("canvas").count(), 1);
  for (const link of (await page.locator("nav a[href^='#']").all()).reverse()) {
    await link.click();
    const canvas = page.locator(`${await link.getAttribute("href")} canvas`).first();
    const { y } = await canvas.boundingBox();
    assert.ok(y > 0 && y < 900, `${await link.textContent()}: ${y}`);
  }
  assert.equal(page.workers().length, 0);
});

test("the page that the reader changed follows them, in both directions", async () => {
  const page = await site.visit({ lazy: true });
  const [first, second, third] = ["#a-page", "#delete", "#sort-or-buffer"].map((chapter) =>
    page.locator(`${chapter} pg-heap-page`),
  );
  await first.getByLabel("Page", { exact: true }).selectOption("fresh");
  await press(first, "the tail");
  await second.scrollIntoViewIfNeeded();
  await assertCaption(second, /holes of 1,568 bytes/);
  await third.scrollIntoViewIfNeeded();
  await assertCaption(third, /28 tuples are dead/);

  const store = page.locator("pg-tid-store");
  await store.scrollIntoViewIfNeeded();
  const before = await counter(store, "dead TIDs");
  await press(third, "Undo");
  await assertCaption(first, /No tuple is dead/);
  await assertText(store.locator(".counters"), new RegExp(`dead TIDs${before - 28}`));
});

test("a link opens in the chapter that it came from", async () => {
  const page = await site.visit();
  const figure = "#sort-or-buffer pg-heap-page";
  await press(page.locator(figure), "every third");
  const url = await page.locator(figure).evaluate((element) => element.link());
  const other = await site.visit({ url, lazy: true });
  await assertCaption(other.locator(figure), /48 tuples are dead/);
  assert.ok(Math.abs((await other.locator(figure).boundingBox()).y) < 200);
});

test("a talk can be prepared by keyboard alone", async () => {
  const page = await site.visit({ reducedMotion: "reduce" });
  const figure = page.locator("#page");
  const tabTo = async (target) => {
    const hasFocus = () => target.evaluate((element) => element.matches(":focus"));
    for (let presses = 0; !(await hasFocus()); presses++) {
      assert.ok(presses < 60, "The control cannot be reached.");
      await page.keyboard.press("Tab");
    }
  };
  const use = async (name) => {
    await tabTo(figure.getByRole("button", { name, exact: true }));
    await page.keyboard.press("Enter");
  };
  await use("the tail");
  await use("Next stage");
  await use("Copy link");
  assert.match(await figure.getByLabel("Copied text").inputValue(), /&delete=.*&step=[1-9]/);
  await use("Present");
  await figure.locator(".presenting").waitFor();
  await page.keyboard.press("ArrowRight");
  await assertCaption(figure, /The buffer holds/);
  await use("Leave (Esc)");
  await figure.locator("button:focus", { hasText: "Present" }).waitFor();
});
