// Links, embed code and exported files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import { recording, recordingPath } from "../recordings.js";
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
  unfold,
  visitWorkbench,
} from "./support.js";

const SHORT = `<pg-heap-page page="wide-rows" step="1"></pg-heap-page>`;

/** Edited so that only its bytes describe it, and stopped within a step. */
async function editedFigure() {
  const figure = await figureOf(`<pg-heap-page algorithm="sort"></pg-heap-page>`, { permissions });
  await unfold(figure, "Updates");
  await press(figure, "Churn");
  await press(figure, "the tail");
  await figure.evaluate((element) => Object.assign(element, { step: 40.5 }));
  return figure;
}

test("a link, embed code and an HTML file each bring the same picture back", async () => {
  const figure = await editedFigure();
  const picture = await pixels(figure);
  const body = "<pg-heap-page></pg-heap-page>";
  const linked = await figureOf(body, { url: await copied(figure, "Copy link") });
  await assertCaption(linked, /The sort compares/);
  assert.equal(await pixels(linked), picture);

  const embedded = await site.visit({ body: await copied(figure, "Copy embed code") });
  assert.equal(await pixels(embedded.locator("pg-heap-page")), picture);

  await press(figure, "Export");
  const offline = await site.visit({ body: "<p>" });
  await offline.goto("about:blank");
  await offline.context().setOffline(true);
  await offline.setContent(`${await saved(figure, "One HTML file")}`);
  await assertText(offline.locator(".step"), /^41 \//);
  assert.equal(
    await offline.locator(".caption").textContent(),
    await figure.locator(".caption").textContent(),
  );
});

test("the iframe code shows the figure alone", async () => {
  const page = await visitWorkbench({ permissions });
  const store = page.locator("pg-tid-store");
  await store.getByRole("radio", { name: "radix" }).check();
  await copied(store, "Copy embed code");
  await press(store, "Copy iframe code instead");
  await assertText(store.getByRole("status"), /iframe code is copied/);
  const host = await site.visit({ body: await store.getByLabel("Copied text").inputValue() });
  const frame = host.frameLocator("iframe");
  assert.ok(await frame.getByRole("radio", { name: "radix" }).isChecked());
  assert.equal(await frame.locator("canvas").count(), 1);
});

test("a link to a figure that the page lacks covers the window", async () => {
  const url = `${site.url}#compactify=1&figure=pg-catalog-scan&question=calls`;
  const page = await site.visit({ body: "<p>No figure here.</p>", url });
  await page.locator("pg-catalog-scan .presenting canvas").first().waitFor();
});

test("a bad link is refused by its cause, and the reader's work stays", async () => {
  const figure = await figureOf(`<pg-heap-page page="fresh"></pg-heap-page>`);
  const page = figure.page();
  await press(figure, "the tail");
  for (const [rest, cause] of [
    ["sum=00000000&figure=pg-heap-page", /damaged or cut short/],
    [`figure=pg-heap-page&data=${"A".repeat(70_000)}`, /too long/],
    ["figure=img", /no figure "img"/],
    ["figure=pg-heap-page&onclick=alert(1)", /takes no "onclick"/],
    ["figure=pg-heap-page&src=page.bin", /takes no "src"/],
    ["figure=pg-heap-page&page=%3Cb%3E", /no ready-made page "<b>"/],
  ]) {
    await page.evaluate((hash) => location.assign(hash), `#compactify=1&${rest}`);
    await assertAlert(page, cause);
  }
  await assertCaption(figure, /28 tuples are dead/);
});

test("the rows of an opened page go into a link only when asked for, page by page", async () => {
  const figure = await figureOf(`<pg-heap-page unfold="opener"></pg-heap-page>`, { permissions });
  const buffer = recording("forms/page.bin");
  const open = async (name) => {
    await figure.getByLabel("Open a file").setInputFiles(recordingPath(`forms/${name}`));
    await assertText(figure.locator(".origin strong"), name);
  };
  const linked = async () => {
    const data = new URLSearchParams(await copied(figure, "Copy link")).get("data");
    return inflateSync(Buffer.from(data, "base64url"));
  };
  await open("table.bin");
  await open("page.bin");
  const consent = figure.getByLabel("Include my rows");
  await consent.waitFor();
  assert.notDeepEqual(await linked(), buffer);
  await assertText(figure.getByRole("status"), /rows are left out/);
  await consent.check();
  assert.deepEqual(await linked(), buffer);
  await press(figure, "Undo");
  await figure.getByRole("checkbox", { name: "Include my rows", checked: false }).waitFor();
});

test("the SVG and the PNG of a step show the same", async () => {
  const figure = await figureOf(
    `<pg-heap-page step="30.5" compare="sort" theme="dark"></pg-heap-page>`,
  );
  const differing = await figure.evaluate(async (element) => {
    const pixelsOf = async (format) => {
      const image = Object.assign(new Image(), {
        src: URL.createObjectURL(await element.export(format)),
      });
      await image.decode();
      const context = new OffscreenCanvas(320, 140).getContext("2d");
      context.imageSmoothingQuality = "high";
      const large = new OffscreenCanvas(2560, 1120);
      large.getContext("2d").drawImage(image, 0, 0, 2560, 1120);
      context.drawImage(large, 0, 0, 320, 140);
      return context.getImageData(0, 0, 320, 140).data;
    };
    const [svg, png] = [await pixelsOf("svg"), await pixelsOf("png")];
    return svg.filter((value, at) => Math.abs(value - png[at]) > 40).length / svg.length;
  });
  assert.ok(differing < 0.005, `${differing}`);
});

test("animations load their encoders on use, report progress, and leave the step alone", async () => {
  const figure = await figureOf(SHORT);
  await figure.getByLabel("Speed").selectOption("4");
  const hasEncoders = () => figure.evaluate(() => "compactifyEncoders" in window);
  assert.equal(await hasEncoders(), false);
  const gif = await figure.evaluate(async (element) => {
    const shares = [];
    const file = await element.export("gif", { onProgress: (share) => shares.push(share) });
    const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type: file.type });
    await decoder.tracks.ready;
    return { shares, frames: decoder.tracks.selectedTrack.frameCount };
  });
  assert.ok(gif.frames > 5);
  assert.deepEqual([gif.shares.length, gif.shares.at(-1)], [gif.frames, 1]);
  assert.equal(await hasEncoders(), true);

  await press(figure, "Export");
  figure.page().setDefaultTimeout(120_000);
  const source = new BufferSource(await saved(figure, "Animation as video"));
  const track = await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack();
  assert.deepEqual([track.codedWidth, track.displayHeight], [1920, 1080]);
  assert.ok((await track.computeDuration()) > 3);
  assert.equal(await figure.evaluate((element) => element.step), 1);
});

