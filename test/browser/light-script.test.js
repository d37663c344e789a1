// The heap page's light script: alone, beside the full one, and mixed with it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { algorithms, HeapPage, init, renderSvg } from "compactify";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../package.js";
import { recordingPath } from "../recordings.js";
import { Figure, inEachEngine } from "./engines.js";
import {
  assertAlert,
  assertCaption,
  assertText,
  counter,
  finish,
  pixels,
  press,
  saved,
  site,
  unfold,
} from "./support.js";

await init();

const [LIGHT, FULL] = ["compactify-heap-page.js", "compactify.js"];
const HEAP = `<pg-heap-page id="page" page="fresh"></pg-heap-page>`;
const tag = (file, more = "") => `<script ${more} src="${file}"></script>`;

/** The file:// URL of a page with `body`, in a folder that has just these files of dist/. */
function onDisk(body, files) {
  const folder = folderWith({
    ...Object.fromEntries(files.map((file) => [file, readFileSync(join(root, "dist", file))])),
    "index.html": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`,
  });
  return pathToFileURL(join(folder, "index.html")).href;
}

/** The heap page of such a page, and the names of the scripts that it has asked for. */
async function heapOn(body, files) {
  const url = onDisk(body, files);
  const page = await site.visit({ url, home: url.replace("index.html", ""), lacksFiles: true });
  const scripts = () => page.evaluate(() => [...document.scripts].map(({ src }) => src));
  const loaded = async () => (await scripts()).map((src) => src.replace(/.*\//, ""));
  return { heap: page.locator("pg-heap-page").first(), page, loaded };
}

inEachEngine((visit) => {
  test("alone and from file://, it edits, runs every algorithm, compares and links", async () => {
    const url = onDisk(tag(LIGHT) + HEAP, [LIGHT]);
    const heap = await Figure.on((await visit(url)).page, "#page");
    await heap.press(/^every third$/);
    for (const algorithm of algorithms()) {
      const expected = HeapPage.preset("fresh");
      expected.deleteMany("every 3");
      await heap.choose(/^Algorithm$/, algorithm);
      await heap.finish();
      assert.equal(await heap.counter("bytes moved"), expected.prune({ algorithm }).bytesMoved);
    }

    // After this edit, only its bytes describe the page.
    await heap.press(/^the tail$/);
    await (await heap.part("label", /^Compare$/)).click();
    await heap.finish();
    await heap.part(".verdict");
    const link = await heap.call("link");
    assert.match(link, /&data=/);
    const { page, requests } = await visit(link);
    const copy = await Figure.on(page, "pg-heap-page[data]");
    await copy.part(".verdict");
    assert.equal(await copy.counter("bytes moved"), await heap.counter("bytes moved"));
    assert.ok(!requests.some((request) => request.endsWith(FULL)));
    assert.match(renderSvg({ link }), /bytes moved/);
  });
});

test("it opens the bytes that the full script packs, and refuses damaged ones", async () => {
  const full = await heapOn(tag(FULL) + HEAP, [FULL]);
  await unfold(full.heap, "Updates");
  await press(full.heap, "Churn");
  const [, data] = (await full.heap.evaluate((it) => it.embedCode())).match(/data="(.+?)"/);
  const { heap } = await heapOn(`${tag(LIGHT)}<pg-heap-page data="${data}">`, [LIGHT]);
  assert.equal(await pixels(heap), await pixels(full.heap));

  const bomb = deflateSync(Buffer.alloc(1 << 20)).toString("base64url");
  const wrongSum = `${data.slice(0, -4)}${data.at(-4) === "A" ? "B" : "A"}${data.slice(-3)}`;
  for (const [text, cause] of [
    [data.slice(0, 200), /damaged or cut short/],
    [bomb, /more than 8 kB/],
    [wrongSum, /damaged or cut short/],
  ]) {
    await heap.evaluate((element, text) => element.setAttribute("data", text), text);
    await assertAlert(heap, cause);
  }
});

test("without the full script it says what is missing, and keeps the page", async () => {
  const missing = /needs compactify\.js of the package's dist folder, beside compactify-heap-page/;
  const { heap } = await heapOn(tag(LIGHT) + HEAP, [LIGHT]);
  await press(heap, "every third");
  await unfold(heap, "Open your own page");
  await assertAlert(heap, missing);
  await press(heap, "Export");
  await press(heap, "This step as SVG");
  await assertText(heap.getByRole("status"), missing);
  await press(heap, "Undo");
  await assertCaption(heap, /No tuple is dead/);

  const body = `<pg-heap-page delete="7" columns="a int"></pg-heap-page><pg-vacuum></pg-vacuum>`;
  const other = await heapOn(tag(LIGHT) + body, [LIGHT]);
  await assertAlert(other.heap, missing);
  await assertCaption(other.heap, /1 tuple is dead/);
  await assertText(other.page.getByRole("alert"), /This page has a <pg-vacuum>/);
});

test("the full script comes on first use, and the reader's work moves over to it", async () => {
  const body = `${HEAP}<pg-heap-page for="page"></pg-heap-page>`;
  const { heap, page, loaded } = await heapOn(tag(LIGHT) + body, [LIGHT, FULL]);
  const partner = page.locator("pg-heap-page[for]");
  await press(heap, "every third");
  await finish(heap);
  await press(heap, "the tail");
  await heap.getByLabel("Algorithm").selectOption("sort");
  await heap.evaluate((element) => Object.assign(element, { step: 30.5 }));
  const still = async () => renderSvg({ link: await heap.evaluate((element) => element.link()) });
  const [picture, linked] = [await pixels(heap), await still()];
  assert.deepEqual(await loaded(), [LIGHT]);

  await press(heap, "Export");
  assert.match(`${await saved(heap, "This step as SVG")}`, /^<svg/);
  assert.deepEqual(await loaded(), [LIGHT, FULL]);
  assert.equal(await pixels(heap), picture);
  assert.equal(await still(), linked);
  for (let undone = 0; undone < 3; undone++) await press(heap, "Undo");
  await assertCaption(heap, /No tuple is dead/);
  await assertCaption(partner, /No tuple is dead/);
  assert.equal(await heap.getByLabel("Page", { exact: true }).inputValue(), "fresh");
});

test("a file, a download and columns each bring the full script", async () => {
  const fresh = (body = HEAP) => heapOn(tag(LIGHT) + body, [LIGHT, FULL]).then((it) => it.heap);
  const opener = await fresh();
  await unfold(opener, "Open your own page");
  await opener.getByLabel("Open a file").setInputFiles(recordingPath("forms/table.bin"));
  await assertText(opener.locator(".totals"), /live and .* dead rows/);

  const saver = await fresh();
  await unfold(saver, "Download");
  assert.match(`${await saved(saver, "Items as CSV")}`, /^lp,lp_off/);

  const typed = await fresh(`<pg-heap-page page="fresh" columns="id int"></pg-heap-page>`);
  await typed.locator("canvas").press("End");
  await assertText(typed.locator(".inspector"), /id = 1/);
});

for (const scripts of [
  [LIGHT],
  [LIGHT, FULL],
  [FULL, LIGHT],
  [LIGHT, LIGHT, FULL, FULL],
  [FULL, FULL, LIGHT],
]) {
  test(`figures work together after ${scripts.join(", ")}`, async () => {
    const tags = scripts.map((file) => tag(file, "defer")).join("");
    const body = `${HEAP}<pg-tid-store for="page" phase="scan"></pg-tid-store>`;
    const { heap, page, loaded } = await heapOn(tags + body, [LIGHT, FULL]);
    const store = page.locator("pg-tid-store");
    await press(heap, "every third");
    await finish(heap);
    assert.equal(await counter(heap, "bytes freed"), 36 * 56);
    await finish(store);
    await assertCaption(heap, /pointers/);
    await finish(heap);
    await assertCaption(heap, /Inserts can reuse 36 pointers/);
    assert.deepEqual(await loaded(), scripts.includes(FULL) ? scripts : [LIGHT, FULL]);
  });
}

test("a second copy of the full script leaves the API ready", async () => {
  const { page } = await heapOn(tag(FULL) + HEAP, [FULL]);
  await page.addScriptTag({ url: FULL });
  assert.deepEqual(await page.evaluate(() => compactify.algorithms()), algorithms());
});

test("a link to another figure brings the full script", async () => {
  const { page } = await heapOn(tag(LIGHT) + HEAP, [LIGHT, FULL]);
  await page.evaluate(() => {
    location.hash = "#compactify=1&figure=pg-store-race&workload=W3";
  });
  await assertCaption(page.locator("pg-store-race"), /Each store gets about/);
});

test("embed code and the offline file take the lightest script that serves", async () => {
  const [lightSize, fullSize] = [LIGHT, FULL].map(
    (it) => readFileSync(join(root, "dist", it)).length,
  );
  for (const [body, files, expected] of [
    [tag(LIGHT) + HEAP, [LIGHT, FULL], LIGHT],
    [tag(FULL) + HEAP, [LIGHT, FULL], LIGHT],
    [tag(FULL) + HEAP, [FULL], FULL],
    [`${tag(LIGHT)}<pg-heap-page columns="a int"></pg-heap-page>`, [LIGHT, FULL], FULL],
  ]) {
    const { heap } = await heapOn(body, files);
    const code = await heap.evaluate((element) => element.embedCode());
    assert.ok(code.startsWith(`<script src="${expected}">`), code);
    const size = await heap.evaluate(async (element) => (await element.export("html")).size);
    assert.ok(Math.abs(size - (expected === LIGHT ? lightSize : fullSize)) < 2000, body);
  }
});

test("an attribute that needs the full script is in force once the figure is ready", async () => {
  const { heap } = await heapOn(tag(LIGHT) + HEAP, [LIGHT, FULL]);
  const link = await heap.evaluate((element) => Object.assign(element, { freeze: true }).link());
  assert.match(link, /&freeze=/);
});

test("a host's page in place of a missing script is not taken for it", async () => {
  const page = await site.visit({ body: HEAP });
  await page.route(`**/${LIGHT}`, (route) =>
    route.fulfill({ contentType: "text/plain", body: "" }),
  );
  const code = await page.locator("pg-heap-page").evaluate((element) => element.embedCode());
  assert.match(code, /dist\/compactify\.js"/);
});
