// A pasted text or a file, unpacked if need be, from which blocks are read one at a time.

import type { FigureHandle, Upload } from "../../wasm/compactify.js";
import { JobSlot } from "../../worker/job-slot.js";
import { bytesOf } from "../base/source.js";

const BLOCK_BYTES = 8192;
/** A table's largest file, with a little to spare. */
const LARGEST_UNPACKED = 2 ** 30 + 2 ** 20;
/** A longer text could hold up the page for more than a few frames. */
const LARGEST_READ_HERE = 2 ** 19;
let uploads = 0;

export class SourceFile {
  readonly blob: Blob;
  readonly #name: string | undefined;
  readonly #id = uploads++;

  private constructor(blob: Blob, name: string | undefined) {
    this.blob = blob;
    this.#name = name;
  }

  static async from(source: File | string): Promise<SourceFile> {
    if (typeof source === "string") return new SourceFile(new Blob([source]), undefined);
    const [first, second, method] = await bytesOf(source.slice(0, 3));
    // A page's first bytes are its LSN, which can look like anything: unpacking has the last word.
    const mayBeGzip = first === 0x1f && second === 0x8b && method === 8;
    const unpacked = mayBeGzip ? await gunzip(source).catch(keepIfWholeBlocks(source)) : source;
    return new SourceFile(unpacked, source.name);
  }

  /** Of a binary file or a large text, only `block`. */
  async read(figure: FigureHandle, block: number, blockNumber?: number): Promise<[Uint8Array, Upload]> {
    const { blob } = this;
    const upload = { id: this.#id, name: this.#name, block, blockNumber, size: blob.size };
    const [start = 0, end = 0] = figure.bytes_to_read(await bytesOf(blob.slice(0, BLOCK_BYTES)), upload);
    const isLarge = end - start > LARGEST_READ_HERE;
    const part = isLarge ? new Blob([await readInWorker(blob, block)]) : blob.slice(start, end);
    return [await bytesOf(part), upload];
  }
}

function readInWorker(text: Blob, block: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const slot = new JobSlot((message) => {
      slot.stop();
      if ("error" in message) reject(new Error(message.error));
      else resolve(message.report as string);
    });
    slot.file = text;
    slot.follow({ run: 1, name: "read", request: [text.size, block], progress: 0 });
  });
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
