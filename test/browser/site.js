// The built site in a real Chromium, for tests and benchmarks.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { serve } from "../../scripts/server.js";
import { findBrowser } from "../../scripts/setup/browser.js";

export async function launch(routes) {
  const server = await serve(0, routes);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const faults = [];

  /**
   * Opens the front page, or a page of just `body`, and starts every figure unless it is `lazy`.
   * No request may leave `home`, and none may fail unless the page `lacksFiles`.
   */
  async function visit({
    body,
    url = server.url,
    home = server.url,
    lazy,
    lacksFiles,
    ...options
  } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const isExpected = lacksFiles && message.text().includes("ERR_FILE_NOT_FOUND");
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(home)) {
        faults.push(`A request left the site: ${request.url()}`);
      }
    });
    if (body) {
      const head = `<!doctype html><link rel="icon" href="data:,"><script defer src="dist/compactify.js"></script>`;
      await page.route(server.url, (route) =>
        route.fulfill({ contentType: "text/html", body: head + body }),
      );
    }
    await page.addInitScript(() => {
      window.ready = new Set();
      addEventListener("ready", (event) => window.ready.add(event.target));
    });
    await page.goto(url);
    if (!lazy) {
      await page.evaluate(() =>
        Promise.all([...document.querySelectorAll("*")].map((element) => element.whenReady?.())),
      );
    }
    return page;
  }

  /** Closes what was visited, and fails if any of it logged an error. */
  async function leave() {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { url: server.url, version: browser.version(), visit, leave, close };
}
