// What is seldom needed is loaded on first use. Each kind of entry point has its own way.

import type { Film } from "../share/film.js";

export const FULL_SCRIPT = "compactify.js";

export interface Encoders {
  encodeGif(film: Film): Promise<Blob>;
  encodeVideo(film: Film): Promise<Blob>;
}

interface Loader {
  /** Where other pages can load one of the classic scripts from, if that is known. */
  urlOf(file: string): string | undefined;
  /** Whether that script is to be had. */
  has(file: string): Promise<boolean>;
  /** All of that script. It rejects if the script is not to be had. */
  textOf(file: string): Promise<string>;
  /** Defines all the elements, and offers the full script's services. */
  runFullScript(): Promise<unknown>;
  encoders(): Promise<Encoders>;
}

/** Filled in by `classic-loader.ts` or `module-loader.ts`. */
export const loader = {} as Loader;
