// How the stores grow with the table: test 1 at 1, 10 and 100 million dead TIDs.

import { figure, presetWorkload, race, STORES } from "./stores-race.js";
import { printTable } from "./table.js";

const MILLIONS = [1, 10, 100];
const cells = new Map();

// At the largest size a race has room for two stores.
for (let first = 0; first < STORES.length; first += 2) {
  for (const millions of MILLIONS) {
    const workload = { ...presetWorkload("W1"), blocks: millions * 100_000 };
    const rivals = STORES.slice(first, first + 2);
    for (const { name, bytes, build, shuffled } of await race({
      workload,
      rivals,
      builds: 1,
      sample: { rounds: 5, turnMs: 60 },
    })) {
      const cell = [bytes / 1e6, build.median, shuffled.median].map(figure).join(" / ");
      cells.set(name, [...(cells.get(name) ?? []), cell]);
    }
  }
}

printTable("MB / build ms / shuffled ns", [
  ["Store", ...MILLIONS.map((millions) => `${millions} million`)],
  ...[...cells].map(([name, row]) => [name, ...row]),
]);