test("an export can be cancelled", async () => {
  const figure = await figureOf(SHORT);
  await figure.getByLabel("Speed").selectOption("0.1");
  await press(figure, "Export");
  await press(figure, "Animation as GIF");
  await press(figure, "Cancel");
  await assertText(figure.getByRole("status"), /Cancelled/);
  await press(figure, "Next stage");
  assert.ok((await figure.evaluate((element) => element.step)) > 1);
});

test("Cancel works while the encoders are still loading", async () => {
  const figure = await figureOf(SHORT);
  await figure.page().route("**/compactify-encoders.js", () => {});
  await press(figure, "Export");
  await press(figure, "Animation as GIF");
  await press(figure, "Cancel");
  await assertText(figure.getByRole("status"), /Cancelled/);
});

test("a link that is asked for during an export holds the step on show", async () => {
  const figure = await figureOf(SHORT);
  await figure.getByLabel("Speed").selectOption("4");
  const [before, during] = await figure.evaluate(async (element) => {
    const links = [element.link()];
    await links[0];
    const onProgress = (share) => share > 0.5 && links.push(element.link());
    await element.export("gif", { onProgress });
    return Promise.all(links);
  });
  assert.equal(during, before);
});

test("what happens to a figure during an export takes effect after it", async () => {
  const figure = await figureOf(SHORT);
  await figure.getByLabel("Speed").selectOption("4");
  const size = await figure.evaluate(async (element) => {
    const onProgress = () => element.setAttribute("page", "churned");
    return (await element.export("gif", { onProgress })).size;
  });
  assert.ok(size > 1000);
  await assertText(figure.locator(".step"), /^1 \/ 82/);
});
