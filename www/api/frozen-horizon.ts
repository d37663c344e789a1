import type { FrozenHorizon } from "../wasm/compactify.js";
import { core } from "./core.js";
import { warnOfStrays } from "./options.js";

export interface FrozenHorizonOptions {
  /** The major version. A file with another version's columns is refused. By default, the file decides. */
  postgres?: number;
  /** The next transaction ID, with or without its epoch. A file needs it, and a listing does not. */
  nextXid?: number;
  /** The next multixact ID, likewise. */
  nextMultiXid?: number;
  /** The database's present values. They only advance, unless they lie in the future. */
  current?: { datfrozenxid: number; datminmxid: number };
  /** Through `systable_getnext`, the default, or straight to `heap_getnext`. */
  path?: "layered" | "direct";
}

/**
 * Scans `pg_class` for the database's oldest IDs, as VACUUM's last step does. It takes the file, or
 * a listing of `relname` with `relfrozenxid` or its `age`. For a listing, `notes` tells its limits.
 */
export function frozenHorizon(
  pgClass: Uint8Array | string,
  options: FrozenHorizonOptions = {},
): FrozenHorizon & { notes?: string[] } {
  warnOfStrays("frozenHorizon", options, {
    postgres: true,
    nextXid: true,
    nextMultiXid: true,
    current: true,
    path: true,
  });
  return core().frozen_horizon(pgClass, options);
}
