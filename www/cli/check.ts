// `--check`: holds the prediction against the page that the real VACUUM left.

import { HeapPage, type Verdict } from "compactify";
import { readInput } from "./input.js";
import type { Options } from "./options.js";
import { openPage } from "./subject.js";
import { print } from "./terminal.js";

/** More would bury the causes. `--json` has them all. */
const MOST_DIFFERENCES = 12;

const EXIT_DIFFERS = 3;

/** psql's own error does not come down the pipe. */
const NOTHING_TO_CHECK =
  "The page to check is empty. If the query failed, the block may be gone: VACUUM cuts empty " +
  "ones off the table's end, unless it is given TRUNCATE OFF.";

export async function check(path: string, options: Options): Promise<void> {
  const { block = 0, freeze, json } = options;
  const before = (await openPage(options)).open();
  const fileName = path === "-" ? undefined : path;
  const input = await readInput(fileName, block);
  if (input.length === 0) throw new Error(NOTHING_TO_CHECK);
  const after = HeapPage.from(input, { block, fileName });
  const verdict = before.checkPrediction(after, { freeze });
  print(json ? JSON.stringify(verdict, null, 2) : verdictText(verdict));
  if (!verdict.matches) process.exitCode = EXIT_DIFFERS;
}

function verdictText({ summary, causes, differences }: Verdict): string {
  const places = differences
    .slice(0, MOST_DIFFERENCES)
    .map(({ place, predicted, found }) => `  ${place}: predicted ${predicted}, found ${found}`);
  const rest = differences.length - places.length;
  if (rest > 0) places.push(`  and ${rest.toLocaleString("en-US")} more`);
  return [summary, ...causes, places.join("\n")].filter(Boolean).join("\n\n");
}
