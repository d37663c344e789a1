// The dead-tuple stores on W1 to W5, and `packed` against its targets. See docs/stores.md.
//
//   POSTGRES=prefix   adds that installation's own TidStore and IntegerSet
//   WORKLOADS=W1,W5   only these workloads
//   RIVALS=flat,tbm   only these rivals
//   FULL=1            instead, the mail's test 1 with all of its lookups

import { NativeStores } from "./stores-native.js";
import { figure, peakMegabytes, presetWorkload, printRace, race, STORES } from "./stores-race.js";
import { printTable } from "./table.js";

const { POSTGRES, WORKLOADS, RIVALS, FULL } = process.env;

/** Each is `field` of `packed` over that of a rival, or the inverse where more is better. */
const TARGETS = [
  ["Memory ÷ radix", "bytes", "packed", "radix", "≤", { W1: 0.25, W2: 0.25, all: 0.5 }],
  ["Build time ÷ radix", "build", "packed", "radix", "≤", { all: 1 }],
  [
    "Ordered time ÷ flat, both batched",
    "ordered",
    "packed, batched",
    "flat, batched",
    "≤",
    { all: 1.25 },
  ],
  [
    "Shuffled time ÷ flat, both batched",
    "shuffled",
    "packed, batched",
    "flat, batched",
    "≤",
    { all: 1.25 },
  ],
  [
    "Shuffled speed ÷ roaring, both singly",
    "shuffled",
    "roaring",
    "packed",
    "≥",
    { W1: 5, W2: 5, W5: 5 },
  ],
  [
    "Shuffled speed ÷ native TidStore, both singly",
    "shuffled",
    "native tidstore",
    "packed",
    "≥",
    { W1: 3 },
  ],
  ["The same, packed batched", "shuffled", "native tidstore", "packed, batched", "≥", { W1: 8 }],
];

function printTargets(results) {
  const rows = TARGETS.map(([measure, field, over, under, sign, goals]) => {
    const cells = [...results].map(([preset, rows]) => {
      const value = (name) => rows.find((row) => row.name === name)?.[field];
      const [a, b] = [value(over), value(under)];
      const goal = goals[preset] ?? goals.all;
      if (!a || !b || !goal) return "";
      const ratio = (a.median ?? a) / (b.median ?? b);
      const met = sign === "≤" ? ratio <= goal : ratio >= goal;
      return `${ratio.toFixed(2)} (${met ? "" : "missed "}${sign} ${goal})`;
    });
    return [measure, ...cells];
  });
  printTable("packed against its targets", [["Ratio", ...results.keys()], ...rows]);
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
  printTargets(results);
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
