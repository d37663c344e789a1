// Makes compiled wasm smaller with Binaryen.

/** Binaryen's rewriting would slow the loops in here by up to a third. */
const TIMED = /^<?compactify_engine\S*::(compact|store|bench|vacuum)::/;

/** Passes that leave the shape of a loop alone. */
const TIDYING = ["simplify-locals-nostructure", "vacuum", "coalesce-locals", "reorder-locals"];

/** @param {Uint8Array} wasm with the names of its functions */
export async function shrink(wasm) {
  // Imported late: set-up may only just have installed it.
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(wasm);
  const functions = () =>
    Array.from({ length: module.getNumFunctions() }, (_, index) => {
      const func = module.getFunctionByIndex(index);
      const { name, body } = binaryen.getFunctionInfo(func);
      // The path alone: a type argument may mention anything.
      return { func, body, path: name.split("::<")[0] ?? "" };
    }).filter(({ body }) => body);

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setDebugInfo(false);
  // Binaryen cannot see `#[inline(never)]`, which the timed loops rely on.
  binaryen.setOneCallerInlineMaxSize(0);
  module.runPasses(["duplicate-function-elimination", "inlining", "dce", "dae"]);
  for (const { func, path } of functions()) {
    if (TIMED.test(path)) module.runPassesOnFunction(func, TIDYING);
    else module.optimizeFunction(func);
  }
  module.runPasses([
    "duplicate-function-elimination",
    "remove-unused-module-elements",
    "memory-packing",
    "strip-producers",
    "strip-target-features",
  ]);
  return module.emitBinary();
}
