// Memory over a thousand rounds of delete, compact and reset, by the figure's own buttons.

import { launch } from "../test/browser/site.js";
import { printTable } from "./table.js";

/** Undo keeps the last 100 states, so memory has to rise until that history is full. */
const WARM_UP = 100;
const ROUNDS = 1000;
const SPY = `<script>
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => (window.core = await instantiate(...args));
</script>`;

const site = await launch();
const page = await site.visit({ body: `${SPY}<pg-heap-page page="fresh"></pg-heap-page>` });
const devtools = await page.context().newCDPSession(page);

function play(rounds) {
  return page.locator("pg-heap-page").evaluate(async (figure, rounds) => {
    const buttons = [...figure.shadowRoot.querySelectorAll("button")];
    const press = (name) => buttons.find((button) => button.textContent === name).click();
    for (let round = 0; round < rounds; round++) {
      press("20% at random");
      figure.step = "end";
      if (figure.step === 0) throw new Error("There was nothing to compact.");
      press("Reset");
      await new Promise(requestAnimationFrame);
    }
  }, rounds);
}

async function measure(rounds) {
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const wasm = await page.evaluate(() => window.core.exports.memory.buffer.byteLength);
  return [rounds, wasm >> 10, usedSize >> 10, nodes, jsEventListeners].map(String);
}

await play(WARM_UP);
const rows = [await measure(0)];
for (let done = 250; done <= ROUNDS; done += 250) {
  await play(250);
  rows.push(await measure(done));
}
printTable(`After ${WARM_UP} rounds to warm up, in Chromium ${site.version}`, [
  ["rounds", "WebAssembly kB", "JavaScript kB", "DOM nodes", "listeners"],
  ...rows,
]);
await site.close();
