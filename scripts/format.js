import { rustfmt } from "./rustfmt.js";
import { setUpPackages } from "./setup/packages.js";
import { setUpRustLinters } from "./setup/rust.js";
import { run } from "./shell.js";

setUpPackages();
setUpRustLinters();
rustfmt();
run("npx", "biome", "check", "--write");
