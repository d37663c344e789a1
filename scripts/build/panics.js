// A light script only traps on a panic, and leaves it to the full one to say where and why. Stable
// Rust has no switch for that, so the code and the data that word a panic are taken out here.

const PANICKING = /^(core|std)\S*::(panicking::|\w+_fail(ed)?(_rt)?(::h\w+)?$)/;
/** Only a panic's message prints a value with `{:?}`. */
const DEBUGGING = /escape_debug_ext|::fmt::builders::|::range::Range<usize> as \S+::Debug>/;
const WORD = 4;
/** A `core::panic::Location`: where a path lies, its length, a line and a column. */
const LOCATION = 4 * WORD;
const SOURCE_PATH = /^[\w/.@+-]+\.rs\0$/;

/**
 * @param {import("binaryen").default.Module} module
 * @param {{ func: number, name: string }[]} functions
 * @param {any} binaryen whose types leave `Function` out
 */
export function stripPanics(module, functions, binaryen) {
  for (const { func, name } of functions) {
    if (PANICKING.test(name) || DEBUGGING.test(name)) {
      binaryen.Function.setBody(func, module.unreachable());
    }
  }
}

/**
 * A copy with zeros for each location and its path, which only those functions read.
 * @param {Uint8Array} wasm
 * @param {any} binaryen whose types leave data segments out
 */
export function withoutLocations(wasm, binaryen) {
  const module = binaryen.readBinary(wasm);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  module.dispose();
  const [constants, copy] = [Buffer.from(data), Buffer.from(wasm)];
  const start = copy.indexOf(constants);
  const blanked = copy.subarray(start, start + constants.length);
  for (let at = 0; at + LOCATION <= constants.length; at += WORD) {
    const [path, length] = [constants.readUInt32LE(at) - offset, constants.readUInt32LE(at + WORD)];
    const isWithin = path >= 0 && path + length < constants.length;
    if (isWithin && SOURCE_PATH.test(constants.toString("latin1", path, path + length + 1))) {
      blanked.fill(0, at, at + LOCATION).fill(0, path, path + length);
    }
  }
  return copy;
}
