// Turns the crate and www/ into the package in dist/, and the static site in site/.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { setUpPackages } from "../setup/packages.js";
import { setUpRust } from "../setup/rust.js";
import { root, say } from "../shell.js";
import { bundle } from "./bundle.js";
import { bundleCli } from "./cli.js";
import { writeEntries } from "./entries.js";
import { writeManifest } from "./manifest.js";
import { writeNotices } from "./notices.js";
import { bundleRecorder } from "./recorder.js";
import { copySite } from "./site.js";
import { declareTypes } from "./types.js";
import { buildWasm } from "./wasm.js";

export async function build() {
  setUpPackages();
  setUpRust();
  say("Compiling the Rust core to WebAssembly");
  await buildWasm();
  say("Bundling dist/ and site/");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundle();
  writeEntries();
  declareTypes();
  await bundleRecorder();
  await bundleCli();
  await writeManifest();
  writeNotices();
  copySite();
}
