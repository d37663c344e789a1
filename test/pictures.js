// The pictures that test/pictures/ pins.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { init, keySteps, renderSvg } from "compactify";

await init();

export const folder = fileURLToPath(new URL("pictures", import.meta.url));

const WIDTHS = { wide: 960, narrow: 360 };

const everyKeyStep = (steps) => steps;
const lastStep = (steps) => steps.slice(-1);
/** Half a step before a key moment, something is on the move. */
const midwayAndEnd = (steps) => [steps[steps.length >> 1] - 0.5, steps.at(-1)];
const startMidwayAndEnd = (steps) => [0, ...midwayAndEnd(steps)];

const heap = (attributes, moments = midwayAndEnd) => ["pg-heap-page", attributes, moments];
const store = (attributes, moments = lastStep) => ["pg-tid-store", attributes, moments];
const story = (path, steps, attributes) => [
  "pg-story",
  { data: readFileSync(new URL(`../${path}.story`, import.meta.url), "utf8"), ...attributes },
  () => steps,
];
const FEW_TUPLES = { view: "close-up", tuples: "6", delete: "2,4", disorder: "50%" };
const TIMES = "400_3800_400 400_2800_400 400_100_300 400_100_400 100_200 500_2000_200";
const STORES = ["array", "array-encoded", "tbm", "intset", "vtbm", "rtbm", "radix", "packed"];

/** Each with its figure, its attributes, and which steps to draw. */
export const SUBJECTS = {
  heap: heap({}, everyKeyStep),
  "heap-compared": heap({ algorithm: "sort", compare: "copy-buffer" }),
  "heap-hot-chains": heap({ page: "hot-chains", postgres: "13", theme: "dark" }, startMidwayAndEnd),
  "heap-old-transaction": heap({ page: "wide-rows", "old-transaction": "" }, lastStep),
  "heap-snapshot": heap({ page: "hot-chains", "old-transaction": "", freeze: "" }, lastStep),
  "heap-second-pass": heap({ page: "mixed-sizes", pass: "second" }, lastStep),
  "heap-own-algorithms": heap({ page: "wide-rows", algorithm: "fastest", compare: "fewest-bytes" }),
  "heap-close-up": heap({ ...FEW_TUPLES, algorithm: "sort", compare: "copy-buffer" }),
  "heap-race": heap({ algorithm: "sort", compare: "copy-buffer", clock: "", times: TIMES }),
  "heap-faulty-copy": heap(
    { tuples: "12", delete: "1", copies: "page,7424,page,8064,64" },
    lastStep,
  ),
  "order-wrong": ["pg-tuple-order", { order: "1 2" }, startMidwayAndEnd],
  "order-buffered": ["pg-tuple-order", { order: "1 2 3 4 5 6", buffer: "" }, midwayAndEnd],
  lookup: ["pg-tid-lookup", {}, midwayAndEnd],
  "story-delete": story("gallery/delete", [2, 3.66]),
  "story-hot-chain": story("gallery/hot-chain", [3, 4], { theme: "dark" }),
  "story-fillfactor": story("gallery/fillfactor", [2]),
  "story-forgotten-transaction": story("gallery/forgotten-transaction", [5]),
  "story-shrinking": story("gallery/shrinking", [2, 6]),
  "story-freezing": story("gallery/freezing", [4], { parts: "+hints", highlight: "2" }),
  "story-crowded": story("recordings/stories/crowded", [4]),
  "store-collect": store({}, startMidwayAndEnd),
  "store-scan": store({ phase: "scan", theme: "dark" }, midwayAndEnd),
  ...Object.fromEntries(
    [...STORES, "all"].map((kind) => [`store-${kind}`, store({ kind, phase: "lookup" })]),
  ),
  map: ["pg-compaction-map", {}, lastStep],
  "map-rule": ["pg-compaction-map", { experiment: "rule" }, lastStep],
  "map-replay": ["pg-compaction-map", { experiment: "replay" }, lastStep],
  race: ["pg-store-race", {}, lastStep],
  vacuum: ["pg-vacuum", { rows: "400000" }, startMidwayAndEnd],
  "vacuum-memory": ["pg-vacuum", { question: "memory", start: "" }, lastStep],
  catalog: ["pg-catalog-scan", {}, startMidwayAndEnd],
  "catalog-calls": ["pg-catalog-scan", { question: "calls" }, midwayAndEnd],
  "catalog-time": ["pg-catalog-scan", { question: "time" }, lastStep],
};

/** The name and the text of each of a subject's files. */
export function* pictures(name) {
  const [figure, given, moments] = SUBJECTS[name];
  for (const step of moments(keySteps({ figure, attributes: given }))) {
    for (const [size, width] of Object.entries(WIDTHS)) {
      const attributes = { ...given, step: `${step}` };
      yield [`${name}.${step}.${size}.svg`, renderSvg({ figure, attributes, width })];
    }
  }
}
