// Turns the crate and www/ into dist/.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { setUpPackages } from "../setup/packages.js";
import { setUpRust } from "../setup/rust.js";
import { root, say } from "../shell.js";
import { bundle } from "./bundle.js";
import { declareTypes } from "./types.js";
import { buildWasm } from "./wasm.js";

export async function build() {
  setUpPackages();
  setUpRust();
  say("Compiling the Rust core to WebAssembly");
  await buildWasm();
  say("Bundling dist/");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundle();
  declareTypes();
}
