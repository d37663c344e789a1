// Finds the columns in a tuple's bytes, as `heap_deform_tuple` does.

import { uint16, uint32 } from "./page.js";
import type { Column } from "./table.js";

const [T_INFOMASK2, T_INFOMASK, T_HOFF, T_BITS] = [18, 20, 22, 23];
const HEAP_NATTS_MASK = 0x07ff;
const HEAP_HASNULL = 0x0001;

/** A varlena's first byte has these bits (`varatt.h`). */
const [IS_SHORT, IS_COMPRESSED] = [0x1, 0x2];
const TOAST_POINTER_SIZE = 18;

export interface Datum {
  column: Column;
  bytes: Uint8Array;
  /** What follows the header. */
  contents: Uint8Array;
}

/** The values of varying length that lie in the tuple itself, uncompressed. */
export function* plainVarlenas(tuple: Uint8Array, columns: Column[]): Generator<Datum> {
  const byte = (at: number): number => tuple[at] ?? 0;
  const hasNulls = uint16(tuple, T_INFOMASK) & HEAP_HASNULL;
  const stored = columns.slice(0, uint16(tuple, T_INFOMASK2) & HEAP_NATTS_MASK);
  let at = byte(T_HOFF);
  for (const [index, column] of stored.entries()) {
    if (hasNulls && !(byte(T_BITS + Math.floor(index / 8)) & (1 << (index % 8)))) continue;
    const isShort = column.length === 0 && byte(at) & IS_SHORT;
    if (!isShort) at = Math.ceil(at / column.alignment) * column.alignment;

    if (column.length > 0) at += column.length;
    else if (byte(at) === IS_SHORT) at += TOAST_POINTER_SIZE;
    else {
      const bytes = tuple.subarray(at, at + (isShort ? byte(at) >> 1 : uint32(tuple, at) >>> 2));
      const contents = bytes.subarray(isShort ? 1 : 4);
      if (isShort || !(byte(at) & IS_COMPRESSED)) yield { column, bytes, contents };
      at += bytes.length;
    }
  }
}
