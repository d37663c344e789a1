import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { LIGHT_SCRIPTS } from "./build/scripts.js";
import { rustfmt } from "./rustfmt.js";
import { setUpBrowser } from "./setup/browser.js";
import { setUpFirefox } from "./setup/firefox.js";
import { setUpPackages } from "./setup/packages.js";
import { setUpPostgres } from "./setup/postgres.js";
import { setUpRust, setUpRustLinters, setUpWasmTesting, TARGET } from "./setup/rust.js";
import { root, run, stage, startScript } from "./shell.js";

function lintRust() {
  rustfmt("--check");
  const wasm = `--target=${TARGET}`;
  for (const what of [
    ["--workspace", "--all-targets"],
    // By itself, the model lacks the feature `javascript` that the figures turn on.
    ["--package=compactify"],
    [wasm, "--all-targets", "--all-features"],
    ...LIGHT_SCRIPTS.map(({ features }) => [wasm, "-p", "compactify-web", "--features", features]),
  ]) {
    run("cargo", "clippy", "--quiet", ...what, "--", "--deny", "warnings");
  }
}

/** The build has checked the types of www/. */
function lintScripts() {
  run("npx", "biome", "check", "--error-on-warnings");
  run("npx", "tsc", "--project", "scripts");
}

/** @param {string} driver */
function testWasm(driver) {
  // wasm-pack builds in the profile `dev`, and then again in `test` if that differs.
  process.env.CARGO_PROFILE_TEST_OPT_LEVEL = "0";
  const headless = ["--headless", "--chrome", "--chromedriver", driver, "--mode", "no-install"];
  run("wasm-pack", "test", ...headless, "crate");
}

/** @param {string} folder */
function runTestsIn(folder) {
  const files = readdirSync(join(root, folder)).filter((file) => file.endsWith(".test.js"));
  const paths = files.map((file) => join(folder, file));
  // Node's default leaves one core idle, which on two cores doubles the time.
  const concurrency = `--test-concurrency=${availableParallelism()}`;
  run(process.execPath, "--test", concurrency, "--test-reporter=spec", ...paths);
}

setUpPackages();
setUpRust();
// Most of a release's build keeps only one core busy.
const built = startScript("scripts/build.js");
setUpRustLinters();
setUpWasmTesting();
const { driver } = setUpBrowser();
setUpFirefox();
setUpPostgres();

await stage("Linting the Rust", lintRust);
await stage("Testing the model and the figures", () => run("cargo", "test", "--quiet"));
await stage("Testing the WebAssembly in a browser", () => testWasm(driver));
await built();
await stage("Linting the scripts", lintScripts);
await stage("Testing the package's API in Node", () => runTestsIn("test/api"));
await stage("Clicking through the built page", () => runTestsIn("test/browser"));
