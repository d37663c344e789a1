// What VACUUM's first pass would do to a page, under each algorithm.

import {
  type Algorithm,
  algorithms,
  type Doubt,
  type HeapPage,
  type OwnAlgorithm,
  type PageTimes,
  type Source,
  timeAlgorithms,
} from "compactify";

export interface Cost {
  algorithm: Algorithm | "yours";
  bytesMoved: number | null;
  bytesCopied: number | null;
  copyCalls: number | null;
  comparisons: number | null;
  scratchBytes: number | null;
}

/** `--json` prints this as it is. Where the layout is unknown, every count of bytes is null. */
export interface Report {
  source: Source | null;
  doubts: Doubt[];
  tuples: number;
  tuplesRemoved: number;
  bytesFreed: number | null;
  lowerBound: number | null;
  algorithms: Cost[];
  /** Only on request. */
  times?: PageTimes;
}

const LP_NORMAL = 1;

/** Pruning changes a page, so each algorithm gets a new one from `open`. */
export function report(open: () => HeapPage, isTimed = false, own?: OwnAlgorithm): Report {
  const page = open();
  const [source, doubts, tuples] = [page.source(), page.doubts(), countTuples(page)];
  const { bytesFreed, lowerBound } = page.prune();
  const tuplesRemoved = tuples - countTuples(page);
  const costs = [...(own ? [own] : []), ...algorithms()].map((it) => costOf(it, open()));
  const findings = {
    source,
    doubts,
    tuples,
    tuplesRemoved,
    bytesFreed,
    lowerBound,
    algorithms: costs,
  };
  return isTimed ? { ...findings, times: timeAlgorithms(open()) } : findings;
}

function countTuples(page: HeapPage): number {
  return page.items().filter((item) => item.lp_flags === LP_NORMAL).length;
}

function costOf(algorithm: Algorithm | OwnAlgorithm, page: HeapPage): Cost {
  const { bytesMoved, bytesCopied, copies, comparisons, scratchBytes } = page.prune({ algorithm });
  const copyCalls = bytesCopied === null ? null : copies.length;
  const name = typeof algorithm === "function" ? "yours" : algorithm;
  return { algorithm: name, bytesMoved, bytesCopied, copyCalls, comparisons, scratchBytes };
}
