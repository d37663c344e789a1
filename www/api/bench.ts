import type { Algorithm } from "../wasm/compactify.js";
import { core } from "./core.js";

/**
 * Mean nanoseconds of one untraced `PageRepairFragmentation`, over `rounds` of them.
 * `pages` is a pool of whole pages, already pruned; restoring them is left out of the time.
 */
export function timeCompaction(pages: Uint8Array, algorithm: Algorithm, rounds: number): number {
  return core().time_compaction(pages, algorithm, rounds);
}
