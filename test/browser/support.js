import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach } from "node:test";
import axe from "axe-core";
import { launch } from "./site.js";

export const site = await launch();
afterEach(site.leave);
after(site.close);

/** A page with one figure on it. */
export async function figureOf(body, options) {
  return (await site.visit({ body, ...options })).locator("body > *").first();
}

export const visitWorkbench = (options) =>
  site.visit({ url: `${site.url}workbench.html`, ...options });

export const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();
export const unfold = (figure, summary) => figure.locator("summary", { hasText: summary }).click();
export const finish = (figure) => figure.getByRole("slider", { name: "Timeline" }).press("End");
export const pixels = (figure) =>
  figure
    .locator("canvas")
    .first()
    .evaluate((canvas) => canvas.toDataURL());

/** Waits until the text of `locator` matches. */
export async function assertText(locator, pattern) {
  try {
    await locator.filter({ hasText: pattern }).first().waitFor({ state: "attached" });
  } catch {
    assert.fail(`${pattern} is not in ${JSON.stringify(await locator.allTextContents())}`);
  }
}

export const assertCaption = (figure, pattern) => assertText(figure.locator(".caption"), pattern);
export const assertAlert = (figure, pattern) => assertText(figure.getByRole("alert"), pattern);

export const permissions = ["clipboard-read", "clipboard-write"];

/** What a button copies, on a page that was visited with these `permissions`. */
export async function copied(figure, button) {
  await press(figure, button);
  await assertText(figure.getByRole("status"), /is copied/);
  return await figure.page().evaluate(() => navigator.clipboard.readText());
}

export async function counter(figure, name) {
  const value = figure.locator(`.counters dt:text-is("${name}") + dd`).first();
  return Number((await value.textContent()).replaceAll(",", ""));
}

/** The bytes of the file that a button saves. */
export async function saved(figure, name) {
  const [file] = await Promise.all([figure.page().waitForEvent("download"), press(figure, name)]);
  return readFileSync(await file.path());
}

/** Deletes the heap page's last tuple. */
export async function deleteByKeys(figure) {
  for (const key of ["End", "Delete", "Escape"]) await figure.locator("canvas").first().press(key);
}

/** All that match each of `selectors` lie in the window at once. */
export async function assertInView(figure, selectors) {
  const { height } = figure.page().viewportSize();
  for (const selector of selectors) {
    const parts = await figure.locator(`${selector}:visible`).all();
    assert.ok(parts.length > 0, `No ${selector} shows.`);
    for (const part of parts) {
      const box = await part.boundingBox();
      assert.ok(
        box.y >= -1 && box.y + box.height <= height + 1,
        `${selector}: ${JSON.stringify(box)}`,
      );
    }
  }
}

/** axe finds nothing, and the page does not scroll sideways. */
export async function assertAccessible(page) {
  await page.evaluate(() => scrollTo(0, 0));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width);
}
