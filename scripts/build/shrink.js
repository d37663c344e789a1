// Makes compiled wasm smaller with Binaryen.

/** The standard library's ways to panic or give up, and the formatting that only those use. */
const PANICS = [
  /^core\b.*::panicking::/,
  /^<?(core|alloc)\b.*::(panic_\w+|\w+_(fail|failed|panic))(::h\w+)?$/,
  /^alloc\b.*::(capacity_overflow|handle_error|handle_alloc_error)(::h\w+)?$/,
  /^<.* as core\S*::fmt::Debug>::fmt\b/,
];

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

  // Every check stays, but a failed one traps at once. The code that words its message goes.
  for (const { func, path } of functions()) {
    if (PANICS.some((panic) => panic.test(path))) {
      // @ts-expect-error Binaryen declares this on a module, but defines it here.
      binaryen.Function.setBody(func, module.unreachable());
    }
  }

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
