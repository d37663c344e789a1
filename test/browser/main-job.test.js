// Delete, compact, look up and free, by mouse and keyboard, in each engine.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { routesTo, serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../package.js";
import { recordedCase } from "../recordings.js";
import { Figure, inEachEngine } from "./engines.js";

const PAGE = `<!doctype html>
  <meta charset="utf-8">
  <link rel="icon" href="data:,">
  <script defer src="dist/compactify.js"></script>
  <pg-heap-page id="page" page="fresh"></pg-heap-page>
  <pg-tid-store for="page"></pg-tid-store>`;

const routes = [
  routesTo(folderWith({ "index.html": PAGE }), "/"),
  routesTo(join(root, "dist"), "/dist/"),
];
const server = await serve(0, routes.flat());
after(server.close);

inEachEngine((visit) => {
  test("clicked tuples are compacted, found in the store, and freed", async () => {
    const { page } = await visit(server.url);
    const heap = await Figure.on(page, "#page");
    await heap.says(/No tuple is dead/);

    // The last row of a fresh page holds tuples 5 to 1.
    const canvas = await heap.part("canvas");
    const { height } = await canvas.boundingBox();
    await canvas.click({ offset: { x: 515, y: height - 9 } });
    await heap.says(/Deleted tuple 1:/);
    await canvas.click({ offset: { x: 270, y: height - 9 } });
    await heap.says(/Deleted tuple 3:.*2 tuples are dead/);

    await page.mouse.move(0, 0);
    const withHoles = await heap.pixels();
    await heap.choose(/^Speed$/, "4");
    await heap.press(/^Play$/);
    await heap.part("button", /^Second pass: free 2 pointers$/);
    assert.equal(await heap.counter("bytes freed"), 2 * 56);
    assert.equal(await heap.counter("bytes moved"), 108 * 56);
    assert.notEqual(await heap.pixels(), withHoles);

    const store = await Figure.on(page, "pg-tid-store");
    await store.says(/2 dead pointers on the page/);
    const field = await store.part("input[name=tid]");
    for (const [tid, answer] of [
      ["(4,3)", /\(4,3\): found/],
      ["(4,2)", /not in the store/],
    ]) {
      await field.click({ count: 3 });
      await field.type(`${tid}\n`);
      await store.finish();
      await store.says(answer);
    }

    await store.press(/^Next: Scan the index$/);
    await store.finish();
    await heap.says(/Inserts can reuse 2 pointers/);
  });

  test("a pasted page compacts with the server's own counts", async () => {
    const recorded = recordedCase(18, "churn-1");
    const { page } = await visit(server.url);
    const heap = await Figure.on(page, "#page");
    await heap.press(/^Open your own page$/);
    const area = await heap.part("textarea", /^Pasted page$/);
    // Typing 16,000 digits would take minutes.
    await area.evaluate((element, text) => element.setRangeText(text), `\\x${recorded.before}`);
    await heap.press(/^Open pasted page$/);
    await heap.says(/Opened block 0/);
    await heap.finish();
    assert.equal(await heap.counter("copy calls"), recorded.pruneCopies.length);
  });
});
