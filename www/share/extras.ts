// What only exports need. Each entry point has its own way of getting it, and says so here.

import type { Film } from "./film.js";

export interface Encoders {
  encodeGif(film: Film): Promise<Blob>;
  encodeVideo(film: Film): Promise<Blob>;
}

interface Extras {
  /** Where other pages can load dist/compactify.js from, if that is known. */
  scriptUrl: string | undefined;
  scriptText(): Promise<string>;
  encoders(): Promise<Encoders>;
}

export const extras = {} as Extras;
