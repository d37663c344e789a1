// Runs the crate's race in Node, from a build that has the peers too, and prints its tables.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compileWasm } from "../scripts/build/wasm.js";
import { setUpRust } from "../scripts/setup/rust.js";
import { root } from "../scripts/shell.js";
import { NativeStores } from "./stores-native.js";
import { printTable } from "./table.js";

const folder = join(root, "target", "peers");
setUpRust();
const module = await compileWasm({ features: "full,peers", folder, isTimed: true }, "release");
const wasm = await import(pathToFileURL(join(folder, "compactify.js")));
const { memory } = wasm.initSync({
  module: readFileSync(module),
});

export const STORES = wasm.store_kinds();
export const presetWorkload = wasm.preset_workload;
export const peakMegabytes = () => memory.buffer.byteLength / 1e6;

/** One row of figures for each rival, and another for each that has batches. */
export async function race(options, native) {
  const handle = new wasm.RaceHandle(options);
  const kinds = native && NativeStores.canLoad(options.workload) ? ["intset", "tidstore"] : [];
  const nativeRounds = kinds.map(() => []);
  let pieces = 0;
  for (let progress = { share: 0 }; progress.share < 1; ) {
    const before = progress.activity;
    progress = handle.step();
    // A round has two pieces of lookups. The server takes its turn before the second.
    const newPiece = progress.activity !== before && progress.activity.startsWith("Generating");
    if (newPiece && ++pieces % 2 === 0) {
      for (const [i, kind] of kinds.entries()) {
        nativeRounds[i].push(await native.round(kind, options.workload));
      }
    }
  }
  const rows = handle.standings().flatMap(rowsOf);
  handle.free();
  return [...rows, ...kinds.map((kind, i) => nativeRow(kind, nativeRounds[i]))];
}

function rowsOf({ name, memoryBytes, buildMs, timings }) {
  const row = (batched) => {
    const [ordered, shuffled] = timings.filter((timing) => timing.batched === batched);
    return {
      name: batched ? `${name}, batched` : name,
      bytes: memoryBytes,
      build: buildMs,
      ordered: ordered.ns,
      shuffled: shuffled.ns,
      totals: [ordered, shuffled],
    };
  };
  return [...new Set(timings.map((timing) => timing.batched))].map(row);
}

function nativeRow(kind, rounds) {
  const spread = (field) => {
    const sorted = rounds.map((round) => round[field]).sort((a, b) => a - b);
    const at = (share) => sorted[Math.round(share * (sorted.length - 1))];
    return { low: at(0.25), median: at(0.5), high: at(0.75) };
  };
  return {
    name: `native ${kind}`,
    bytes: rounds[0].bytes,
    build: spread("build_ms"),
    ordered: spread("ordered_ns"),
    shuffled: spread("shuffled_ns"),
  };
}

export const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

/** A median, and half the distance between the quartiles as a share of it. */
export const withSpread = ({ low, median, high }) =>
  `${figure(median)} ±${Math.round((50 * (high - low)) / median)}%`;

/** Prints Markdown. The first row is the heading. */
export function printRace(title, rows) {
  printTable(title, [
    ["Store", "MB", "Build ms", "Ordered ns", "Shuffled ns"],
    ...rows.map(({ name, bytes, build, ordered, shuffled }) => [
      name,
      figure(bytes / 1e6),
      ...[build, ordered, shuffled].map(withSpread),
    ]),
  ]);
}
