// How long the figures take over large inputs, and how much memory their workers use.

import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HeapPage, init } from "compactify";
import { launch } from "../test/browser/site.js";
import { runToEnd, timeWorker } from "./figures.js";

const SEGMENT_BLOCKS = 131_072;
const site = await launch();
const rows = {};
console.log(`Chromium ${site.version}`);

/** Makes each worker tell the size of its WebAssembly memory along with each report. */
async function visit(body) {
  const page = await site.visit({ body });
  await page.evaluate(() => {
    const spy = `const { Instance } = WebAssembly, post = postMessage; let memory;
      WebAssembly.Instance = function (...args) {
        const instance = new Instance(...args);
        memory = instance.exports.memory;
        return instance;
      };
      postMessage = (message) => post({ ...message, bytes: memory.buffer.byteLength });`;
    const { Worker, URL } = window;
    const urlOf = URL.createObjectURL;
    URL.createObjectURL = (blob) => urlOf(new Blob([spy, blob], { type: blob.type }));
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) =>
          Object.assign(window, { bytes: data.bytes }),
        );
      }
    };
  });
  return page;
}

async function record(name, page, figures) {
  rows[name] = {
    ...figures,
    "worker MB": Math.round((await page.evaluate(() => window.bytes)) / 1e6),
  };
  await site.leave();
}

for (const deletes of ["every 1", "random 10%"]) {
  const page = await visit(
    `<pg-vacuum question="memory" rows="1000000000" memory="64MB" delete="${deletes}"></pg-vacuum>`,
  );
  await record(`memory for a billion rows, ${deletes}`, page, {
    seconds: await runToEnd(page, "Work it out"),
  });
}

// With FULL=1 also the mail's test 1 with every lookup, which takes about a quarter of an hour.
for (const attribute of process.env.FULL ? ["", "full"] : [""]) {
  const page = await visit(`<pg-store-race ${attribute}></pg-store-race>`);
  await record(`the ${attribute || "default"} race`, page, {
    seconds: await runToEnd(page, "Race"),
  });
}

await init();
const folder = mkdtempSync(join(tmpdir(), "compactify-"));
try {
  const path = join(folder, "16384");
  const recipe = { tupleSize: 60, maxTupleSize: 188, deleted: 0.2, disorder: 0.5 };
  const pages = Buffer.concat(
    Array.from({ length: 256 }, (_, seed) => HeapPage.generate({ ...recipe, seed }).bytes()),
  );
  const file = openSync(path, "w");
  for (let block = 0; block < SEGMENT_BLOCKS; block += 256) writeSync(file, pages);
  closeSync(file);

  const page = await visit("<pg-heap-page></pg-heap-page>");
  await page.getByText("Open your own page").click();
  let firstPage;
  const seconds = await timeWorker(page, async () => {
    const start = performance.now();
    await page.getByLabel("Open a file").setInputFiles(path);
    await page.getByText("Opened block 0").waitFor();
    firstPage = Math.round(performance.now() - start);
  });
  await record("the report on a 1 GB segment", page, { seconds, "first page, ms": firstPage });
} finally {
  rmSync(folder, { recursive: true });
}

console.table(rows);
await site.close();
