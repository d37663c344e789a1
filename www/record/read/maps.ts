// A table's two maps, for blocks as low as a story's (`fsm_internals.h`, `visibilitymap.c`).

import { BLCKSZ, PAGE_HEADER_SIZE } from "./page.js";

/** The fork starts with the root and one page of the middle level. */
const FIRST_LEAF_PAGE = 2;
/** Behind the header come `fp_next_slot` and the inner nodes of a binary tree. */
const FIRST_LEAF_NODE = PAGE_HEADER_SIZE + 4 + (BLCKSZ / 2 - 1);

/** In units of 32 bytes. */
export function freeSpaceOf(block: number, fork: Uint8Array[]): number {
  return fork[FIRST_LEAF_PAGE]?.[FIRST_LEAF_NODE + block] ?? 0;
}

const BITS_PER_BLOCK = 2;
const BLOCKS_PER_BYTE = 8 / BITS_PER_BLOCK;

/** 1 for all-visible, plus 2 for all-frozen. */
export function visibilityOf(block: number, fork: Uint8Array[]): number {
  const byte = fork[0]?.[PAGE_HEADER_SIZE + Math.floor(block / BLOCKS_PER_BYTE)] ?? 0;
  return (byte >> ((block % BLOCKS_PER_BYTE) * BITS_PER_BLOCK)) % 2 ** BITS_PER_BLOCK;
}
