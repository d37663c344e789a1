import { applyPalette, GIFEncoder, quantize } from "gifenc/dist/gifenc.esm.js";
import type { Film } from "../film.js";

/** The index of a pixel that stays as it was. Most do, and long runs of it pack well. */
const UNCHANGED = 255;
const KEEP_PREVIOUS_FRAME = 1;
const SAMPLES = [0, 0.3, 0.6, 1];

export async function encodeGif(film: Film): Promise<Blob> {
  const { width, height } = film.context.canvas;
  const pixels = (): Uint8ClampedArray => film.context.getImageData(0, 0, width, height).data;

  // One palette for all frames, or the colours would flicker.
  const samples = new Uint8ClampedArray(SAMPLES.length * width * height * 4);
  SAMPLES.forEach((share, index) => {
    film.show(share);
    samples.set(pixels(), index * width * height * 4);
  });
  const colors = quantize(samples, UNCHANGED);
  const palette = Array.from({ length: UNCHANGED + 1 }, (_, index) => colors[index] ?? [0, 0, 0]);

  const gif = GIFEncoder();
  let previous: Uint8Array | undefined;
  for await (const seconds of film.frames()) {
    const indices = applyPalette(pixels(), colors);
    const changes = indices.map((index, at) => (index === previous?.[at] ? UNCHANGED : index));
    gif.writeFrame(changes, width, height, {
      palette: previous ? undefined : palette,
      delay: seconds * 1000,
      dispose: KEEP_PREVIOUS_FRAME,
      transparent: previous !== undefined,
      transparentIndex: UNCHANGED,
    });
    previous = indices;
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
