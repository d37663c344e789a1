// The plain values of which a story's body is made, and the wrapping that makes it text.

import { grouped, MAX_BYTES, MAX_CHANGED_PAGES, MAX_LIST_ITEMS } from "./limits.js";

const PREFIX = "pgstory1.";
/** A number takes seven bits to the byte, the lowest first. The eighth says that more follow. */
const MORE = 0x80;

export class Body {
  #bytes = new Uint8Array(2 ** 16);
  #length = 0;
  #listItems = 0;
  #pages = 0;

  number(value: number): void {
    const digits = [];
    let rest = value;
    for (; rest >= MORE; rest = Math.floor(rest / MORE)) digits.push(MORE + (rest % MORE));
    this.raw([...digits, rest]);
  }

  /** Counts 0, -1, 1, -2 and so on, so that small differences stay small. */
  signed(value: number): void {
    this.number(value < 0 ? -2 * value - 1 : 2 * value);
  }

  flag(value: boolean): void {
    this.number(Number(value));
  }

  text(value: string): void {
    const bytes = new TextEncoder().encode(value);
    this.number(bytes.length);
    this.raw(bytes);
  }

  optional<Value>(value: Value | null | undefined, write: (value: Value) => void): void {
    const isPresent = value !== null && value !== undefined;
    this.flag(isPresent);
    if (isPresent) write(value);
  }

  list<Item>(items: readonly Item[], write: (item: Item, index: number) => void): void {
    this.#listItems += items.length;
    if (this.#listItems > MAX_LIST_ITEMS) {
      refuseSize(`${grouped(MAX_LIST_ITEMS)} index entries, columns and the like`);
    }
    this.number(items.length);
    items.forEach(write);
  }

  countPage(): void {
    this.#pages += 1;
    if (this.#pages > MAX_CHANGED_PAGES)
      refuseSize(`${grouped(MAX_CHANGED_PAGES)} changes of a page`);
  }

  /** `bytes` less `guess`, byte by byte. Where the guess is good this is zeros, which pack well. */
  difference(bytes: Uint8Array, guess: Uint8Array): void {
    this.raw(bytes.map((byte, at) => byte - (guess[at] ?? 0)));
  }

  raw(bytes: ArrayLike<number>): void {
    const end = this.#length + bytes.length;
    if (end > MAX_BYTES) refuseSize(`${MAX_BYTES / 2 ** 20} MB unpacked`);
    if (end > this.#bytes.length) {
      const larger = new Uint8Array(2 * end);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(bytes, this.#length);
    this.#length = end;
  }

  /** The story's file: zlib, then base64url. */
  async packed(): Promise<string> {
    const body = new Blob([this.#bytes.subarray(0, this.#length)]).stream();
    const zlib = await new Response(
      body.pipeThrough(new CompressionStream("deflate")),
    ).arrayBuffer();
    const base64 = btoa(
      Array.from(new Uint8Array(zlib), (byte) => String.fromCharCode(byte)).join(""),
    );
    return `${PREFIX}${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}\n`;
  }
}

function refuseSize(limit: string): never {
  throw new Error(`The story has grown past its limit of ${limit}. Use fewer rows or statements.`);
}
