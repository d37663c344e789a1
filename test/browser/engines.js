// Firefox and Chromium behind one interface. Playwright drives only its own build of Firefox, so
// this uses Puppeteer, which reaches an installed one through WebDriver BiDi.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import puppeteer from "puppeteer-core";
import { findBrowser } from "../../scripts/setup/browser.js";
import { findFirefox } from "../../scripts/setup/firefox.js";

/** Generous, because it only matters on a busy machine or for a test that fails anyway. */
const timeout = 45_000;

const ENGINES = {
  Firefox: () => ({ browser: "firefox", executablePath: findFirefox() }),
  Chromium: () => ({
    executablePath: findBrowser(),
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  }),
};

/**
 * Declares the same tests for each engine. They get `visit(url)`, which opens a tab. A test fails
 * if its tabs log an error, break their content security policy, or miss a file.
 */
export function inEachEngine(declareTests) {
  for (const [name, options] of Object.entries(ENGINES)) {
    describe(name, () => {
      const [faults, pages] = [[], []];
      let browser;

      before(async () => {
        browser = await puppeteer.launch({ ...options(), timeout });
      });
      after(() => browser?.close());
      beforeEach(() => faults.splice(0));
      afterEach(async () => {
        for (const page of pages.splice(0)) await page.close();
        assert.deepEqual(faults, []);
      });

      declareTests(async (url) => {
        const page = await browser.newPage();
        pages.push(page);
        const requests = await watch(page, faults);
        await page.setViewport({ width: 1280, height: 720 });
        await page.goto(url);
        return { page, requests };
      });
    });
  }
}

/** Adds what goes wrong to `faults`, and returns the growing list of requests. */
async function watch(page, faults) {
  const requests = [];
  page.setDefaultTimeout(timeout);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url())) requests.push(request.url());
  });
  page.on("response", (response) => {
    if (response.status() >= 400) faults.push(`${response.status()}: ${response.url()}`);
  });
  await page.evaluateOnNewDocument(() => {
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
      console.error(`${violatedDirective} forbids ${blockedURI}`),
    );
  });
  return requests;
}

/** One figure on a page, worked with the real mouse and keyboard. */
export class Figure {
  #host;

  constructor(host) {
    this.#host = host;
  }

  /** Scrolls to the figure, which starts it. */
  static async on(page, selector) {
    const host = await page.waitForSelector(selector);
    await host.evaluate((element) => element.scrollIntoView());
    const figure = new Figure(host);
    await figure.part(".figure");
    return figure;
  }

  /** Waits for a visible part whose label, or else text, matches. */
  async part(selector, pattern = /(?:)/) {
    const find = (host, selector, source) =>
      [...host.shadowRoot.querySelectorAll(selector)].find(
        (part) =>
          part.checkVisibility() &&
          new RegExp(source).test(part.getAttribute("aria-label") ?? part.textContent.trim()),
      );
    try {
      const { frame } = this.#host;
      return await frame.waitForFunction(find, {}, this.#host, selector, pattern.source);
    } catch (error) {
      const texts = await this.#host.$$eval(`>>> ${selector}`, (all) =>
        all.map((p) => p.textContent),
      );
      assert.fail(`${pattern} is not in ${JSON.stringify(texts)}: ${error.message}`);
    }
  }

  says(pattern) {
    return this.part(".caption", pattern);
  }

  async press(pattern) {
    await (await this.part("button, summary", pattern)).click();
  }

  async choose(pattern, value) {
    await (await this.part("select", pattern)).select(value);
  }

  async finish() {
    await (await this.part("input", /^Timeline$/)).press("End");
  }

  async counter(name) {
    const term = await this.part(".counters dt", new RegExp(`^${name}$`));
    const value = await term.evaluate((dt) => dt.nextElementSibling.textContent);
    return Number(value.replaceAll(",", ""));
  }

  /** The value of one of the element's properties. */
  get(name) {
    return this.#host.evaluate((element, name) => element[name], name);
  }

  /** Waits until a property has this value. */
  async reaches(name, value) {
    const has = (element, name, value) => element[name] === value;
    try {
      await this.#host.frame.waitForFunction(has, {}, this.#host, name, value);
    } catch (error) {
      assert.fail(`${name} is ${await this.get(name)}, not ${value}: ${error.message}`);
    }
  }

  /** Waits until the picture differs from these `pixels()`. */
  async repaints(pixels) {
    const differs = (canvas, pixels) => canvas.toDataURL() !== pixels;
    await this.#host.frame.waitForFunction(differs, {}, await this.part("canvas"), pixels);
  }

  /** Calls one of the element's methods. */
  call(name, ...args) {
    return this.#host.evaluate((element, name, args) => element[name](...args), name, args);
  }

  async pixels() {
    return (await this.part("canvas")).evaluate((canvas) => canvas.toDataURL());
  }
}
