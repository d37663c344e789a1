// Figures without a browser.

import type { Attributes, FigureHandle } from "../wasm/compactify.js";
import { core, HEAD_BYTES } from "./core.js";
import { ensurePortable, type FigureTag, knownFigure, readLink } from "./figures.js";

export interface StillOptions {
  /** `pg-heap-page` by default, or what `link` names. */
  figure?: FigureTag;
  /** As on the element. They override those of `link`. */
  attributes?: Readonly<Record<string, string>>;
  /** A copied link, or its fragment. */
  link?: string;
  /** What `src` would fetch: a page in any form, or a `pg_class`. */
  input?: Uint8Array | string;
  /** Which block of `input` to open, from 0. */
  block?: number;
  /** In pixels, from 360 to 4,000. By default 960, or 1,280 for two lanes. */
  width?: number;
}

/** A figure at one step, with its caption and counters, as the text of an SVG file. */
export function renderSvg(options: StillOptions = {}): string {
  return withFigure(options, (figure) => figure.svg(options.width));
}

/** The values of `step` at which a clicker stops, from 0 to the last. */
export function keySteps(options: StillOptions = {}): number[] {
  return withFigure(options, (figure) => {
    figure.go_to("0");
    figure.finish_work();
    return [...figure.key_steps()];
  });
}

function withFigure<Result>(options: StillOptions, use: (figure: FigureHandle) => Result): Result {
  const link = options.link === undefined ? undefined : readLink(options.link);
  const tag = knownFigure(options.figure ?? link?.figure ?? "pg-heap-page");
  const given = { ...Object.fromEntries(link?.attributes ?? []), ...options.attributes };
  ensurePortable(tag, Object.keys(given));
  const attributes: Attributes = Object.entries(given).map(([name, value]) => [name, `${value}`]);

  const figure = new (core().FigureHandle)(tag);
  try {
    const { input, block = 0 } = options;
    if (input !== undefined) {
      attributes.push(["src", ""]);
      figure.configure(attributes.filter(([name]) => name !== "step"));
      const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
      const upload = { size: bytes.length, block, declared: true };
      const [start, end] = figure.bytes_to_read(bytes.subarray(0, HEAD_BYTES), upload);
      figure.open(bytes.subarray(start, end), upload);
    }
    figure.configure(attributes);
    figure.finish_work();
    return use(figure);
  } finally {
    figure.free();
  }
}
