// <pg-story>, and the heap page close up.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertAlert,
  assertCaption,
  assertText,
  copied,
  figureOf,
  permissions,
  pixels,
  press,
  saved,
  site,
} from "./support.js";

const gallery = new URL("../../gallery/", import.meta.url);
const textOf = (name) => readFileSync(new URL(`${name}.story`, gallery), "utf8");
const NAMES = readdirSync(gallery).flatMap((file) => file.match(/.*(?=\.story$)/) ?? []);
const tagOf = (name, more = "") => `<pg-story data="${textOf(name)}" ${more}></pg-story>`;
const present = (figure) => figure.locator('.statements [aria-current="step"]');
const calm = { reducedMotion: "reduce" };

test("a reader steps through a story by button, key and statement", async () => {
  const figure = await figureOf(tagOf("delete"), calm);
  await assertText(present(figure), /^\s*INSERT/);
  const first = await pixels(figure);
  await press(figure, "Next");
  await assertCaption(figure, /DELETE removes nothing/);
  assert.notEqual(await pixels(figure), first);
  await figure.page().keyboard.press("ArrowRight");
  await assertText(present(figure).locator("samp:visible"), /alice\s+carol\s+dave/);
  await figure.locator(".statements li", { hasText: "VACUUM" }).click();
  await assertText(figure.locator(".note"), /80 bytes moved/);
  await figure.getByLabel("Algorithm").selectOption("sort");
  await assertText(figure.locator(".note"), /Sort.*comparison/);

  await figure.locator("canvas").press("End");
  await assertText(figure.locator(".note"), /Tuple \(0,1\), live: id = 1, name = alice/);
});

test("a frame that is painted in part is the same as a whole one", async () => {
  const figure = await figureOf(tagOf("hot-chain", 'step="3" algorithm="copy-buffer"'));
  const [played, whole] = await figure.evaluate(async (story) => {
    const canvas = story.shadowRoot.querySelector("canvas");
    const read = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    story.next();
    for (let frame = 0; frame < 150; frame++) await new Promise(requestAnimationFrame);
    const played = read();
    story.pause();
    const whole = read();
    return [played.filter((value, at) => Math.abs(value - whole[at]) > 64).length, whole.length];
  });
  assert.ok(played < whole / 5000, `${played} of ${whole} bytes differ`);
});

test("a story comes from src or from a script inside, and a wrong one is named", async () => {
  const inline = `<script type="text/plain">\r\n  ${textOf("freezing")}</script>`;
  const page = await site.visit({
    body: `<pg-story src="data:,${textOf("hot-chain").replace(/\s/g, "")}" step="2"></pg-story>
      <pg-story>${inline}</pg-story><pg-story src="data:,SELECT 1"></pg-story>`,
  });
  const [fetched, inside, wrong] = await page.locator("pg-story").all();
  await assertCaption(fetched, /a HOT update/);
  await assertCaption(inside, /xmin/);
  await assertAlert(wrong, /story/);
});

test("the light script plays a story alone, and its link, embed and still hold it", async () => {
  const script = '<script src="dist/compactify-story.js"></script>';
  const page = await site.visit({ body: "", lazy: true, permissions });
  const requests = [];
  await page.route(`${site.url}light`, (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<link rel="icon" href="data:,">${script}${tagOf("delete", 'step="4" algorithm="fastest"')}`,
    }),
  );
  page.on("request", (request) => requests.push(request.url().replace(site.url, "")));
  await page.goto(`${site.url}light`);
  const figure = page.locator("pg-story");
  await assertCaption(figure, /VACUUM takes/);
  assert.match(await copied(figure, "Copy embed code"), /compactify-story\.js.*data="pgstory1/s);
  const link = await copied(figure, "Copy link");
  assert.ok(!requests.includes("dist/compactify.js"));

  await press(figure, "Export");
  assert.match(`${await saved(figure, "This step as SVG")}`, /VACUUM accounts;.*carol/s);
  const other = await site.visit({
    body: "<pg-story></pg-story>",
    url: site.url + new URL(link).hash,
  });
  await assertText(other.locator(".note"), /Fastest/);
});

test("each story of the gallery fits a phone, and can be read as a slide", async () => {
  const body = (more) => NAMES.map((name) => tagOf(name, more)).join("");
  const phone = await site.visit({ body: body(""), viewport: { width: 375, height: 629 } });
  for (const figure of await phone.locator("pg-story").all()) {
    const [top, bottom] = await Promise.all(
      [".scene", ".player"].map((part) => figure.locator(part).boundingBox()),
    );
    assert.ok(bottom.y + bottom.height - top.y <= 629);
    assert.ok(bottom.x + bottom.width <= 375);
  }
  const SMALLEST_TEXT = 14;
  const hall = await site.visit({ body: body('presenter step="end"') });
  for (const frame of await hall.locator(".frame").all()) {
    assert.ok((await frame.evaluate(({ offsetHeight }) => offsetHeight)) <= 45 * SMALLEST_TEXT);
  }
});

test("a heap page with few tuples offers the view close up, and keeps its step", async () => {
  const figure = await figureOf('<pg-heap-page tuples="5" delete="2" step="1"></pg-heap-page>');
  const toScale = await pixels(figure);
  await figure.getByLabel("Close up").check();
  assert.notEqual(await pixels(figure), toScale);
  assert.match(await figure.evaluate((heap) => heap.link()), /view=close-up.*step=1$/);
  await figure.getByLabel("Page", { exact: true }).selectOption("fresh");
  assert.equal(await figure.getByLabel("Close up").count(), 0);
});
