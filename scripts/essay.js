// npm run essay: records the essay's stories, and measures the times that the site opens on. It
// writes both into the pages, so that they work from the disk too, and exports the README's film.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build/all.js";
import { setUpBrowser } from "./setup/browser.js";
import { root, say } from "./shell.js";

const PAGES = ["index.html", "workbench.html"];
/** Each element that has `times`, as it is measured. */
const TIMED = {
  "pg-heap-page": 'algorithm="sort" compare="copy-buffer" clock',
  "pg-compaction-map": "",
  "pg-store-race": "",
};

const MAIN_JOB = `<pg-heap-page algorithm="copy-buffer" counters="bytes-moved bytes-freed"
  controls="choice caption counters" theme="light"></pg-heap-page>`;

await build();
setUpBrowser();
// Variables, so that `tsc` does not follow the imports into the build's output and the tests.
const [recorder, browser] = ["../dist/record.js", "../test/browser/site.js"];
const { record } = await import(recorder);
const site = await (await import(browser)).launch();

/** @type {Record<string, string>} */
const times = {};
for (const [tag, attributes] of Object.entries(TIMED)) {
  say(`Measuring <${tag}>`);
  const page = await site.visit({ body: `<${tag} presenter ${attributes}></${tag}>` });
  const figure = page.locator(tag);
  await page.keyboard.press("PageDown");
  while (!times[tag]) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const code = await figure.evaluate((/** @type {any} */ element) => element.embedCode());
    times[tag] = code.match(/times=".*?" timed-on=".*?"/)?.[0];
  }
  await site.leave();
}

say("Exporting docs/main-job.gif");
const film = await (await site.visit({ body: MAIN_JOB }))
  .locator("pg-heap-page")
  .evaluate(async (/** @type {any} */ figure) => [
    ...new Uint8Array(await (await figure.export("gif")).arrayBuffer()),
  ]);
writeFileSync(join(root, "docs", "main-job.gif"), Buffer.from(film));
await site.close();

for (const page of PAGES) {
  let html = readFileSync(join(root, page), "utf8");
  html = html.replace(
    /(<(pg-[a-z-]+)[^<>]*?)times=".*?" timed-on=".*?"/g,
    (_, start, tag) => start + times[tag],
  );
  for (const [whole, start, path = ""] of html.matchAll(/(data-sql="(.+?)">)[^<]*/g)) {
    const story = await record(readFileSync(join(root, path), "utf8"));
    html = html.replace(whole, () => start + story.trim());
  }
  writeFileSync(join(root, page), html);
}
