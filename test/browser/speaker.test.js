// A clicker is all that a speaker has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertCaption, assertInView, assertText, figureOf, site } from "./support.js";

const SLIDE = { viewport: { width: 1024, height: 768 }, reducedMotion: "reduce" };
const slide = (tag, attributes = "") =>
  figureOf(`<${tag} presenter style="height: 750px" ${attributes}></${tag}>`, SLIDE);

/** Clicks until the figure's embed code matches. */
async function clickUntil(figure, pattern) {
  for (let clicks = 0; !pattern.test(await figure.evaluate((it) => it.embedCode())); clicks++) {
    assert.ok(clicks < 60, `The clicker never reaches ${pattern}.`);
    await figure.page().keyboard.press("PageDown");
  }
}

test("the forward key goes on to the second pass, and through a store's phases", async () => {
  await clickUntil(await slide("pg-heap-page"), /pass="second"/);
  await clickUntil(await slide("pg-tid-store"), /phase="scan"/);
});

test("it starts a race, whose times then travel with the name of the machine", async () => {
  const race = await slide("pg-store-race", 'blocks="300"');
  await race.page().keyboard.press("PageDown");
  await assertText(race.locator(".figure"), /measured in this browser/);
  const body = await race.evaluate((figure) => figure.embedCode());
  const copy = await site.visit({ body: body.replace(/<script.*<\/script>/, "") });
  await assertText(copy.locator(".figure"), /recorded on Chrome/);
  assert.equal(copy.workers().length, 0);
});

test("every figure fills a slide, and stays on it", async () => {
  const tags = ["heap-page", "tuple-order", "tid-lookup", "tid-store", "compaction-map"];
  for (const tag of [...tags, "store-race", "vacuum", "catalog-scan"]) {
    const figure = await slide(`pg-${tag}`);
    await assertInView(figure, [".frame"]);
    const { width, height } = await figure.locator(".frame").boundingBox();
    assert.ok(width * height > 0.6 * 1024 * 750, `${tag}: ${width} × ${height}`);
  }
});

test("a src that never answers says so, and leaves the clicker to the deck", async () => {
  const page = await site.visit({ body: "<p>A slide</p>" });
  await page.route("**/slow.bin", () => {});
  await page.evaluate(() => {
    document.body.innerHTML = '<pg-heap-page presenter src="slow.bin"></pg-heap-page>';
    addEventListener("keydown", (event) => {
      window.isPassedOn = !event.defaultPrevented;
    });
  });
  await page.getByText(/slow\.bin/).waitFor();
  await page.keyboard.press("PageDown");
  assert.equal(await page.evaluate(() => window.isPassedOn), true);
});

test("a link into the example deck opens", async () => {
  const url = `${site.url}examples/reveal/#compactify=1&figure=pg-heap-page&page=fresh&delete=1-3`;
  const page = await site.visit({ url, lazy: true });
  await assertCaption(page.locator("body > pg-heap-page"), /3 tuples are dead/);
});
