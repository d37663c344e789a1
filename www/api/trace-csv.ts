import type { Trace } from "../wasm/compactify.js";
import { core } from "./core.js";

/** A trace's copies as CSV. */
export function traceCsv(trace: Trace): string {
  return core().copies_csv(trace?.copies);
}
