// Makes compiled wasm smaller with Binaryen, whose rewriting would slow the timed loops by up to a
// third. So it spares the engine, which holds them all.

import { stripPanics, withoutLocations } from "./panics.js";

/** The name of a function of the engine. */
const ENGINE = /^<?compactify_engine/;

/** Passes that leave the shape of a loop alone. */
const TIDYING = ["simplify-locals-nostructure", "vacuum", "coalesce-locals", "reorder-locals"];
/** Each finds more in what the one before has left. */
const ROUNDS = 2;
const ANY_SIZE = 2 ** 31 - 1;

/**
 * @param {Uint8Array} wasm with the names of its functions
 * @param {boolean} isTimed
 */
export async function shrink(wasm, isTimed) {
  // Imported late: set-up may only just have installed it.
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(isTimed ? wasm : withoutLocations(wasm, binaryen));
  const functions = () =>
    Array.from({ length: module.getNumFunctions() }, (_, index) => {
      const func = module.getFunctionByIndex(index);
      return { func, ...binaryen.getFunctionInfo(func) };
    }).filter(({ body }) => body);

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setDebugInfo(false);
  // Binaryen cannot see `#[inline(never)]`, which the timed loops rely on.
  binaryen.setOneCallerInlineMaxSize(isTimed ? 0 : ANY_SIZE);
  // The lowest bytes are the far end of the stack.
  binaryen.setLowMemoryUnused(true);
  // Only the build asks for these, and has done so by now.
  module.removeExport("declarations");

  if (isTimed) {
    if (!functions().some(({ name }) => ENGINE.test(name))) {
      throw new Error(`No function's name matches ${ENGINE}, so the timed loops cannot be spared.`);
    }
    for (let round = 0; round < ROUNDS; round++) {
      module.runPasses(["duplicate-function-elimination", "inlining", "dce", "dae"]);
      for (const { func, name } of functions()) {
        if (ENGINE.test(name)) module.runPassesOnFunction(func, TIDYING);
        else module.optimizeFunction(func);
      }
    }
  } else {
    stripPanics(module, functions(), binaryen);
    for (let round = 0; round < ROUNDS; round++) module.optimize();
  }
  module.runPasses([
    "duplicate-function-elimination",
    "remove-unused-module-elements",
    "memory-packing",
    // Functions that are alike then lie together, and pack better.
    "reorder-functions-by-name",
    "strip-producers",
    "strip-target-features",
  ]);
  return module.emitBinary();
}
