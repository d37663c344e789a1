// A pasted text or a file, unpacked if need be, from which blocks are read one at a time.

import { Inflate } from "pako";
import type { FigureHandle, Upload } from "../../wasm/compactify.js";
import { JobSlot } from "../../worker/job-slot.js";
import { bytesOf } from "../base/source.js";

const BLOCK_BYTES = 8192;
/** A table's largest file, with a little to spare. */
const LARGEST_UNPACKED = 2 ** 30 + 2 ** 20;
const PACKED_SLICE = 2 ** 17;
/** A longer text could hold up the page for more than a few frames. */
const LARGEST_READ_HERE = 2 ** 19;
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

  /** Of a binary file or a large text, only `block`. */
  async read(
    figure: FigureHandle,
    block: number,
    blockNumber?: number,
  ): Promise<[Uint8Array, Upload]> {
    const { blob } = this;
    const about = { id: this.#id, name: this.#name, parts: this.#parts };
    const upload = { ...about, block, blockNumber, size: blob.size };
    const [start = 0, end = 0] = figure.bytes_to_read(
      await bytesOf(blob.slice(0, BLOCK_BYTES)),
      upload,
    );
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

/** The browser's own unpacker refuses a file of several members, such as `cat a.gz b.gz` makes. */
async function gunzip(file: File): Promise<Blob> {
  // As blobs, the browser may keep the pieces on disk.
  const pieces: Blob[] = [];
  let size = 0;
  const inflate = new Inflate({ chunkSize: 2 ** 20 });
  inflate.onData = (piece: Uint8Array<ArrayBuffer>): void => {
    pieces.push(new Blob([piece]));
    size += piece.length;
  };
  for (let start = 0; start < file.size; start += PACKED_SLICE) {
    const isLast = start + PACKED_SLICE >= file.size;
    if (!inflate.push(await bytesOf(file.slice(start, start + PACKED_SLICE)), isLast)) break;
    if (size > LARGEST_UNPACKED) {
      throw new RangeError(`${file.name} unpacks to more than 1 GB, which no table's file is.`);
    }
  }
  if (inflate.err || !inflate.ended) throw new Error(inflate.msg);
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
