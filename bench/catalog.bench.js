// Both paths through a pg_class of a million rows, as <pg-catalog-scan> times them in its worker.

import { launch } from "../test/browser/site.js";

const RUNS = 5;
const site = await launch();
console.log(`Chromium ${site.version}; each run is a new worker, and the median of its rounds`);

const page = await site.visit({ body: `<pg-catalog-scan question="time"></pg-catalog-scan>` });
const rows = [];
for (let run = 0; run < RUNS; run++) {
  await page.getByRole("button", { name: "Measure" }).click();
  await page.getByRole("button", { name: "Cancel" }).waitFor({ state: "detached", timeout: 0 });
  const caption = await page.locator(".caption").textContent();
  const [layered, direct] = caption.match(/[\d.]+(?= ns)/g).map(Number);
  rows.push({
    "layered, ns a row": layered,
    "direct, ns a row": direct,
    ratio: Number((layered / direct).toFixed(2)),
  });
}
console.table(rows);
await site.close();
