import type { Explanation, StoreHandle, StoreKind } from "../wasm/compactify.js";
import { core, Owned } from "./core.js";
import { warnOfStrays } from "./options.js";

/** Far above what a block holds, so that the store words the usual refusal. */
const MOST_OFFSETS = 2 ** 20;

export interface StoreOptions {
  /** `maintenance_work_mem` in bytes, 64 MB by default. It sizes allocations, and is no limit. */
  budget?: number;
}

/** A set of dead TIDs. A method that refuses throws an `Error`, and changes nothing. */
export class TidStore {
  readonly #store: Owned<StoreHandle>;

  constructor(kind: StoreKind, options: StoreOptions = {}) {
    warnOfStrays("TidStore", options, { budget: true });
    this.#store = new Owned(new (core().StoreHandle)(kind, options.budget), "store");
  }

  /** Adds one block's dead offsets (1 to 291, in any order). Blocks must ascend. */
  addBlock(block: number, offsets: ArrayLike<number>): void {
    if (typeof block !== "number") {
      throw new Error(`Block must be a whole number, not of type ${typeof block}.`);
    }
    if (typeof offsets !== "object" || !Number.isInteger(offsets?.length) || offsets.length < 0) {
      throw new Error("The offsets must be an array of numbers.");
    }
    // The glue would trap on a length that it cannot allocate.
    if (offsets.length > MOST_OFFSETS) {
      throw new Error(`The list has ${offsets.length} offsets, which is far more than any block.`);
    }
    // The glue copies with `set`, which takes any array, so a copy here would be a second one.
    this.#store.handle.add_block(block, offsets as Float64Array);
  }

  /** Any block and offset may be asked for. */
  has(block: number, offset: number): boolean {
    return this.#store.handle.has(block, offset);
  }

  /** Answers each pair of a block and an offset with 0 or 1. Much faster than `has` in a loop. */
  hasMany(blocks: Uint32Array, offsets: Uint16Array): Uint8Array {
    if (!(blocks instanceof Uint32Array && offsets instanceof Uint16Array)) {
      throw new Error("hasMany takes a Uint32Array of blocks and a Uint16Array of offsets.");
    }
    return this.#store.handle.has_many(blocks, offsets);
  }

  /** The same lookup as `has`, step by step. */
  explain(block: number, offset: number): Explanation {
    return this.#store.handle.explain(block, offset);
  }

  /** What PostgreSQL 18 would report; for `packed`, all that it has allocated. */
  memoryBytes(): number {
    return this.#store.handle.memory_bytes();
  }

  /** Releases the store's memory now, without waiting for the garbage collector. */
  free(): void {
    this.#store.free();
  }
}
