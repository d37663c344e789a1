// The three experiments of <pg-compaction-map>, as a reader would run them. See docs/crossover.md.

import { launch } from "../test/browser/site.js";
import { printTables, runToEnd } from "./figures.js";

const site = await launch();
console.log(`Chromium ${site.version}`);

for (const attributes of [
  `disorder="100%"`,
  `disorder="0%"`,
  `experiment="rule"`,
  `experiment="rule" algorithm="copy-buffer" compare="pg14"`,
  `experiment="replay"`,
]) {
  const page = await site.visit({ body: `<pg-compaction-map ${attributes}></pg-compaction-map>` });
  await runToEnd(page, "Measure");
  await page
    .locator("details")
    .evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
  await page.locator("table").waitFor();
  await printTables(page, `${attributes}\n${await page.locator(".caption").innerText()}`);
  for (const text of await page.locator(".worst span").allInnerTexts()) console.log(text);
  await site.leave();
}
await site.close();
