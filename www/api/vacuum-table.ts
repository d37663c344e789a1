import type { StoreKind, VacuumResult } from "../wasm/compactify.js";
import { core } from "./core.js";
import type { VersionOption } from "./heap-page.js";
import { warnOfStrays } from "./options.js";

export interface VacuumTableOptions extends VersionOption {
  /** Up to two billion, in up to 20 million pages. */
  rows: number;
  /** 1 to 291. By default, as many tuples of `tupleSize` as fit. */
  rowsPerPage?: number;
  /** Instead of `rowsPerPage`: a row's bytes with its header. 32 by default. */
  tupleSize?: number;
  /** Every n-th row is dead. */
  deleteEvery?: number;
  /** Instead of `deleteEvery`: `"random 20%"`, `"clustered 20%"` or `"oldest 20%"`. */
  delete?: string;
  /** Bytes, or text as in postgresql.conf. 64 MB by default. */
  maintenanceWorkMem?: number | string;
  /** 0 to 8. One by default. */
  indexes?: number;
  /**
   * Whether it has the workers that a manual VACUUM of several indexes gets by default. From 17
   * their store takes more memory. Off by default, as with `PARALLEL 0`.
   */
  parallel?: boolean;
  /** Stands in for the version's own store. */
  store?: StoreKind;
  /** Whether a snapshot from before the deletes is open. */
  oldTransaction?: boolean;
  /** Whether the indexes may be skipped when under 2% of the pages hold dead items. */
  skipIndexes?: boolean;
  /** Builds no page or index. The default past 5 million rows or 50,000 pages. */
  storesOnly?: boolean;
}

/** Vacuums a whole table, and reports as VACUUM VERBOSE does. */
export function vacuumTable(options: VacuumTableOptions): VacuumResult {
  warnOfStrays("vacuumTable", options, {
    rows: true,
    rowsPerPage: true,
    tupleSize: true,
    deleteEvery: true,
    delete: true,
    maintenanceWorkMem: true,
    indexes: true,
    parallel: true,
    store: true,
    oldTransaction: true,
    skipIndexes: true,
    storesOnly: true,
    postgres: true,
  });
  return core().vacuum_table(options);
}
