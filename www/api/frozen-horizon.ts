import type { FrozenHorizon } from "../wasm/compactify.js";
import { core } from "./core.js";

export interface FrozenHorizonOptions {
  /** The major version. A file with another version's columns is refused. By default, the file decides. */
  postgres?: number;
  /** The next transaction ID, with or without its epoch. */
  nextXid: number;
  /** The next multixact ID. */
  nextMultiXid: number;
  /** The database's present values. They only advance, unless they lie in the future. */
  current?: { datfrozenxid: number; datminmxid: number };
  /** Through `systable_getnext`, the default, or straight to `heap_getnext`. */
  path?: "layered" | "direct";
}

/** Scans the file of `pg_class` for the database's oldest IDs, as VACUUM's last step does. */
export function frozenHorizon(
  pgClassFile: Uint8Array,
  options: FrozenHorizonOptions,
): FrozenHorizon {
  return core().frozen_horizon(pgClassFile, options);
}
