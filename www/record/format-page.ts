// Writes a page as its difference from what a reader can guess, which is mostly zeros and repeats.

import type { Body } from "./body.js";
import {
  BLCKSZ,
  ITEM_ID_SIZE,
  itemIds,
  LP_NORMAL,
  maxalign,
  nextPointerOf,
  PAGE_HEADER_SIZE,
  tuplesOf,
} from "./read/page.js";

/** Where the guess for a tuple comes from. */
const [FROM_NOTHING, FROM_PREVIOUS, FROM_PAGE_BEFORE] = [0, 1, 2];
const NOTHING = new Uint8Array();

export function writePage(
  body: Body,
  page: Uint8Array,
  before: Uint8Array = new Uint8Array(BLCKSZ),
): void {
  body.countPage();
  const ids = itemIds(page);
  body.number(ids.length);
  let lastOffset = BLCKSZ;
  for (const { state, length, offset } of ids) {
    body.number(state);
    body.number(length);
    body.signed(state === LP_NORMAL ? offset - (lastOffset - maxalign(length)) : offset);
    if (state === LP_NORMAL) lastOffset = offset;
  }

  const guess = before.slice();
  guess.set(
    page.subarray(PAGE_HEADER_SIZE, PAGE_HEADER_SIZE + ids.length * ITEM_ID_SIZE),
    PAGE_HEADER_SIZE,
  );
  const [old, tuples] = [tuplesOf(before), tuplesOf(page)];
  const olderVersions = new Map(
    [...tuples]
      .map(([lp, tuple]) => [nextPointerOf(tuple), lp] as const)
      .filter(([next, lp]) => next !== lp),
  );
  let previous: Uint8Array = NOTHING;
  for (const [lp, tuple] of tuples) {
    const model = [lp, olderVersions.get(lp)].find(
      (other) => other !== undefined && resembles(tuple, old.get(other)),
    );
    if (model !== undefined) {
      body.number(FROM_PAGE_BEFORE);
      body.signed(model - lp);
      body.difference(tuple, old.get(model) ?? NOTHING);
    } else {
      const follows = resembles(tuple, previous);
      body.number(follows ? FROM_PREVIOUS : FROM_NOTHING);
      body.difference(tuple, follows ? previous : NOTHING);
    }
    guess.set(tuple, ids[lp - 1]?.offset);
    previous = tuple;
  }

  const end = page.findLastIndex((byte, at) => byte !== guess[at]) + 1;
  body.number(end);
  body.difference(page.subarray(0, end), guess);
}

/** Whether at least two bytes in three are the same. */
function resembles(tuple: Uint8Array, other: Uint8Array = NOTHING): boolean {
  return 3 * tuple.filter((byte, at) => byte === other[at]).length >= 2 * tuple.length;
}
