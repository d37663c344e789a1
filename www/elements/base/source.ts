// Reads what the user has brought, and no more of it than is needed.

import { HEAD_BYTES } from "../../api/core.js";
import type { FigureHandle, Upload } from "../../wasm/compactify.js";
import type { ApplySource } from "./attribute-follower.js";

/** For the answer to begin. A large file may then take as long as it takes. */
const PATIENCE_SECONDS = 20;

/** A file, or pasted text. */
export type Brought = File | string;

/** What the attribute `src` names. */
export async function fetchSource(src: string, signal: AbortSignal): Promise<File> {
  const fault = (cause: string): Error => new Error(`The value of "src" is wrong. ${cause}`);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_SECONDS * 1000);
  const response = await fetch(src, { signal: AbortSignal.any([signal, patience.signal]) }).catch(
    () => {
      if (patience.signal.aborted)
        throw fault(`"${src}" gave no answer in ${PATIENCE_SECONDS} seconds.`);
      const remedy =
        location.protocol === "file:"
          ? "A page on file:// may not read other files: use the embed code, which holds the bytes."
          : "Another site must allow that with CORS.";
      throw fault(`"${src}" could not be fetched. ${remedy}`);
    },
  );
  clearTimeout(timer);
  if (!response.ok) throw fault(`The server answers "${src}" with status ${response.status}.`);
  const name = src.startsWith("data:") ? "" : src.replace(/[?#].*/s, "").replace(/.*\//s, "");
  return new File([await response.blob()], name || "src");
}

/** For an element whose figure needs nothing but the bytes that `src` names. */
export async function loadSrc(
  host: HTMLElement,
  figure: FigureHandle,
  signal: AbortSignal,
): Promise<ApplySource> {
  const src = host.getAttribute("src");
  if (src === null) return undefined;
  const [bytes, upload] = await readFor(figure, await fetchSource(src, signal), {});
  return () => figure.open(bytes, { ...upload, declared: true });
}

/** The arguments for `figure.open`: the part of `blob` that it asks for, and what that is part of. */
export async function readFor(
  figure: FigureHandle,
  blob: Blob,
  about: Upload,
): Promise<[Uint8Array, Upload]> {
  const upload = { ...about, size: blob.size };
  const head = await bytesOf(blob.slice(0, HEAD_BYTES));
  const [start, end] = figure.bytes_to_read(head, upload);
  return [await bytesOf(blob.slice(start, end)), upload];
}

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  const buffer = await blob.arrayBuffer().catch(() => {
    throw new Error(
      "The file could not be read. It may be a folder, or have changed since it was chosen.",
    );
  });
  return new Uint8Array(buffer);
}
