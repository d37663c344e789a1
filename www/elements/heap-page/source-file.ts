// A pasted text or a file, unpacked if need be, from which blocks are read one at a time.

import type { FigureHandle, Upload } from "../../wasm/compactify.js";
import { bytesOf, readFor } from "../base/source.js";

const BLOCK_BYTES = 8192;
/** A table's largest file, with a little to spare. */
const LARGEST_UNPACKED = 2 ** 30 + 2 ** 20;
/** The files that tell how transactions ended. */
const LOG_FILE = /^(0[\dA-F]{3}|pg_control)$/;
let uploads = 0;

export class SourceFile {
  readonly blob: Blob;
  readonly #name: string | undefined;
  readonly #id = uploads++;
  #parts: [name: string, size: number][];

  private constructor(blob: Blob, name: string | undefined) {
    this.blob = blob;
    this.#name = name;
    this.#parts = [[name ?? "", blob.size]];
  }

  /** Several files go end to end. Those of pg_xact, when picked alone, join what is `open`. */
  static async picked(files: File[] | string, open?: SourceFile): Promise<SourceFile> {
    if (typeof files === "string") return SourceFile.from(files);
    const sources = await Promise.all(files.map(SourceFile.from));
    if (open && files.every(({ name }) => LOG_FILE.test(name))) sources.unshift(open);
    const all = new SourceFile(new Blob(sources.map(({ blob }) => blob)), files[0]?.name);
    all.#parts = sources.flatMap((source) => source.#parts);
    return all;
  }

  static async from(source: File | string): Promise<SourceFile> {
    if (typeof source === "string") return new SourceFile(new Blob([source]), undefined);
    const [first, second, method] = await bytesOf(source.slice(0, 3));
    // A page's first bytes are its LSN, which can look like anything: unpacking has the last word.
    const mayBeGzip = first === 0x1f && second === 0x8b && method === 8;
    const unpacked = mayBeGzip ? await gunzip(source).catch(keepIfWholeBlocks(source)) : source;
    return new SourceFile(unpacked, source.name);
  }

  /** All of a text; of a binary file, only `block`. */
  read(figure: FigureHandle, block: number, blockNumber?: number): Promise<[Uint8Array, Upload]> {
    const about = { id: this.#id, name: this.#name, parts: this.#parts, block, blockNumber };
    return readFor(figure, this.blob, about);
  }
}

async function gunzip(file: File): Promise<Blob> {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  // As blobs, the browser may keep the pieces on disk.
  const pieces: Blob[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(new Blob([piece.value]));
    size += piece.value.length;
    if (size > LARGEST_UNPACKED) {
      await reader.cancel();
      throw new RangeError(`${file.name} unpacks to more than 1 GB, which no table's file is.`);
    }
  }
  return new Blob(pieces);
}

function keepIfWholeBlocks(file: File): (error: unknown) => File {
  return (error) => {
    if (error instanceof RangeError) throw error;
    if (file.size % BLOCK_BYTES === 0) return file;
    throw new Error(
      `${file.name} is compressed with gzip, but damaged or cut short. Copy it again.`,
    );
  };
}
