// The post in examples/astro, built from its Markdown for a site and for GitHub.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { routesTo } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { folderWith, installTarball, runIn } from "../package.js";
import { launch } from "./site.js";

const FIGURES = 6;

const project = folderWith();
const filter = (path) => !["node_modules", "dist", "github", ".astro"].includes(basename(path));
cpSync(join(root, "examples", "astro"), project, { recursive: true, filter });
installTarball(project);
runIn(project, ["npm", "run", "build"], { ASTRO_TELEMETRY_DISABLED: "1" });

const site = await launch(routesTo(join(project, "dist"), "/"));
afterEach(site.leave);
after(site.close);

test("each block of SQL is a figure that steps to its last caption", async () => {
  const page = await site.visit();
  const figures = await page.locator("pg-story").all();
  assert.equal(figures.length, FIGURES);
  assert.equal(await page.locator("pg-story img:visible").count(), 0);
  await figures.at(-1).evaluate((figure) => figure.setAttribute("step", "end"));
  await figures
    .at(-1)
    .getByText("Now both old versions go.")
    .filter({ visible: true })
    .first()
    .waitFor();
});

test("without scripts, each is a still that says what it shows", async () => {
  const page = await site.visit({ javaScriptEnabled: false, lazy: true });
  assert.equal(await page.locator("pg-story img:visible").count(), FIGURES);
  const still = page.getByAltText("VACUUM accounts; So VACUUM removes nothing.");
  assert.ok((await still.boundingBox()).height > 200);
});

test("for GitHub, the Markdown has stills in place of the blocks", () => {
  runIn(project, ["npm", "run", "github"]);
  const post = readFileSync(join(project, "github", "README.md"), "utf8");
  const stills = [...post.matchAll(/^!\[.+\]\((.+)\)$/gm)].map(([, path]) => path);
  assert.equal(stills.length, FIGURES);
  assert.doesNotMatch(post, /```|<pg-story/);
  assert.match(readFileSync(join(project, "github", stills[0]), "utf8"), /^<svg .*alice/s);
});
