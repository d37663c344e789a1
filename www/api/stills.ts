// Figures without a browser.

import type { Attributes, FigureHandle } from "../wasm/compactify.js";
import { core, HEAD_BYTES } from "./core.js";
import { ensurePortable, type FigureTag, knownFigure, readLink } from "./figures.js";
import { type Names, warnOfStrays } from "./options.js";

export interface StillOptions {
  /** `pg-heap-page` by default, or what `link` names. */
  figure?: FigureTag;
  /** As on the element. They override those of `link`. */
  attributes?: Readonly<Record<string, string>>;
  /** A copied link, or its fragment. */
  link?: string | URL;
  /** What `src` would fetch: a page in any form, or a `pg_class`. */
  input?: Uint8Array | ArrayBuffer | string;
  /** Which block of `input` to open, from 0. */
  block?: number;
  /** In pixels, from 360 to 4,000. By default 960, or 1,280 for two lanes. */
  width?: number;
}

const OPTIONS: Names<StillOptions> = {
  figure: true,
  attributes: true,
  link: true,
  input: true,
  block: true,
  width: true,
};

/** A figure at one step, with its caption and counters, as the text of an SVG file. */
export function renderSvg(options: StillOptions = {}): string {
  warnOfStrays("renderSvg", options, OPTIONS);
  return withFigure(options, (figure) => figure.svg(options.width));
}

/** The values of `step` at which a clicker stops, from 0 to the last. */
export function keySteps(options: StillOptions = {}): number[] {
  warnOfStrays("keySteps", options, OPTIONS);
  return withFigure(options, (figure) => {
    figure.go_to("0");
    figure.finish_work();
    return [...figure.key_steps()];
  });
}

function withFigure<Result>(options: StillOptions, use: (figure: FigureHandle) => Result): Result {
  const link = options.link === undefined ? undefined : readLink(String(options.link));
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
      const bytes = bytesOf(input);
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

function bytesOf(input: NonNullable<StillOptions["input"]>): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  if (input instanceof Uint8Array) return input;
  throw new Error("The input must be a Uint8Array, an ArrayBuffer or a string.");
}
