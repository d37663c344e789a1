// Reads a file or standard input, and holds no more of a table's file than is needed.
//
// Of a large input the library looks only at the length, the first block and the wanted one. So it
// gets a buffer of the full length with just those filled in. Untouched zeros take no memory.

import { closeSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { explained } from "./errors.js";

const BLOCK = 8192;
const HEADER = 24;
const CHUNK = 2 ** 18;
const STDIN = 0;
/** Text is read whole, and the library takes none that is longer. */
const LONGEST_TEXT = 2 ** 26;
/** A table's largest file, with a little to spare. */
const LARGEST = 2 ** 30 + 2 ** 20;

type Chunks = AsyncIterable<Buffer>;

/** Without `path`, reads standard input. */
export async function readInput(path: string | undefined, block: number): Promise<Uint8Array> {
  try {
    return await (path === undefined ? readStream(process.stdin, block) : readFile(path, block));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** All of an input of any size, unpacked. A chunk lasts only until the next is asked for. */
export async function* chunksOf(path: string | undefined): Chunks {
  try {
    yield* unpacked(throughOneBuffer(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** A stream would make a new buffer for each chunk, and leave tens of megabytes to collect. */
async function* throughOneBuffer(path: string | undefined): Chunks {
  const [file, buffer] = [path === undefined ? STDIN : openSync(path, "r"), Buffer.alloc(CHUNK)];
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      yield buffer.subarray(0, size);
    }
  } catch (error) {
    // A pipe that does not block can be read only as a stream, and on Windows one ends in an error.
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EAGAIN") yield* process.stdin;
    else if (code !== "EOF") throw error;
  } finally {
    if (file !== STDIN) closeSync(file);
  }
}

function unreadable(path: string | undefined, error: unknown): unknown {
  if ((error as NodeJS.ErrnoException).code?.startsWith("Z_")) {
    return new Error("The input is compressed with gzip, but damaged or cut short.");
  }
  return explained(`read ${path ?? "standard input"}`, error);
}

async function readFile(path: string, block: number): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size > LONGEST_TEXT) {
      const input = Buffer.alloc(withinLimit(size));
      for (const start of [0, block * BLOCK].filter((start) => start < size)) {
        await file.read(input.subarray(start, start + BLOCK), { position: start });
      }
      if (!isGzip(input)) return input;
    }
    return await readStream(file.createReadStream({ autoClose: false }), block);
  } finally {
    await file.close();
  }
}

async function readStream(stream: Chunks, block: number): Promise<Uint8Array> {
  const kept = new Map<number, Buffer>();
  let size = 0;
  for await (const chunk of unpacked(stream)) {
    const start = size;
    size = withinLimit(start + chunk.length);
    const isWanted = start < (block + 1) * BLOCK && size > block * BLOCK;
    if (isWanted || start < LONGEST_TEXT) kept.set(start, chunk);
  }
  const input = Buffer.alloc(size);
  for (const [start, chunk] of kept) input.set(chunk, start);
  return input;
}

async function* unpacked(stream: Chunks): Chunks {
  const chunks = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEADER) {
    const { done, value } = await chunks.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* whole(): Chunks {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  async function* copies(): Chunks {
    for await (const chunk of whole()) yield Buffer.from(chunk);
  }
  // A failure anywhere in the pipeline surfaces in reading its last stream.
  yield* isGzip(head) ? pipeline(copies(), createGunzip(), () => {}) : whole();
}

/** A page starts with its LSN, which can look like gzip's magic number. Its size field tells. */
function isGzip(head: Buffer): boolean {
  return head.toString("hex", 0, 3) === "1f8b08" && head.toString("hex", 18, 20) !== "0420";
}

function withinLimit(size: number): number {
  if (size > LARGEST) {
    throw new Error(
      "The input is over 1 GB, which no table's file is. For a whole table, add --table.",
    );
  }
  return size;
}
