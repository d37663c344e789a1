// An algorithm of your own, to start from: npx compactify --algorithm examples/algorithm.js

/** Slides the tuples to the end by falling offset, and leaves alone those that are in place. */
export default function compact(tuples) {
  const copies = [];
  let upper = 8192;
  for (const { offset, length } of tuples.toSorted((a, b) => b.offset - a.offset)) {
    upper -= length;
    if (upper !== offset) {
      copies.push({ from: "page", fromOffset: offset, to: "page", toOffset: upper, length });
    }
  }
  return copies;
}
