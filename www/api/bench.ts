import type { Algorithm, AlgorithmCheck, Timing } from "../wasm/compactify.js";
import { core } from "./core.js";
import { HeapPage, type OwnAlgorithm } from "./heap-page.js";
import { refuseStrays } from "./options.js";

export interface TimingOptions {
  /** All of them by default. */
  algorithms?: readonly Algorithm[];
  /** For pages that are not pruned yet: the xmin of the oldest open snapshot. */
  oldestXmin?: number | string;
}

export interface PageTimes {
  /** How many of the pages were timed: the first 256 that have something to compact. */
  pages: number;
  /** One sentence on where the time went. */
  summary: string;
  /** For each algorithm, the mean time of one compaction, and of each of its stages. */
  timings: Timing[];
}

/**
 * Times algorithms on your own pages, which stay as they are. Bytes are one or more whole pages,
 * pruned or not. A few pages are made many by varying them. It takes about a third of a second for each
 * algorithm.
 */
export function timeAlgorithms(
  pages: HeapPage | Uint8Array | readonly (HeapPage | Uint8Array)[],
  options: TimingOptions = {},
): PageTimes {
  refuseStrays("timeAlgorithms", options, { algorithms: true, oldestXmin: true });
  const { algorithms, oldestXmin } = options;
  const files = [pages].flat().map((page) => (page instanceof HeapPage ? page.bytes() : page));
  return core().time_algorithms(files, algorithms, oldestXmin);
}

/**
 * Mean nanoseconds of one untraced `PageRepairFragmentation`, over `rounds` of them, or over more
 * if the clock is too coarse. `pages` is a pool of whole pages, already pruned: it warns of those
 * that are not. Restoring them is left out of the time.
 */
export function timeCompaction(pages: Uint8Array, algorithm: Algorithm, rounds: number): number {
  return core().time_compaction(pages, algorithm, rounds);
}

/**
 * Tries your own algorithm on whole pages that are pruned but not compacted, or else on 512 seeded
 * awkward ones. It counts the failures, and sets its costs beside ours.
 */
export function checkAlgorithm(algorithm: OwnAlgorithm, pages?: Uint8Array): AlgorithmCheck {
  return core().check_algorithm(algorithm, pages);
}
