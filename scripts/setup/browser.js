// A Chromium for the tests, and the driver through which wasm-pack reaches it.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, which } from "../shell.js";
import { cache } from "./cache.js";
import { downloaded, installBrowser } from "./download.js";

const DEBIAN_PACKAGES = ["chromium", "chromium-driver"];

/** @returns {{ browser: string, driver: string }} their paths */
export function setUpBrowser() {
  if (!findPair()) installBrowser(DEBIAN_PACKAGES, ["chrome@stable", "chromedriver@stable"]);
  const pair = findPair();
  if (!pair) {
    fail(
      "The tests need Chromium or Chrome, and chromedriver. CHROME_BIN and CHROMEDRIVER can name your own.",
      which("apt-get")
        ? `sudo apt-get install ${DEBIAN_PACKAGES.join(" ")}`
        : "brew install --cask google-chrome chromedriver",
    );
  }
  const settings = join(cache, "webdriver.json");
  mkdirSync(cache, { recursive: true });
  const args = ["--disable-background-networking"];
  writeFileSync(settings, JSON.stringify({ "goog:chromeOptions": { binary: pair.browser, args } }));
  process.env.WASM_BINDGEN_TEST_WEBDRIVER_JSON = settings;
  process.env.CHROME_BIN = pair.browser;
  return pair;
}

export function findBrowser() {
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return (
    process.env.CHROME_BIN ??
    downloaded("chrome", "chrome.exe", "Google Chrome for Testing") ??
    which("chromium", "chromium-browser", "google-chrome", "chrome") ??
    [mac].find(existsSync)
  );
}

function findPair() {
  const browser = findBrowser();
  const driver =
    process.env.CHROMEDRIVER ??
    downloaded("chromedriver", "chromedriver.exe") ??
    which("chromedriver");
  return browser && driver ? { browser, driver } : undefined;
}
