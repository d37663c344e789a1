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
  // The new tab's own start should not count.
  await page.waitForTimeout(1000);
  await page.goto(site.url);
  const usable = await page.evaluate(() => window.usable);
  await page.waitForTimeout(500);
  const [text, loaded] = await page.evaluate(() => [
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].loadEventEnd,
  ]);
  const started = await page.locator("canvas").count();
  loads.push({ usable, text, wait: usable - loaded, started, workers: page.workers().length });
  await site.leave();
}
await site.close();

const row = (title, name) => {
  const values = loads.map((load) => load[name]).sort((a, b) => a - b);
  return [title, ...[0, LOADS >> 1, LOADS - 1].map((at) => values[at].toFixed(0))];
};
printTable("The target is 300 ms", [
  ["", "least", "median", "most"],
  row("ms from the navigation to the first text", "text"),
  row("ms from the navigation to a usable figure", "usable"),
  row("ms from the load event to a usable figure", "wait"),
  row("figures started, of 9", "started"),
  row("workers started", "workers"),
]);
