// The little that the recorder must know of a page's bytes (`bufpage.h`, `htup_details.h`).

export const BLCKSZ = 8192;
export const PAGE_HEADER_SIZE = 24;
const PD_LOWER = 12;
export const ITEM_ID_SIZE = 4;
const MAXALIGN = 8;
/** A line pointer is 15 bits of offset, 2 of state and 15 of length. */
const [OFFSET_BITS, STATE_BITS] = [15, 2];
export const [LP_NORMAL, LP_DEAD] = [1, 3];

const [T_XMIN, T_XMAX, T_CTID_OFFSET, T_INFOMASK] = [0, 4, 16, 20];
const HEAP_XMIN_FROZEN = 0x0300;
const HEAP_XMAX_IS_MULTI = 0x1000;

export interface ItemId {
  offset: number;
  state: number;
  length: number;
}

export const uint16 = (bytes: Uint8Array, at: number): number =>
  (bytes[at] ?? 0) + (bytes[at + 1] ?? 0) * 2 ** 8;
export const uint32 = (bytes: Uint8Array, at: number): number =>
  uint16(bytes, at) + uint16(bytes, at + 2) * 2 ** 16;

export function itemIds(page: Uint8Array): ItemId[] {
  const length = Math.max(0, uint16(page, PD_LOWER) - PAGE_HEADER_SIZE) / ITEM_ID_SIZE;
  return Array.from({ length }, (_, index) => {
    const bits = uint32(page, PAGE_HEADER_SIZE + index * ITEM_ID_SIZE);
    return {
      offset: bits % 2 ** OFFSET_BITS,
      state: (bits >>> OFFSET_BITS) % 2 ** STATE_BITS,
      length: bits >>> (OFFSET_BITS + STATE_BITS),
    };
  });
}

export const maxalign = (length: number): number => Math.ceil(length / MAXALIGN) * MAXALIGN;

/** By their line pointers, each with its padding. */
export function tuplesOf(page: Uint8Array): Map<number, Uint8Array> {
  const tuples = new Map<number, Uint8Array>();
  for (const [index, { state, offset, length }] of itemIds(page).entries()) {
    if (state === LP_NORMAL)
      tuples.set(index + 1, page.subarray(offset, offset + maxalign(length)));
  }
  return tuples;
}

export const xminOf = (tuple: Uint8Array): number => uint32(tuple, T_XMIN);

/** The pointer that a tuple's `t_ctid` leads to, on whichever page. */
export const nextPointerOf = (tuple: Uint8Array): number => uint16(tuple, T_CTID_OFFSET);

/** The transactions and multixacts that the tuples of these pages name. */
export function namedIn(pages: Uint8Array[]): { xids: Set<number>; multixacts: Set<number> } {
  const [xids, multixacts] = [new Set<number>(), new Set<number>()];
  for (const tuple of pages.flatMap((page) => [...tuplesOf(page).values()])) {
    const infomask = uint16(tuple, T_INFOMASK);
    if ((infomask & HEAP_XMIN_FROZEN) !== HEAP_XMIN_FROZEN) xids.add(xminOf(tuple));
    (infomask & HEAP_XMAX_IS_MULTI ? multixacts : xids).add(uint32(tuple, T_XMAX));
  }
  return { xids, multixacts };
}

/** Whether a tuple of `before` is gone, or has left its pointer to another. */
export function losesTuples(before: Uint8Array, after: Uint8Array | undefined): boolean {
  const later = after && tuplesOf(after);
  return [...tuplesOf(before)].some(([lp, tuple]) => {
    const now = later?.get(lp);
    return !now || xminOf(now) !== xminOf(tuple);
  });
}

export function equal(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && a.every((byte, at) => byte === b[at]);
}
