import { setUpPackages } from "./setup/packages.js";
import { setUpRustLinters } from "./setup/rust.js";
import { run } from "./shell.js";

setUpPackages();
setUpRustLinters();
run("cargo", "fmt");
run("npx", "biome", "check", "--write");
