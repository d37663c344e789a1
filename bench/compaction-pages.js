// Seeded heap pages for the benchmark, the tests and the check on a real server. They are built
// here from the format alone, so that they owe nothing to the code that they test.

export const BLCKSZ = 8192;
const PAGE_HEADER = 24;
const TUPLE_HEADER = 24;
const MAX_TUPLES = 291;
const [LP_NORMAL, LP_DEAD] = [1, 3];
const [HAS_VARWIDTH, XMIN_FROZEN, XMAX_COMMITTED, XMAX_INVALID] = [0x2, 0x300, 0x400, 0x800];

export const maxalign = (length) => (length + 7) & ~7;

/** Returns a function that draws whole numbers from `low` to `high`. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + Math.floor(((state >>> 0) / 2 ** 32) * (high - low + 1));
  };
}

function shuffled(count, random) {
  const order = Array.from({ length: count }, (_, i) => i);
  for (let last = count - 1; last > 0; last--) {
    const other = random(0, last);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

const narrow = { tuples: 226, length: () => 32, sizes: "32 B" };

/** The seven page shapes. */
export const SHAPES = [
  { ...narrow, ordered: true, dead: 23 },
  { ...narrow, ordered: false, dead: 23 },
  { ...narrow, ordered: false, dead: 1 },
  { ...narrow, ordered: false, dead: 203 },
  { tuples: 60, length: (random) => random(60, 188), sizes: "60–188 B", ordered: false, dead: 12 },
  { tuples: 4, length: () => 2000, sizes: "2,000 B", ordered: true, dead: 1 },
  {
    tuples: 200,
    length: (random) => [28, 32, 40, 44][random(0, 3)],
    sizes: "28–44 B",
    ordered: false,
    dead: 20,
  },
];

/** A shape that nothing was tuned for: any sizes, any fill, any share dead. */
export function anyShape(random) {
  const shortest = [24, 28, random(28, 64), random(28, 300), random(28, 2500)][random(0, 4)];
  const longest = shortest === 24 ? 24 : shortest + [0, 7, 24, 150, 1500][random(0, 4)];
  const lengths = [];
  for (let room = BLCKSZ - PAGE_HEADER; lengths.length < MAX_TUPLES; ) {
    const length = random(shortest, longest);
    room -= maxalign(length) + 4;
    if (room < 0) break;
    lengths.push(length);
  }
  const tuples = random(0, 2) ? lengths.length : random(1, lengths.length);
  const dead = [1, random(1, Math.ceil(tuples / 5)), random(1, tuples)][random(0, 2)];
  return { tuples, length: (_, i) => lengths[i], ordered: !random(0, 2), dead };
}

/**
 * A page of a table with one `bytea` column, before pruning: `dead` of its rows are deleted.
 * `pruned` is the same page with their pointers `LP_DEAD`, and `rows` are the others.
 */
export function buildPage(shape, random, block = 0) {
  let lengths;
  do lengths = Array.from({ length: shape.tuples }, (_, i) => shape.length(random, i));
  while (lengths.reduce((used, length) => used + maxalign(length) + 4, PAGE_HEADER) > BLCKSZ);
  const order = shape.ordered ? [...lengths.keys()] : shuffled(shape.tuples, random);
  const dead = new Set(shuffled(shape.tuples, random).slice(0, shape.dead));

  const bytes = Buffer.alloc(BLCKSZ);
  const rows = [];
  let upper = BLCKSZ;
  for (const i of order) {
    upper -= maxalign(lengths[i]);
    const tuple = bytes.subarray(upper, upper + lengths[i]);
    const value = writeTuple(tuple, { block, lp: i + 1, deleted: dead.has(i) }, random);
    bytes.writeUInt32LE(upper + LP_NORMAL * 2 ** 15 + lengths[i] * 2 ** 17, PAGE_HEADER + 4 * i);
    if (!dead.has(i)) rows.push({ lp: i + 1, value });
  }
  const header = [PAGE_HEADER + 4 * shape.tuples, upper, BLCKSZ, BLCKSZ | 4];
  for (const [i, field] of header.entries()) bytes.writeUInt16LE(field, 12 + 2 * i);

  const pruned = Buffer.from(bytes);
  for (const i of dead) pruned.writeUInt32LE(LP_DEAD << 15, PAGE_HEADER + 4 * i);
  return { bytes, pruned, rows: rows.sort((a, b) => a.lp - b.lp) };
}

/** Returns the column's value. A bare header is a row from before the column was added. */
function writeTuple(tuple, { block, lp, deleted }, random) {
  const hasColumn = tuple.length > TUPLE_HEADER;
  const infomask = XMIN_FROZEN | (deleted ? XMAX_COMMITTED : XMAX_INVALID);
  tuple.writeUInt32LE(700, 0);
  tuple.writeUInt32LE(deleted ? 701 : 0, 4);
  const fields = [
    block >>> 16,
    block & 0xffff,
    lp,
    +hasColumn,
    infomask | (hasColumn && HAS_VARWIDTH),
  ];
  for (const [i, field] of fields.entries()) tuple.writeUInt16LE(field, 12 + 2 * i);
  tuple[22] = TUPLE_HEADER;
  if (!hasColumn) return null;

  tuple.writeUInt32LE((tuple.length - TUPLE_HEADER) << 2, TUPLE_HEADER);
  const value = tuple.subarray(TUPLE_HEADER + 4);
  for (const i of value.keys()) value[i] = random(0, 255);
  return value;
}

export function buildPool(shape, seed, size = 256) {
  const random = seeded(seed);
  return Array.from({ length: size }, () => buildPage(shape, random));
}
