import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build/all.js";
import { SCRIPTS } from "./build/scripts.js";
import { rustfmt } from "./rustfmt.js";
import { setUpBrowser } from "./setup/browser.js";
import { setUpFirefox } from "./setup/firefox.js";
import { setUpPostgres } from "./setup/postgres.js";
import { setUpRustLinters, setUpWasmTesting, TARGET } from "./setup/rust.js";
import { root, run, say } from "./shell.js";

/** @param {string} folder */
function runTestsIn(folder) {
  const files = readdirSync(join(root, folder)).filter((file) => file.endsWith(".test.js"));
  run(
    process.execPath,
    "--test",
    "--test-reporter=spec",
    ...files.map((file) => join(folder, file)),
  );
}

// Building checks the types of www/.
await build();
setUpRustLinters();
setUpWasmTesting();
const { driver } = setUpBrowser();
setUpFirefox();
setUpPostgres();

say("Linting");
rustfmt("--check");
const WASM = `--target=${TARGET}`;
for (const what of [
  ["--workspace", "--all-targets"],
  [WASM, "--all-targets", "--all-features"],
  ...SCRIPTS.map(({ features }) => [WASM, "--package=compactify-web", `--features=${features}`]),
]) {
  run("cargo", "clippy", "--quiet", ...what, "--", "--deny", "warnings");
}
run("npx", "biome", "check", "--error-on-warnings");
run("npx", "tsc", "--project", "scripts");

// Apart, because the figures turn on the model's feature `javascript`.
say("Testing the model");
const MODEL = ["compactify", "compactify-engine", "compactify-heap"];
run("cargo", "test", "--quiet", ...MODEL.map((name) => `--package=${name}`));

say("Testing the figures");
run("cargo", "test", "--quiet", "--package=compactify-kit", "--package=compactify-figures");

say("Testing the WebAssembly in a browser");
// wasm-pack builds in the profile `dev`, and then again in `test` if that differs.
process.env.CARGO_PROFILE_TEST_OPT_LEVEL = "0";
const headless = ["--headless", "--chrome", "--chromedriver", driver, "--mode", "no-install"];
run("wasm-pack", "test", ...headless, "crate");

say("Testing the package's API in Node");
runTestsIn("test/api");

say("Clicking through the built page");
runTestsIn("test/browser");
