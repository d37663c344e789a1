// site/, as a host would serve it from a folder.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { routesTo, serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { Figure, inEachEngine } from "./engines.js";

const server = await serve(0, routesTo(join(root, "site"), "/some/folder/"));
const base = `${server.url}some/folder/`;
after(server.close);

inEachEngine((visit) => {
  test("the front page works under a sub-path, and so does its export", async () => {
    const { page, requests } = await visit(base);
    const heap = await Figure.on(page, "pg-heap-page");
    await heap.finish();
    assert.ok((await heap.counter("bytes freed")) > 0);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(base)),
      [],
    );
  });
});
