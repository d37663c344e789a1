// The figures and their attributes. An element must name them before any WebAssembly has run, so
// the build copies them out of the Rust.

import type { Link } from "../wasm/compactify.js";
import { FIGURES } from "../wasm/declarations.js";
import { core } from "./core.js";

export { FIGURES };
export type FigureTag = keyof typeof FIGURES;

/** The names of a figure's attributes, by what `Attribute` in `crate/kit` says of them. */
type Roles = Record<keyof (typeof FIGURES)[FigureTag], readonly string[]>;

export function rolesOf(tag: FigureTag): Roles {
  return FIGURES[tag];
}

export function attributesOf(tag: FigureTag): string[] {
  return [...FIGURES[tag].values, ...FIGURES[tag].flags];
}

export function knownFigure(tag: string): FigureTag {
  if (Object.hasOwn(FIGURES, tag)) return tag as FigureTag;
  throw new Error(
    `There is no figure "${tag}". Choose one of: ${Object.keys(FIGURES).join(", ")}.`,
  );
}

/** Some attributes belong to the page around a figure. A link from a stranger must not set them. */
export function ensurePortable(tag: FigureTag, names: readonly string[]): void {
  const { sources, layout } = rolesOf(tag);
  const known = attributesOf(tag).filter((name) => ![...sources, ...layout].includes(name));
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
