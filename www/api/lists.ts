import type { Algorithm, StoreKind } from "../wasm/compactify.js";
import { core } from "./core.js";

/** The names of all the compaction algorithms. */
export function algorithms(): Algorithm[] {
  return core().algorithms();
}

/** The kinds that a `TidStore` can be. */
export function storeKinds(): StoreKind[] {
  return core().store_kinds();
}
