// Loads the one WebAssembly instance that the API and all figures share.

import * as wasm from "../wasm/compactify.js";
import { unpackWasm } from "../wasm/inlined.js";

/** How much of a file's start a figure looks at, to say which of its bytes it needs. */
export const HEAD_BYTES = 8192;

let loading: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;

/** Readies the library. Call it before anything else; calling it again costs nothing. */
export function init(): Promise<void> {
  loading ??= load();
  return loading;
}

async function load(): Promise<void> {
  const module = await WebAssembly.compile(await unpackWasm());
  await wasm.default({ module_or_path: module });
  compiled = module;
}

export function compiledModule(): WebAssembly.Module {
  if (!compiled) throw new Error("compactify is not ready: call `await init()` first.");
  return compiled;
}

export function core(): typeof wasm {
  compiledModule();
  return wasm;
}

/** Something that lives in WebAssembly memory. */
export class Owned<Handle extends { free(): void }> {
  #handle: Handle | undefined;
  readonly #noun: string;

  constructor(handle: Handle, noun: string) {
    this.#handle = handle;
    this.#noun = noun;
  }

  get handle(): Handle {
    if (!this.#handle) throw new Error(`This ${this.#noun} has been freed.`);
    return this.#handle;
  }

  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }
}
