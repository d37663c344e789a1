// The dead-tuple stores on W1 to W5, and `packed` against the others. See docs/measurements.md.
//
//   POSTGRES=prefix   adds that installation's own TidStore and IntegerSet
//   WORKLOADS=W1,W5   only these workloads
//   RIVALS=flat,tbm   only these rivals
//   FULL=1            instead, the mail's test 1 with all of its lookups

import { NativeStores } from "./stores-native.js";
import { figure, peakMegabytes, presetWorkload, printRace, race, STORES } from "./stores-race.js";
import { printTable } from "./table.js";

const { POSTGRES, WORKLOADS, RIVALS, FULL } = process.env;

/** Each with the field that it compares, the rival above the line, and the one below. */
const RATIOS = [
  ["Memory ÷ radix", "bytes", "packed", "radix"],
  ["Build time ÷ radix", "build", "packed", "radix"],
  ["Ordered time ÷ flat, both batched", "ordered", "packed, batched", "flat, batched"],
  ["Shuffled time ÷ flat, both batched", "shuffled", "packed, batched", "flat, batched"],
  ["Shuffled speed ÷ roaring, both singly", "shuffled", "roaring", "packed"],
  ["Shuffled speed ÷ native TidStore, both singly", "shuffled", "native tidstore", "packed"],
  ["The same, packed batched", "shuffled", "native tidstore", "packed, batched"],
];

function printRatios(results) {
  const rows = RATIOS.map(([measure, field, over, under]) => {
    const cells = [...results.values()].map((rows) => {
      const value = (name) => rows.find((row) => row.name === name)?.[field];
      const [a, b] = [value(over), value(under)];
      return a && b ? ((a.median ?? a) / (b.median ?? b)).toFixed(2) : "";
    });
    return [measure, ...cells];
  });
  printTable("packed against the others", [["Ratio", ...results.keys()], ...rows]);
}

async function sampled() {
  const native = POSTGRES ? await NativeStores.start() : undefined;
  if (native) console.log(`Native: PostgreSQL ${native.version}`);
  const rivals = RIVALS?.split(",") ?? [...STORES, "roaring", "flat"];
  const results = new Map();
  for (const preset of WORKLOADS?.split(",") ?? ["W1", "W2", "W3", "W4", "W5"]) {
    const rows = await race(
      { workload: presetWorkload(preset), rivals, builds: 5, sample: { rounds: 9, turnMs: 80 } },
      native,
    );
    printRace(preset, rows);
    results.set(preset, rows);
  }
  await native?.stop();
  printRatios(results);
}

async function full() {
  const rivals = RIVALS?.split(",") ?? STORES;
  const rows = await race({ workload: presetWorkload("W1"), rivals, builds: 3 });
  const cells = ({ lookups, hits, ms }) => `${figure(ms / 1000)} s, ${hits} hits of ${lookups}`;
  printTable(`Test 1 in full, in ${figure(peakMegabytes())} MB of wasm memory`, [
    ["Store", "Ordered", "Shuffled"],
    ...rows.map(({ name, totals }) => [name, ...totals.map(cells)]),
  ]);
}

await (FULL ? full() : sampled());
