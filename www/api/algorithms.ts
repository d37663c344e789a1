import type { Algorithm } from "../wasm/compactify.js";
import { core } from "./core.js";

/** The names of all the compaction algorithms. */
export function algorithms(): Algorithm[] {
  return core().algorithms();
}
