// What holds for every element.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAlert, assertCaption, figureOf, pixels, press, site } from "./support.js";

test("a wrong attribute is named in place, as text, until it is put right", async () => {
  const figure = await figureOf(`<pg-heap-page algorithm="<img src=x>"></pg-heap-page>`);
  await assertAlert(figure, /"algorithm".*"<img src=x>".*sort, sort-inlined/);
  assert.equal(await figure.locator("img").count(), 0);
  await figure.evaluate((element) => element.setAttribute("algorithm", "sort"));
  assert.equal(await figure.locator(".notice").count(), 0);
  assert.equal(await figure.getByLabel("Algorithm").inputValue(), "sort");
});

test("a figure keeps its work when it is moved or restyled", async () => {
  const figure = await figureOf(`<pg-heap-page page="fresh"></pg-heap-page>`);
  await press(figure, "the tail");
  const light = await pixels(figure);
  await figure.evaluate((element) => {
    document.body.append(element);
    element.setAttribute("theme", "dark");
    element.setAttribute("algorithm", "sort");
  });
  await assertCaption(figure, /28 tuples are dead/);
  assert.notEqual(await pixels(figure), light);
});

test("a figure that starts hidden is painted sharply when it appears", async () => {
  const figure = await figureOf("<pg-heap-page hidden></pg-heap-page>", { deviceScaleFactor: 2 });
  await figure.evaluate((element) => element.removeAttribute("hidden"));
  const canvas = await figure.locator("canvas").elementHandle();
  await figure.page().waitForFunction((c) => c.width === 2 * c.clientWidth, canvas);
  assert.ok(await canvas.evaluate((c) => c.clientHeight > 300));
});

test("the server gives out the site and nothing else", async () => {
  assert.match(site.url, /^http:\/\/127\.0\.0\.1:/);
  for (const path of ["package.json", ".git/HEAD", "dist/..%2fpackage.json"]) {
    assert.equal((await fetch(site.url + path)).status, 404, path);
  }
});
