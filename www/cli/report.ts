// What VACUUM's first pass would do to a page, under each algorithm.

import { type Algorithm, algorithms, type Doubt, type HeapPage, type Source } from "compactify";

export interface Cost {
  algorithm: Algorithm;
  bytesMoved: number;
  bytesCopied: number;
  copyCalls: number;
  comparisons: number;
  scratchBytes: number;
}

/** `--json` prints this as it is. */
export interface Report {
  source: Source | null;
  doubts: Doubt[];
  tuples: number;
  tuplesRemoved: number;
  bytesFreed: number;
  lowerBound: number;
  algorithms: Cost[];
}

const LP_NORMAL = 1;

/** Pruning changes a page, so each algorithm gets a new one from `open`. */
export function report(open: () => HeapPage): Report {
  const page = open();
  const [source, doubts, tuples] = [page.source(), page.doubts(), countTuples(page)];
  const { bytesFreed, lowerBound } = page.prune();
  const tuplesRemoved = tuples - countTuples(page);
  const costs = algorithms().map((algorithm) => costOf(algorithm, open()));
  return { source, doubts, tuples, tuplesRemoved, bytesFreed, lowerBound, algorithms: costs };
}

function countTuples(page: HeapPage): number {
  return page.items().filter((item) => item.lp_flags === LP_NORMAL).length;
}

function costOf(algorithm: Algorithm, page: HeapPage): Cost {
  const { bytesMoved, bytesCopied, copies, comparisons, scratchBytes } = page.prune({ algorithm });
  const copyCalls = copies.length;
  return { algorithm, bytesMoved, bytesCopied, copyCalls, comparisons, scratchBytes };
}
