// How soon the essay's first figure can be used: on the light script, on the full one, and on the
// light one with gzip in place of xz.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundleClassicScript } from "../scripts/build/classic.js";
import { inlined } from "../scripts/build/pack.js";
import { FULL_SCRIPT, LIGHT_SCRIPTS } from "../scripts/build/scripts.js";
import { SITE_FILES } from "../scripts/build/site.js";
import { TYPES } from "../scripts/server.js";
import { root } from "../scripts/shell.js";
import { launch } from "../test/browser/site.js";
import { printTable } from "./table.js";

const LOADS = 15;
const LINKS = { "10 Mbit/s": 10e6 / 8, "no limit": -1 };
const light = LIGHT_SCRIPTS.find(({ figure }) => figure === "heap-page");

async function repackedWithGzip() {
  const contents = inlined(join(root, light.folder, "compactify_bg.wasm"), "gzip");
  const setup = ({ onLoad }) =>
    onLoad({ filter: /inlined\.ts$/ }, () => ({ contents, loader: "ts" }));
  const built = await bundleClassicScript(light, {
    write: false,
    plugins: [{ name: "gzip", setup }],
  });
  return built.outputFiles[0].contents;
}

const site = Object.fromEntries(SITE_FILES.map((file) => [file, readFileSync(join(root, file))]));
const essayOn = (file) => `${site["index.html"]}`.replace(`dist/${light.file}`, `dist/${file}`);
/** Each is a whole site, and the script that its essay starts on. */
const RIVALS = {
  full: [{ ...site, "index.html": essayOn(FULL_SCRIPT.file) }, FULL_SCRIPT.file],
  light: [site, light.file],
  "light-gzip": [{ ...site, [`dist/${light.file}`]: await repackedWithGzip() }, light.file],
};

// Like a static host, it sends everything gzipped.
const bodies = new Map(
  Object.entries(RIVALS).flatMap(([name, [files]]) =>
    Object.entries(files).map(([file, bytes]) => [`/${name}/${file}`, gzipSync(bytes)]),
  ),
);
const server = createServer(({ url }, response) => {
  const headers = { "content-type": TYPES[extname(url)], "content-encoding": "gzip" };
  response.writeHead(200, headers).end(bodies.get(url));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const home = `http://127.0.0.1:${server.address().port}/`;
const browser = await launch();

async function msUntilUsable(rival, downloadThroughput) {
  const page = await browser.visit({ url: "about:blank", home });
  const devtools = await page.context().newCDPSession(page);
  const link = { offline: false, latency: 0, downloadThroughput, uploadThroughput: -1 };
  await devtools.send("Network.emulateNetworkConditions", link);
  await page.addInitScript(() => {
    // A click can be answered in the task that follows the frame with the figure in it.
    window.usable = new Promise((resolve) => {
      const painted = () => setTimeout(() => resolve(performance.now()));
      addEventListener("ready", () => requestAnimationFrame(painted), { once: true });
    });
  });
  // The new tab's own start should not count.
  await page.waitForTimeout(700);
  await page.goto(`${home}${rival}/index.html`);
  const usable = await page.evaluate(() => window.usable);
  await browser.leave();
  return usable;
}

console.log(`Chromium ${browser.version}, 1280 × 900, ${LOADS} loads each, with an empty cache`);
for (const [name, throughput] of Object.entries(LINKS)) {
  const times = Object.fromEntries(Object.keys(RIVALS).map((rival) => [rival, []]));
  for (let load = 0; load < LOADS; load++) {
    for (const rival of Object.keys(RIVALS))
      times[rival].push(await msUntilUsable(rival, throughput));
  }
  const quartiles = (rival) => {
    const sorted = times[rival].toSorted((a, b) => a - b);
    return [1, 2, 3].map((quarter) => sorted[Math.floor((quarter * LOADS) / 4)]);
  };
  printTable(`Milliseconds from the navigation to a usable figure, at ${name}`, [
    ["script", "kB gzipped", "first quartile", "median", "third quartile", "÷ full"],
    ...Object.entries(RIVALS).map(([rival, [, script]]) => [
      rival,
      (bodies.get(`/${rival}/dist/${script}`).length / 1000).toFixed(0),
      ...quartiles(rival).map((ms) => ms.toFixed(0)),
      (quartiles(rival)[1] / quartiles("full")[1]).toFixed(2),
    ]),
  ]);
}
await browser.close();
server.close();
