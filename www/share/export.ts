// A figure as a file.

import { loader } from "../scripts/loader.js";
import type { FigureHandle } from "../wasm/compactify.js";
import { filmOf, type Progress } from "./film.js";
import { type ExportFormat, type ExportOptions, FORMATS } from "./formats.js";
import { scriptFor } from "./snippets.js";

const PNG_DENSITY = 2;

export async function exportFigure(
  figure: FigureHandle,
  format: ExportFormat,
  options: ExportOptions,
): Promise<Blob> {
  switch (format) {
    case "svg":
      return new Blob([figure.svg(undefined)], { type: "image/svg+xml" });
    case "png":
      return png(figure);
    case "html": {
      const withData = options.includeData === true;
      const script = await loader.textOf(await scriptFor(figure, withData));
      const page = figure.document(script, withData);
      return new Blob([page], { type: "text/html" });
    }
    case "gif":
    case "video":
      return animation(figure, format, options);
    default:
      throw new Error(`There is no format "${format}". Choose one of: ${FORMATS.join(", ")}.`);
  }
}

function png(figure: FigureHandle): Promise<Blob> {
  const canvas = document.createElement("canvas");
  figure.paint_poster(canvas, undefined, PNG_DENSITY);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The PNG is too large."))));
  });
}

async function animation(
  figure: FigureHandle,
  format: "gif" | "video",
  progress: Progress,
): Promise<Blob> {
  const { signal } = progress;
  signal?.throwIfAborted();
  const cancelled = new Promise<never>((_, reject) =>
    signal?.addEventListener("abort", () => reject(signal.reason)),
  );
  const { encodeGif, encodeVideo } = await Promise.race([loader.encoders(), cancelled]);
  const place = figure.place();
  try {
    return await (format === "gif" ? encodeGif : encodeVideo)(filmOf(figure, format, progress));
  } finally {
    if (figure.player()?.steps) figure.drive({ step: place });
  }
}
