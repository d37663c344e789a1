// A Firefox for the tests. It speaks WebDriver BiDi itself, and so needs no driver.

import { existsSync } from "node:fs";
import { fail, which } from "../shell.js";
import { downloaded, installBrowser } from "./download.js";

const DEBIAN_PACKAGE = "firefox-esr";

export function setUpFirefox() {
  if (!findFirefox()) installBrowser([DEBIAN_PACKAGE], ["firefox@stable"]);
  if (findFirefox()) return;
  fail(
    "The tests need Firefox. FIREFOX_BIN can name your own.",
    which("apt-get") ? `sudo apt-get install ${DEBIAN_PACKAGE}` : "brew install --cask firefox",
  );
}

export function findFirefox() {
  const mac = "/Applications/Firefox.app/Contents/MacOS/firefox";
  return (
    process.env.FIREFOX_BIN ??
    downloaded("firefox", "firefox.exe") ??
    which("firefox", DEBIAN_PACKAGE) ??
    [mac].find(existsSync)
  );
}
