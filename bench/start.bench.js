// How soon the front page's first figure can be used, and what else has run by then.

import { launch } from "../test/browser/site.js";
import { printTable } from "./table.js";

const LOADS = 11;
const site = await launch();
console.log(`Chromium ${site.version}, 1280 × 900, ${LOADS} loads, each with an empty cache`);

const loads = [];
for (let load = 0; load < LOADS; load++) {
  const page = await site.visit({ url: "about:blank" });
  await page.addInitScript(() => {
    // A click can be answered in the task that follows the frame with the figure in it.
    window.usable = new Promise((resolve) => {
      const painted = () => setTimeout(() => resolve(performance.now()));
      addEventListener("ready", () => requestAnimationFrame(painted), { once: true });
    });
  });
  await page.goto(site.url);
  const usable = await page.evaluate(() => window.usable);
  await page.waitForTimeout(500);
  const { parsed, loaded } = await page.evaluate(() => {
    const [{ domInteractive, loadEventEnd }] = performance.getEntriesByType("navigation");
    return { parsed: domInteractive, loaded: loadEventEnd };
  });
  const started = await page.locator("canvas").count();
  loads.push({ usable, parsed, loaded, started, workers: page.workers().length });
  await site.leave();
}
await site.close();

const row = (title, name) => {
  const values = loads.map((load) => load[name]).sort((a, b) => a - b);
  return [title, ...[0, LOADS >> 1, LOADS - 1].map((at) => values[at].toFixed(0))];
};
printTable("From the start of the navigation", [
  ["", "least", "median", "most"],
  row("ms until the HTML is parsed", "parsed"),
  row("ms until the load event", "loaded"),
  row("ms until the first figure is usable (target 300)", "usable"),
  row("figures started, of 9", "started"),
  row("workers started", "workers"),
]);
