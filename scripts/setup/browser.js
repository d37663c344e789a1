// A Chromium for the tests, and the driver through which wasm-pack reaches it.

import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt, fail, say, which } from "../shell.js";
import { cache } from "./cache.js";

const DEBIAN_PACKAGES = ["chromium", "chromium-driver"];
const downloads = join(cache, "browser");

/** @returns {{ browser: string, driver: string }} their paths */
export function setUpBrowser() {
  const pair = findPair() ?? install();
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

function install() {
  if (which("apt-get") && process.getuid?.() === 0) {
    say("Installing Chromium and its driver with apt-get");
    attempt("apt-get", "update", "-qq");
    attempt("apt-get", "install", "-qq", "-y", ...DEBIAN_PACKAGES);
  } else {
    say(`Downloading Chrome for Testing and its driver into ${downloads}`);
    for (const name of ["chrome@stable", "chromedriver@stable"]) {
      attempt("npx", "--yes", "@puppeteer/browsers@2", "install", name, "--path", downloads);
    }
  }
  return findPair();
}

/** @param {string[]} names */
function downloaded(...names) {
  if (!existsSync(downloads)) return undefined;
  const file = readdirSync(downloads, { recursive: true, withFileTypes: true }).find(
    (entry) => entry.isFile() && names.includes(basename(entry.name)),
  );
  return file && join(file.parentPath, file.name);
}
