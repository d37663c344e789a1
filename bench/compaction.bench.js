// Every algorithm on the real prunes and on seven shapes: its time, and the bytes that it moves.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { algorithms, HeapPage, init, timeCompaction } from "compactify";
import { root } from "../scripts/shell.js";
import { startNativeFastest, startServer } from "./compaction-native.js";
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
async function race(rivals, pool) {
  const pages = pool.length / 8192;
  const entries = [];
  for (const rival of rivals) {
    // V8 optimises a function only after it has run for a while.
    await rival.time(pool, 8 * pages);
    // Restoring a page takes time too. Taking it off can leave one noisy reading below zero.
    const lapNs = (200 + Math.max(0, await rival.time(pool, 2 * pages))) * pages;
    entries.push({ rival, rounds: Math.ceil(SAMPLE_NS / lapNs) * pages, samples: [] });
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

// PRUNES names a folder of other pages of the same workloads, as record_prunes.py writes them.
const folder = process.env.PRUNES ?? join(root, "recordings", "prunes");
const real = ["pgbench", "narrow", "mixed", "purge"].map((name) => ({
  name,
  pool: gunzipSync(readFileSync(join(folder, `${name}.bin.gz`))),
}));
const shapes = workloads.map(({ name, pages }) => ({
  name,
  pool: Buffer.concat(pages.map((page) => page.pruned)),
}));

const server = process.env.POSTGRES ? await startServer() : undefined;
const natives = [...(server ? [server] : []), await startNativeFastest()];
const rivals = [
  ...natives,
  ...ALGORITHMS.map((name) => ({ name, time: (pool, n) => timeCompaction(pool, name, n) })),
];
/** Each has how many times as fast the first is as the best of the others. */
const RATIOS = {
  ...(server && {
    "in wasm ÷ server": ["fastest", server.name],
    "natively ÷ server": ["native fastest", server.name],
  }),
  "in wasm ÷ pg14": ["fastest", "pg14"],
  "in wasm ÷ their best": ["fastest", ...POSTGRES_OWN],
};

/** The mean is over the first `counted` of the `pools`. */
async function report(title, pools, counted) {
  const names = rivals.map((rival) => rival.name);
  const times = [];
  for (const { pool } of pools) times.push(await race(rivals, pool));
  printTable(`${title}: nanoseconds for one PageRepairFragmentation`, [
    ["Pages", ...names],
    ...times.map((time, i) => [pools[i].name, ...names.map((name) => whole(time[name]))]),
  ]);

  const gains = times.map((time) =>
    Object.values(RATIOS).map(
      ([ours, ...theirs]) => Math.min(...theirs.map((name) => time[name])) / time[ours],
    ),
  );
  const means = gains[0].map((_, i) =>
    geometricMean(gains.slice(0, counted).map((gain) => gain[i])),
  );
  const rows = [
    ...gains.map((gain, i) => [pools[i].name, gain]),
    [`Geometric mean of ${counted}`, means],
  ];
  printTable(`${title}: the speed of \`fastest\``, [
    ["Pages", ...Object.keys(RATIOS)],
    ...rows.map(([name, ratios]) => [name, ...ratios.map((ratio) => ratio.toFixed(1))]),
  ]);
}

await report("Real prunes", real, real.length);
await report("Shapes", shapes, SHAPES.length);
for (const native of natives) await native.stop();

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
