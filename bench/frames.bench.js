// The script time of each frame while two algorithms play side by side on 291 tuples,
// and the work that a figure does while nothing happens.

import { launch } from "../test/browser/site.js";

const IDLE_MS = 3000;
const site = await launch();
console.log(`Chromium ${site.version}, 1280 × 900 at twice the density`);

const rows = {};
for (const [left, right] of [
  ["sort", "copy-buffer"],
  ["pg14", "sort"],
]) {
  const body = `<pg-heap-page page="291-tuples" algorithm="${left}" compare="${right}"></pg-heap-page>`;
  const page = await site.visit({ body, deviceScaleFactor: 2 });
  // All of a frame's script runs in its animation frame callback.
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    window.frameTimes = [];
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        const start = performance.now();
        callback(now);
        window.frameTimes.push(performance.now() - start);
      });
  });
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForTimeout(10_000);
  await page.getByRole("table").waitFor();
  const times = (await page.evaluate(() => window.frameTimes)).sort((a, b) => a - b);
  const percentile = (share) => Number(times[Math.floor(share * (times.length - 1))].toFixed(1));

  // The closing table has its algorithms timed, which is not idling.
  await page.getByText("measured in this browser").waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const scriptMs = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ScriptDuration").value;
  };
  const before = await scriptMs();
  await new Promise((resolve) => setTimeout(resolve, IDLE_MS));

  rows[`${left} against ${right}`] = {
    frames: times.length,
    "median ms": percentile(0.5),
    "95th percentile ms": percentile(0.95),
    [`script ms in ${IDLE_MS / 1000} s idle`]: Number(((await scriptMs()) - before).toFixed(2)),
  };
  await site.leave();
}
console.table(rows);
await site.close();
