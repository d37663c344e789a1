// Every algorithm on the seven page shapes: its time, and the bytes that it moves.

import { algorithms, HeapPage, init, timeCompaction } from "compactify";
import { startServer } from "./compaction-native.js";
import { anyShape, buildPage, buildPool, SHAPES, seeded } from "./compaction-pages.js";
import { printTable } from "./table.js";

await init();

const POSTGRES_OWN = ["sort", "sort-inlined", "copy-buffer", "pg14"];
const ALGORITHMS = algorithms();
const SAMPLES = 61;
// Short enough that most samples escape being descheduled.
const SAMPLE_NS = 1e6;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const geometricMean = (numbers) => Math.exp(sum(numbers.map(Math.log)) / numbers.length);
const whole = (number) => Math.round(number).toLocaleString("en");

/** Each rival's median time. They take turns, so that a drifting machine slows them alike. */
async function race(rivals, pages) {
  const pool = Buffer.concat(pages.map((page) => page.pruned));
  const entries = [];
  for (const rival of rivals) {
    // V8 optimises a function only after it has run for a while.
    await rival.time(pool, 8 * pages.length);
    // Restoring a page takes time too. Taking it off can leave one noisy reading below zero.
    const lapNs = (200 + Math.max(0, await rival.time(pool, 2 * pages.length))) * pages.length;
    entries.push({ rival, rounds: Math.ceil(SAMPLE_NS / lapNs) * pages.length, samples: [] });
  }
  for (let i = 0; i < SAMPLES; i++) {
    for (const { rival, rounds, samples } of entries) samples.push(await rival.time(pool, rounds));
  }
  return Object.fromEntries(entries.map(({ rival, samples }) => [rival.name, median(samples)]));
}

function meanBytes(pages) {
  const traces = (algorithm) =>
    pages.map(({ bytes }) => {
      const page = HeapPage.from(bytes);
      const trace = page.prune({ algorithm });
      page.free();
      return trace;
    });
  const all = ALGORITHMS.map(traces);
  const mean = (traces, field) => sum(traces.map((trace) => trace[field])) / pages.length;
  return { bound: mean(all[0], "lowerBound"), moved: all.map((t) => mean(t, "bytesMoved")) };
}

const random = seeded(0);
const workloads = [
  ...SHAPES.map((shape, i) => ({
    name: `${i + 1}: ${shape.tuples} × ${shape.sizes}, ${shape.ordered ? "in order" : "shuffled"}, ${shape.dead} dead`,
    pages: buildPool(shape, i),
  })),
  {
    name: "A new random shape for each page",
    pages: Array.from({ length: 256 }, () => buildPage(anyShape(random), random)),
  },
];

const server = process.env.POSTGRES ? await startServer() : undefined;
const rivals = [
  ...(server ? [server] : []),
  ...ALGORITHMS.map((name) => ({ name, time: (pool, n) => timeCompaction(pool, name, n) })),
];
const times = [];
for (const { pages } of workloads) times.push(await race(rivals, pages));
await server?.stop();

const names = rivals.map((rival) => rival.name);
printTable("Nanoseconds for one PageRepairFragmentation", [
  ["Shape", ...names],
  ...times.map((time, i) => [workloads[i].name, ...names.map((name) => whole(time[name]))]),
]);

const baselines = [...(server ? [[server.name]] : []), ["pg14"], POSTGRES_OWN];
const gains = times.map((time) =>
  baselines.map((names) => Math.min(...names.map((name) => time[name])) / time.fastest),
);
const means = baselines.map((_, i) =>
  geometricMean(gains.slice(0, SHAPES.length).map((gain) => gain[i])),
);
printTable("How many times as fast `fastest` is", [
  ["Shape", ...baselines.map(([name, ...more]) => (more.length ? "their best in wasm" : name))],
  ...[
    ...gains.map((gain, i) => [workloads[i].name, gain]),
    ["Geometric mean of 1 to 7", means],
  ].map(([name, ratios]) => [name, ...ratios.map((ratio) => ratio.toFixed(1))]),
]);

printTable("Mean bytes moved", [
  ["Shape", "lower bound", ...ALGORITHMS, "fewest-bytes ÷ bound"],
  ...workloads.map(({ name, pages }) => {
    const { bound, moved } = meanBytes(pages);
    return [
      name,
      ...[bound, ...moved].map(whole),
      (moved[ALGORITHMS.indexOf("fewest-bytes")] / bound).toFixed(2),
    ];
  }),
]);
if (!server) console.log("\nTo race a real server too, set POSTGRES to its installation prefix.");
