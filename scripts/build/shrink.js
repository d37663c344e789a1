// Makes compiled wasm smaller with Binaryen.

/** The standard library's ways to panic or to give up on an allocation. None of them returns. */
const PANICS = [
  /^core\b.*::panicking::/,
  /^<?(core|alloc)\b.*::(panic_\w+|\w+_(fail|failed|panic))(::h\w+)?$/,
  /^alloc\b.*::(capacity_overflow|handle_error|handle_alloc_error)(::h\w+)?$/,
];

/** @param {Uint8Array} wasm with the names of its functions */
export async function shrink(wasm) {
  // Imported late: set-up may only just have installed it.
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(wasm);
  // Every check stays, but a failed one traps at once. The code that words its message goes.
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    // The path alone: a type argument may mention anything.
    const [path = ""] = binaryen.getFunctionInfo(func).name.split("::<");
    if (PANICS.some((panic) => panic.test(path))) {
      binaryen.Function.setBody(func, module.unreachable());
    }
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Binaryen cannot see `#[inline(never)]`, which the timed loops rely on.
  binaryen.setOneCallerInlineMaxSize(0);
  binaryen.setDebugInfo(false);
  module.optimize();
  module.runPasses(["strip-producers", "strip-target-features"]);
  return module.emitBinary();
}
