// A site that has copied the story's light script, and no other, as the recipe for Hugo does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { routesTo } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../package.js";
import { launch } from "./site.js";

const story = readFileSync(join(root, "gallery", "delete.story"), "utf8");
const folder = folderWith({
  "compactify-story.js": readFileSync(join(root, "dist", "compactify-story.js")),
  "delete.story": story,
  "index.html": `<!doctype html><link rel="icon" href="data:,">
    <script defer src="compactify-story.js"></script>
    <pg-story src="delete.story"><img alt="A still"></pg-story>
    <pg-story><script type="text/plain">${story}</script></pg-story>
    <pg-story data="${story}"></pg-story>`,
});
const site = await launch(routesTo(folder, "/"));
afterEach(site.leave);
after(site.close);

test("the light script alone plays a story from src, from a child and from data", async () => {
  const page = await site.visit();
  assert.deepEqual(
    await page.$$eval("pg-story", (all) => all.map(({ steps }) => steps)),
    [5, 5, 5],
  );
});
