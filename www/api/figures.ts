// The figures and their attributes. An element must name them before any WebAssembly has run.

import type { Link } from "../wasm/compactify.js";
import { core } from "./core.js";

export const FIGURES = {
  "pg-heap-page": {
    values: [
      ...["page", "src", "data", "unknown", "for", "tuples", "tuple-size", "disorder", "seed"],
      ...["block", "delete", "pass", "algorithm", "compare", "postgres", "columns", "unfold"],
    ],
    flags: ["old-transaction", "imported"],
  },
  "pg-tid-store": {
    values: [
      ...["for", "kind", "blocks", "phase", "tid", "block", "pointers", "marks"],
      ...["rows", "tuple-size", "delete", "memory"],
    ],
    flags: [],
  },
  "pg-compaction-map": {
    values: ["experiment", "algorithm", "compare", "metric", "disorder"],
    flags: ["mixed-sizes"],
  },
  "pg-store-race": { values: ["workload", "blocks", "dead", "spacing", "dirty"], flags: ["full"] },
  "pg-vacuum": {
    values: [
      "rows",
      "tuple-size",
      "indexes",
      "delete",
      "memory",
      "postgres",
      "compare",
      "question",
    ],
    flags: ["shuffled", "old-transaction", "skip-indexes", "start"],
  },
  "pg-catalog-scan": {
    values: [
      ...["question", "src", "data", "next-xid", "next-multixact"],
      ...["frozen", "datfrozenxid", "datminmxid"],
    ],
    flags: [],
  },
} as const;

export type FigureTag = keyof typeof FIGURES;

/** These belong to the page around a figure. A link from a stranger must not set them. */
const LOCAL = ["src", "for", "presenter", "unfold"];

export function attributesOf(tag: FigureTag): string[] {
  return [...FIGURES[tag].values, ...FIGURES[tag].flags, "step", "theme", "controls", "presenter"];
}

export function knownFigure(tag: string): FigureTag {
  if (Object.hasOwn(FIGURES, tag)) return tag as FigureTag;
  throw new Error(
    `There is no figure "${tag}". Choose one of: ${Object.keys(FIGURES).join(", ")}.`,
  );
}

export function ensurePortable(tag: FigureTag, names: readonly string[]): void {
  const known = attributesOf(tag).filter((name) => !LOCAL.includes(name));
  const stray = names.find((name) => !known.includes(name));
  if (stray === undefined) return;
  throw new Error(`<${tag}> takes no "${stray}" here. It takes: ${known.join(", ")}.`);
}

export function readLink(url: string): Link & { figure: FigureTag } {
  const link = core().read_link(url);
  const figure = knownFigure(link.figure);
  ensurePortable(
    figure,
    link.attributes.map(([name]) => name),
  );
  return { ...link, figure };
}
