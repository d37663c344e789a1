// Turns crate/ and www/ into the package in dist/, and the static site in site/.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setUpPackages } from "../setup/packages.js";
import { setUpRust } from "../setup/rust.js";
import { output, root, stage } from "../shell.js";
import { bundleClassicScripts } from "./classic.js";
import { bundleCli } from "./cli.js";
import { readDeclarations, writeDeclarations } from "./declarations.js";
import { writeManifest } from "./manifest.js";
import { bundleModules } from "./modules.js";
import { writeNotices } from "./notices.js";
import { inlined } from "./pack.js";
import { bundlePlayground } from "./playground.js";
import { bundleRecorder } from "./recorder.js";
import { bundleRemark } from "./remark.js";
import { FULL_SCRIPT, SCRIPTS } from "./scripts.js";
import { copySite, SITE_SOURCES } from "./site.js";
import { unlessKept, unlessUpToDate } from "./stamp.js";
import { compileTool, targetFolder } from "./tools.js";
import { declareTypes } from "./types.js";
import { compileWasm } from "./wasm.js";

/**
 * The profile `quick` leaves out link-time optimisation and shrinking. The result does the same,
 * but is larger.
 * @param {import("./wasm.js").Profile} profile
 */
export async function build(profile = "release") {
  setUpPackages();
  setUpRust();
  const wasm = {
    inputs: [".cargo", "Cargo.lock", "Cargo.toml", "crate", "package-lock.json", "scripts"],
    outputs: ["www/wasm"],
    variant: `${profile} ${output("rustc", "--version")}`,
  };
  // So neither a change of profile nor a clone that shares the target folder compiles them again.
  const kept = join(targetFolder, "modules", profile);
  await unlessUpToDate("wasm", wasm, () => unlessKept(kept, wasm, () => buildWasm(profile)));
  const bundles = {
    inputs: [
      "LICENSE",
      "gallery",
      "package-lock.json",
      "package.json",
      "recordings/prunes",
      "scripts",
      "www",
      ...SITE_SOURCES,
    ],
    outputs: ["dist", "playground/dist", "site"],
    variant: "",
  };
  await unlessUpToDate("bundles", bundles, () => stage("Bundling dist/ and site/", bundle));
}

/** @param {import("./wasm.js").Profile} profile */
async function buildWasm(profile) {
  rmSync(join(root, "www", "wasm"), { recursive: true, force: true });
  await stage("Compiling the tool that writes the bindings", () => compileTool("bindgen"));
  for (const script of SCRIPTS) {
    await stage(`Compiling the WebAssembly of ${script.file}`, async () => {
      const declare = script === FULL_SCRIPT ? writeDeclarations : undefined;
      const wasm = await compileWasm(script, profile, declare);
      const source = inlined(wasm, profile === "quick" ? "gzip" : "xz");
      writeFileSync(join(root, script.folder, "inlined.ts"), source);
    });
  }
}

async function bundle() {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  const declarations = readDeclarations();
  await bundleClassicScripts();
  await bundleModules(declarations.figures.map(([tag]) => tag.replace("pg-", "")));
  declareTypes();
  await bundleRecorder();
  await bundleCli();
  await bundleRemark();
  await bundlePlayground();
  await writeManifest(declarations);
  writeNotices();
  copySite();
}
