// Loads the one WebAssembly instance that the API and all figures share.

import * as wasm from "../wasm/compactify.js";
import { unpackWasm } from "../wasm/inlined.js";

/** How much of a file's start a figure looks at, to say which of its bytes it needs. */
export const HEAD_BYTES = 8192;

export interface Core {
  bindings: typeof wasm;
  /** With these two, a worker gets an instance of its own. */
  module: WebAssembly.Module;
  workerSource: string;
}

/** The bundled text of www/worker/main.ts, put in by the build. */
declare const WORKER_SOURCE: string;

let loading: Promise<void> | undefined;
let current: Core | undefined;

/** Readies the library. Call it before anything else; calling it again costs nothing. */
export function init(): Promise<void> {
  loading ??= load();
  return loading;
}

async function load(): Promise<void> {
  const module = await WebAssembly.compile(await unpackWasm());
  await wasm.default({ module_or_path: module });
  current = { bindings: wasm, module, workerSource: WORKER_SOURCE };
}

export function currentCore(): Core {
  if (!current) throw new Error("compactify is not ready: call `await init()` first.");
  return current;
}

export function switchCore(other: Core): void {
  current = other;
}

export function core(): typeof wasm {
  return currentCore().bindings;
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
