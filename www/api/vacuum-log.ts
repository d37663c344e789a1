import type { LogEntry } from "../wasm/compactify.js";
import { core } from "./core.js";
import { refuseStrays } from "./options.js";

export type { LogEntry, LogKind, MemoryRange } from "../wasm/compactify.js";

export interface VacuumLogOptions {
  /** The server's major version. By default, each answer holds for all that fit the wording. */
  postgres?: number;
}

/**
 * Reads VACUUM VERBOSE, autovacuum's lines in a server's log, and rows of `pg_stat_progress_vacuum`
 * or `pg_stat_user_tables`. It gives an entry for each VACUUM or row, with an answer in words.
 */
export function readVacuumLog(
  text: string | Uint8Array,
  options: VacuumLogOptions = {},
): LogEntry[] {
  refuseStrays("readVacuumLog", options, { postgres: true });
  return core().read_vacuum_log(text, options.postgres);
}
