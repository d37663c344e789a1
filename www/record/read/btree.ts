// The entries in a B-tree's leaves (`nbtree.h`, `itup.h`).

import { BLCKSZ, itemIds, LP_DEAD, uint16, uint32 } from "./page.js";

export interface Entry {
  block: number;
  offset: number;
  /** A bit for each column that is null, from the lowest. */
  nulls: number;
  /** The other columns, laid out as in a heap tuple. */
  key: Uint8Array;
  /** A scan has found its tuple dead, and marked it so that later ones skip it. */
  killed: boolean;
}

const SPECIAL = BLCKSZ - 16;
const [BTPO_PREV, BTPO_NEXT, BTPO_FLAGS] = [SPECIAL, SPECIAL + 4, SPECIAL + 12];
const [BTP_LEAF, BTP_DELETED] = [0x1, 0x4];
const P_NONE = 0;

const TID_SIZE = 6;
const T_INFO = TID_SIZE;
const [HEADER_SIZE, HEADER_SIZE_WITH_NULLS] = [8, 16];
const [INDEX_ALT_TID_MASK, INDEX_NULL_MASK] = [0x2000, 0x8000];
const BT_OFFSET_MASK = 0x0fff;

/** In the index's order, with one entry for each TID of a posting list. */
export function entriesOf(pages: Uint8Array[]): Entry[] {
  const isLeftmost = (page: Uint8Array): boolean =>
    (uint16(page, BTPO_FLAGS) & (BTP_LEAF | BTP_DELETED)) === BTP_LEAF &&
    uint32(page, BTPO_PREV) === P_NONE;
  const entries: Entry[] = [];
  for (let leaf = pages.find(isLeftmost); leaf; ) {
    const next = uint32(leaf, BTPO_NEXT);
    // All leaves but the last start with a high key, which leads to no row.
    for (const { offset, length, state } of itemIds(leaf).slice(next === P_NONE ? 0 : 1)) {
      entries.push(...entriesIn(leaf.subarray(offset, offset + length), state === LP_DEAD));
    }
    leaf = next === P_NONE ? undefined : pages[next];
  }
  return entries;
}

function entriesIn(tuple: Uint8Array, killed: boolean): Entry[] {
  const info = uint16(tuple, T_INFO);
  const hasNulls = (info & INDEX_NULL_MASK) !== 0;
  const nulls = hasNulls ? ~uint32(tuple, HEADER_SIZE) >>> 0 : 0;
  const keyStart = hasNulls ? HEADER_SIZE_WITH_NULLS : HEADER_SIZE;
  const own = tidAt(tuple, 0);
  if (!(info & INDEX_ALT_TID_MASK)) return [{ ...own, nulls, key: tuple.slice(keyStart), killed }];

  // A posting list's own TID says where the list starts, and how long it is.
  const key = tuple.slice(keyStart, own.block);
  return Array.from({ length: own.offset & BT_OFFSET_MASK }, (_, index) => ({
    ...tidAt(tuple, own.block + index * TID_SIZE),
    nulls,
    key,
    killed,
  }));
}

function tidAt(tuple: Uint8Array, at: number): { block: number; offset: number } {
  const block = uint16(tuple, at) * 2 ** 16 + uint16(tuple, at + 2);
  return { block, offset: uint16(tuple, at + 4) };
}
