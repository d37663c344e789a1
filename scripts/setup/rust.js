// A Rust that can build for the browser, and the tools that go with it.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, output, prependPath, root, say, which } from "../shell.js";
import { cache } from "./cache.js";
import { tryConda } from "./conda.js";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const manifest = readFileSync(join(root, "Cargo.toml"), "utf8");

export function setUpRust() {
  setUpTarget();
  const oldest = manifest.match(/^rust-version = "(.+)"/m)?.[1] ?? "";
  const present = output("rustc", "--version")?.split(" ")[1] ?? "";
  if (present.localeCompare(oldest, "en", { numeric: true }) < 0) {
    fail(`Rust ${present} is too old: ${oldest} or later is needed.`, "rustup update stable");
  }
}

/** Only the tests need these two. */
export function setUpWasmTesting() {
  setUpWasmPack();
  setUpWasmBindgen();
}

export function setUpRustLinters() {
  if (output("cargo", "fmt", "--version") && output("cargo", "clippy", "--version")) return;
  say("Installing rustfmt and clippy");
  if (!attempt("rustup", "component", "add", "rustfmt", "clippy")) {
    fail("rustfmt or clippy is missing.", "rustup component add rustfmt clippy");
  }
}

function hasTarget() {
  const libraries = output("rustc", "--print", "target-libdir", "--target", TARGET);
  return libraries !== undefined && existsSync(libraries);
}

/** Prefers the user's own Rust. Where rustup cannot add the target, conda-forge has a whole one. */
function setUpTarget() {
  if (hasTarget()) return;
  const prefix = join(cache, "rust");
  if (!existsSync(join(prefix, "lib", "rustlib", TARGET))) {
    say(`Adding Rust's ${TARGET} target`);
    if (attempt("rustup", "target", "add", TARGET) && hasTarget()) return;
    tryConda(prefix, `rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`);
  }
  prependPath(join(prefix, "bin"));
  if (hasTarget()) return;
  if (which("rustup")) fail(`Rust's ${TARGET} target is missing.`, `rustup target add ${TARGET}`);
  fail("rustup is missing.", `curl -sSf https://sh.rustup.rs | sh -s -- -y --target ${TARGET}`);
}

function setUpWasmPack() {
  const isReady = () => which("wasm-pack") !== undefined;
  const prefix = join(cache, "wasm-pack");
  if (!isReady() && !existsSync(prefix)) tryConda(prefix, "wasm-pack");
  cargoInstall("wasm-pack", ["wasm-pack", "--locked"], isReady);
}

/** The tool and the library share an unstable format, so their versions must be equal. */
function setUpWasmBindgen() {
  const version = manifest.match(/^wasm-bindgen = "=(.+)"/m)?.[1] ?? "";
  cargoInstall(
    `wasm-bindgen-${version}`,
    ["wasm-bindgen-cli", "--version", version],
    () => output("wasm-bindgen", "--version")?.split(" ")[1] === version,
  );
}

/**
 * @param {string} name
 * @param {string[]} args for `cargo install`
 * @param {() => boolean} isReady
 */
function cargoInstall(name, args, isReady) {
  if (isReady()) return;
  const folder = join(cache, name);
  prependPath(join(folder, "bin"));
  if (isReady()) return;
  say(`Compiling ${name} into ${folder}. This takes a few minutes, once`);
  // Optimising these tools would take far longer than they ever run.
  if (!attempt("cargo", "install", "--quiet", "--debug", "--root", folder, ...args)) {
    fail(`${name} could not be installed.`, `cargo install ${args.join(" ")}`);
  }
}
