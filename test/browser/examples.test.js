// Everything in examples/, as its recipe says to run it.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { init, keySteps } from "compactify";
import { routesTo, serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { folderWith, installTarball, runIn } from "../package.js";
import { Figure, inEachEngine } from "./engines.js";

await init();

const onDisk = (file) => pathToFileURL(join(root, file)).href;

/** Builds a copy of an example outside the checkout, and gives the routes to the result. */
function built(name, ...args) {
  const project = folderWith();
  const filter = (path) => !["node_modules", "dist", "stills", "cache"].includes(basename(path));
  cpSync(join(root, "examples", name), project, { recursive: true, filter });
  installTarball(project);
  runIn(project, ["npm", "run", "build", "--", ...args]);
  return routesTo(join(project, "dist"), `/${name}/`);
}

const projects = await serve(0, [...built("vite"), ...built("vitepress", "--base=/vitepress/")]);
const checkout = await serve(0);
after(projects.close);
after(checkout.close);

/** The examples delete every third of 110 tuples of 56 bytes. */
async function assertCompacts(page) {
  const heap = await Figure.on(page, "pg-heap-page");
  const withHoles = await heap.pixels();
  await heap.finish();
  assert.equal(await heap.counter("bytes freed"), 36 * 56);
  assert.notEqual(await heap.pixels(), withHoles);
  return heap;
}

inEachEngine((visit) => {
  test("plain HTML works from the disk, and asks for nothing but its script", async () => {
    const files = ["examples/plain/index.html", "dist/compactify.js"].map(onDisk);
    const { page, requests } = await visit(files[0]);
    await assertCompacts(page);
    assert.deepEqual(
      requests.filter((url) => !files.includes(url)),
      [],
    );
  });

  test("figures and their worker run under a strict content security policy", async () => {
    const { page } = await visit(`${checkout.url}examples/csp/`);
    await assertCompacts(page);
    const vacuum = await Figure.on(page, "pg-vacuum");
    await vacuum.press(/^Work it out$/);
    await vacuum.part("tr", /13 to 16\s*2931kB\s*3/);
  });

  for (const [forward, backward] of [
    ["PageDown", "PageUp"],
    ["ArrowRight", "ArrowLeft"],
  ]) {
    test(`in a deck, ${forward} and ${backward} go through a figure and on`, async () => {
      const { page, requests } = await visit(onDisk("examples/reveal/index.html"));
      const slide = () => page.evaluate(() => Reveal.getIndices().h);
      await page.waitForFunction(() => Reveal.isReady());
      await page.keyboard.press(forward);
      const heap = await Figure.on(page, ".present pg-heap-page");
      const steps = keySteps({ attributes: { page: "fresh", delete: "every 3" } });
      assert.ok(steps.length > 2);
      const { y, height } = await (await heap.part(".frame")).boundingBox();
      assert.ok(y >= 0 && y + height <= page.viewport().height, "The figure fits on its slide");

      async function walk(key, [first, ...rest]) {
        await heap.reaches("step", first);
        for (const step of rest) {
          await page.keyboard.press(key);
          await heap.reaches("step", step);
          await heap.reaches("playing", false);
          assert.equal(await slide(), 1);
        }
        await page.keyboard.press(key);
      }

      await walk(forward, steps);
      assert.equal(await slide(), 2);
      await page.keyboard.press(backward);
      await walk(backward, steps.toReversed());
      assert.equal(await slide(), 0);
      assert.deepEqual(
        requests.filter((url) => !url.startsWith("file:")),
        [],
      );
    });
  }

  test("a Vite app uses the API and an element", async () => {
    const { page } = await visit(`${projects.url}vite/`);
    const heap = await Figure.on(page, "pg-heap-page");
    const button = await page.waitForSelector("#choices button::-p-text(copy-buffer)");
    const promised = await button.evaluate((element) => element.textContent);
    await button.click();
    await heap.reaches("playing", true);
    await heap.finish();
    assert.equal(promised, `copy-buffer: ${await heap.counter("bytes copied")} bytes`);
  });

  test("a VitePress page has a figure that follows its theme, and a still", async () => {
    const { page } = await visit(`${projects.url}vitepress/`);
    const heap = await assertCompacts(page);
    const light = await heap.pixels();
    await page.click(".VPNavBarAppearance button");
    await heap.repaints(light);
    const width = await page.$eval("main img", (img) => img.decode().then(() => img.naturalWidth));
    assert.ok(width > 0);
  });
});
