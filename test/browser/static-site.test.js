// site/, as a host would serve it from a folder.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { routesTo, serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../package.js";
import { Figure, inEachEngine } from "./engines.js";

const server = await serve(0, routesTo(join(root, "site"), "/some/folder/"));
const base = `${server.url}some/folder/`;
after(server.close);

inEachEngine((visit) => {
  test("the front page works under a sub-path, and finds its encoders there", async () => {
    const { page, requests } = await visit(base);
    const heap = await Figure.on(page, "pg-heap-page");
    await heap.finish();
    assert.equal(await heap.counter("bytes moved"), 5096);

    // A whole animation would take long, and its first frame shows that the encoders run.
    const outcome = await page.$eval("pg-heap-page", (figure) => {
      const stop = new AbortController();
      const options = { signal: stop.signal, onProgress: () => stop.abort() };
      return figure.export("gif", options).catch((error) => error.name);
    });
    assert.equal(outcome, "AbortError");
    assert.ok(requests.includes(`${base}dist/compactify-encoders.js`));
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(base)),
      [],
    );
  });

  test("another site shows a linked step in an iframe", async (t) => {
    const original = await Figure.on((await visit(base)).page, "pg-heap-page");
    await original.finish();
    const steps = await original.get("steps");
    const { hash } = new URL(await original.call("link"));

    const html = `<!doctype html><link rel="icon" href="data:,">
      <iframe src="${base}embed.html${hash}" width="100%" height="640"></iframe>`;
    const blog = await serve(0, routesTo(folderWith({ "index.html": html }), "/"));
    t.after(blog.close);
    const { page } = await visit(blog.url);
    const frame = await (await page.$("iframe")).contentFrame();
    const copy = await Figure.on(frame, "pg-heap-page[step]");
    await copy.reaches("step", steps);
  });
});
